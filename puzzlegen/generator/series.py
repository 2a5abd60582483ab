"""Many challenges, made on any number of cores, always in the same order and with no repeats."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.repeats import fingerprint
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.request import ImpossibleRequestError, Request

MOST_REPEATS = 20  # in a row, before a request counts as used up


@dataclass(frozen=True)
class Slot:
    """A place in a series. It alone decides its challenge, whoever makes it and when."""

    id: str
    request: Request
    seed: tuple[str | int, ...]
    labels: dict[str, Any] = field(default_factory=dict)  # fields of the challenge, such as its date or title
    theme_may_go: bool = False  # a date needs a challenge more than it needs its theme

    def make(self, retry: int = 0) -> Challenge:
        from puzzlegen.generator.attempts import find_challenge  # numba and ortools load only where the work is done

        dice = Dice.of(*self.request.words(), *self.seed, retry)
        try:
            challenge = find_challenge(self.request, dice)
        except ImpossibleRequestError:
            if not self.theme_may_go:
                raise
            challenge = find_challenge(replace(self.request, theme=None), dice)
        return replace(challenge, id=self.id, **self.labels)


def make_series(slots: Iterable[Slot], workers: Workers, seen: set[str]) -> Iterator[Challenge]:
    """A challenge for each slot, none of which has a fingerprint in `seen`. Theirs are added to it."""
    slots = list(slots)
    for slot, challenge in zip(slots, workers.map(Slot.make, slots), strict=True):
        yield unless_repeat(challenge, slot, seen)


def unless_repeat(challenge: Challenge, slot: Slot, seen: set[str]) -> Challenge:
    """This challenge, or else the slot's first that is not in `seen`. It is added to it."""
    for retry in range(1, MOST_REPEATS + 1):
        if (puzzle := fingerprint(challenge.game)) not in seen:
            seen.add(puzzle)
            return challenge
        challenge = slot.make(retry)
    raise ImpossibleRequestError(f"for {slot.id}, this request gives only repeats: ask for something else")
