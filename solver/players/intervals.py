"""How far an observed share may be from the true one."""

import math

Z_95 = 1.959963984540054


def wilson(hits: int, tries: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a share."""
    middle = (hits + Z_95**2 / 2) / (tries + Z_95**2)
    radius = Z_95 * math.sqrt(hits * (tries - hits) / tries + Z_95**2 / 4) / (tries + Z_95**2)
    return (middle - radius if hits else 0.0), (middle + radius if hits < tries else 1.0)
