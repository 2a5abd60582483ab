"""Random choices that are the same on every machine and in every Python version."""

import hashlib
import json
from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate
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
        return items[bisect(list(accumulate(weights)), self.below(sum(weights)))]
