"""Many challenges, made on any number of cores, always in the same order and with no repeats."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.ids import named
from puzzlegen.challenges.repeats import fingerprint
from puzzlegen.challenges.shipped import shipped_fingerprints
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.request import ImpossibleRequestError, Request

MOST_REPEATS = 20  # in a row, before a request counts as used up


@dataclass(frozen=True)
class Slot:
    """A place in a series. It alone decides its challenge, whichever process makes it."""

    name: str
    request: Request
    seed: tuple[str | int, ...]
    date: datetime.date | None = None
    shipped: Challenge | None = None  # the calendar's challenge, if the slot is a day of it

    def make(self, retry: int = 0) -> Challenge:
        from puzzlegen.generator.attempts import find_challenge  # numba and ortools load only where the work is done

        challenge = find_challenge(self.request, Dice.of(*self.request.words(), *self.seed, retry))
        return named(replace(challenge, date=self.date), self.name)


def fill(slots: Sequence[Slot], workers: Workers, seen: set[str]) -> Iterator[Challenge]:
    """A challenge for each slot, none of which has a fingerprint in `seen`. Theirs are added to it."""
    made = workers.map(Slot.make, [slot for slot in slots if not slot.shipped])
    for slot in slots:
        yield _unless_repeat(slot.shipped or next(made), slot, seen)


def _unless_repeat(challenge: Challenge, slot: Slot, seen: set[str]) -> Challenge:
    for retry in range(1, MOST_REPEATS + 1):
        puzzle = fingerprint(challenge.game)
        if puzzle not in seen and (challenge is slot.shipped or puzzle not in shipped_fingerprints()):
            seen.add(puzzle)
            return challenge
        challenge = slot.make(retry)
    raise ImpossibleRequestError(f"for {slot.name}, this request gives only repeats: ask for something else")
