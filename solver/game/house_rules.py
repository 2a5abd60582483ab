"""The house rules: other ways to play, all off by default. See docs/rules.md."""

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields

from solver.files.documents import one_of


@dataclass(frozen=True, slots=True)
class HouseRules:
    play_out_hands: bool = False
    objects_at_once: bool = False
    exchange_whole_hand: bool = False

    @staticmethod
    def of(names: "RuleNames") -> "HouseRules":
        """The rules with these turned on. A name may have dashes, as on a command line."""
        if isinstance(names, HouseRules):
            return names
        given = [names] if isinstance(names, str) else names
        spelt = (re.sub(r"(?<=\w)[- ](?=\w)", "_", name) if isinstance(name, str) else name for name in given)
        return HouseRules(**{one_of(name, "a house rule", HOUSE_RULES): True for name in spelt})

    @property
    def names(self) -> tuple[str, ...]:
        """Those that are on."""
        return tuple(name for name in HOUSE_RULES if getattr(self, name))

    def to_json(self) -> dict[str, bool]:
        """A rule that the first release lacks is left out while it is off, so that release can read the file."""
        return {name: on for name, on in asdict(self).items() if on or name in FIRST_HOUSE_RULES}


RuleNames = str | Iterable[str] | HouseRules
NO_HOUSE_RULES = HouseRules()
HOUSE_RULES = tuple(rule.name for rule in fields(HouseRules))
FIRST_HOUSE_RULES = ("play_out_hands", "objects_at_once")  # those of release 1.0
