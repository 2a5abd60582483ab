"""A win from the beam alone, for a caller that tries many positions and needs no proof."""

from solver.engines.budget import Budget
from solver.engines.portfolio import load_search
from solver.game.moves import Move
from solver.game.position import Position

WIDEST = 20_000  # such a pass takes about 100 MB


def quick_win(position: Position, width: int, budget: Budget, seed: int = 0) -> tuple[Move, ...] | None:
    """One pass from a position in play, in the part of the pile that is known. The moves are not replayed."""
    load_search()
    from solver.engines.search.engine import one_pass

    return one_pass(position.known_part(), min(width, WIDEST), seed, budget)
