"""Many challenges, made on any number of cores, always in the same order and with no repeats."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.repeats import fingerprint
from puzzlegen.generator.dice import Chance
from puzzlegen.generator.request import ImpossibleRequestError, Request
from puzzlegen.runs.workers import Workers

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
        from puzzlegen.generator.attempts import generate  # numba and ortools load only where the work is done

        chance = Chance.of(*self.request.words(), *self.seed, retry)
        try:
            challenge = generate(self.request, chance)
        except ImpossibleRequestError:
            if not self.theme_may_go:
                raise
            challenge = generate(replace(self.request, theme=None), chance)
        return replace(challenge, id=self.id, **self.labels)


def make_series(
    slots: Iterable[Slot],
    workers: Workers,
    done: Collection[str] = (),
    load: Callable[[str], Challenge] | None = None,
) -> Iterator[Challenge]:
    """A challenge for each slot. Those whose id is in `done` are not made again: `load` fetches them."""
    slots = list(slots)
    made = workers.map(Slot.make, (slot for slot in slots if slot.id not in done))
    seen: set[str] = set()
    for slot in slots:
        challenge = load(slot.id) if load and slot.id in done else _unless_repeat(next(made), slot, seen)
        seen.add(fingerprint(challenge.game))
        yield challenge


def _unless_repeat(challenge: Challenge, slot: Slot, seen: set[str]) -> Challenge:
    for retry in range(1, MOST_REPEATS + 1):
        if fingerprint(challenge.game) not in seen:
            return challenge
        challenge = slot.make(retry)
    raise ImpossibleRequestError(f"after {len(seen)} challenges, this request gives only repeats")
