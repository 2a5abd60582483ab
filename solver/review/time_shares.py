"""Dividing a budget among the stages of an analysis."""

import math

from solver.engines.budget import Budget


def share(budget: Budget, fraction: float) -> Budget:
    """That fraction of the seconds and of the positions that are left."""
    positions = fraction * budget.positions_left
    return budget.part(fraction * budget.seconds_left, None if math.isinf(positions) else math.ceil(positions))
