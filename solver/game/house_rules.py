"""The house rules: other ways to play, all off by default. See docs/rules.md."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields

from solver.game.errors import GameFileError, quote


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
        spelt = ["_".join(str(name).lower().replace("-", " ").split()) for name in given]
        if unknown := [name for name in spelt if name not in HOUSE_RULES]:
            raise GameFileError(f"a house rule must be one of {', '.join(HOUSE_RULES)}, not {quote(unknown[0])}")
        return HouseRules(**dict.fromkeys(spelt, True))

    @property
    def names(self) -> tuple[str, ...]:
        """Those that are on."""
        return tuple(name for name in HOUSE_RULES if getattr(self, name))

    def to_json(self) -> dict[str, bool]:
        return asdict(self)


RuleNames = str | Iterable[str] | HouseRules
NO_HOUSE_RULES = HouseRules()
HOUSE_RULES = tuple(rule.name for rule in fields(HouseRules))
