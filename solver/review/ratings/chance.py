"""A chance of winning as estimated by playouts, and how far apart two such chances surely are."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from solver.players.intervals import Z_95, wilson


class Chance(NamedTuple):
    wins: int
    playouts: int  # at least one

    @staticmethod
    def of(outcomes: Sequence[float]) -> "Chance | None":
        """From playouts that gave 1 for a win and 0 for a loss. None if there were none."""
        return Chance(round(sum(outcomes)), len(outcomes)) if outcomes else None

    @property
    def estimate(self) -> float:
        return self.wins / self.playouts

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.playouts)

    def to_json(self) -> dict[str, Any]:
        interval = [round(end, 4) for end in self.interval]
        return {"estimate": round(self.estimate, 4), "interval": interval, "playouts": self.playouts}

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.estimate:.0%} ({math.floor(100 * low)} to {math.ceil(100 * high)}%)"


def gap_interval(ours: Sequence[float], theirs: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of how much more often `theirs` wins on the same shuffles.

    It is Agresti and Min's for paired outcomes: half a pair of each of the four kinds is added, so that a few playouts
    which all agree do not look certain.
    """
    leads = [their - our for our, their in zip(ours, theirs, strict=True)]
    pairs = len(leads) + 2
    gap = sum(leads) / pairs
    margin = Z_95 * math.sqrt(sum(lead**2 for lead in leads) + 1 - pairs * gap**2) / pairs
    return max(-1.0, gap - margin), min(1.0, gap + margin)


def log_odds(chance: float) -> float:
    tiny = 1e-6  # keeps 0 and 1 finite
    return math.log((chance + tiny) / (1 - chance + tiny))


def percent(chance: float) -> str:
    """An estimate in words. It never says 0% or 100%, which only a proof could."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"
