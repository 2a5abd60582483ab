"""The player who searches."""

from solver.core.budget import Budget
from solver.game.moves import Move
from solver.players.lookahead import Lookahead
from solver.players.view import View


def expert_move(view: View, seed: int = 0, jobs: int = 1, budget: Budget | None = None) -> Move:
    look = Lookahead(view)
    moves = list(look.values)[:5]
    return moves[int(look.play(moves, 60, seed, budget or Budget()).sum(axis=1).argmax())]
