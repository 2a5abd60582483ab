"""Random choices that are the same on every machine and in every Python version."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import TypeVar

from solver.game.splitmix import SplitMix64

T = TypeVar("T")


class Dice(SplitMix64):
    @classmethod
    def of(cls, *words: str | int) -> "Dice":
        """A stream named by some words. It is hashed, so neighbouring seeds share nothing and a salt stays secret."""
        return cls(int.from_bytes(hashlib.sha256(json.dumps(words).encode()).digest()[:8]))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        shuffled = list(items)
        self.shuffle(shuffled)
        return shuffled

    def weighted(self, items: Sequence[T], weights: Sequence[int]) -> T:
        ticket = self.below(sum(weights))
        for item, weight in zip(items, weights, strict=True):
            ticket -= weight
            if ticket < 0:
                return item
        raise AssertionError("the ticket is below the sum of the weights")
