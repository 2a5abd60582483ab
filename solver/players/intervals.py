"""How far an observed share may be from the true one."""

import math
from typing import Any, NamedTuple

Z_95 = 1.959963984540054


def wilson(hits: int, tries: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a share."""
    middle = (hits + Z_95**2 / 2) / (tries + Z_95**2)
    radius = Z_95 * math.sqrt(hits * (tries - hits) / tries + Z_95**2 / 4) / (tries + Z_95**2)
    return (middle - radius if hits else 0.0), (middle + radius if hits < tries else 1.0)


class Chance(NamedTuple):
    """A chance of winning, as estimated by whole playouts."""

    wins: int
    playouts: int  # at least one

    @property
    def estimate(self) -> float:
        return self.wins / self.playouts

    def to_json(self) -> dict[str, Any]:
        interval = [round(end, 4) for end in wilson(*self)]
        return {"estimate": round(self.estimate, 4), "interval": interval, "playouts": self.playouts}

    def __str__(self) -> str:
        low, high = wilson(*self)
        return f"{self.estimate:.0%} ({math.floor(100 * low)} to {math.ceil(100 * high)}%)"
