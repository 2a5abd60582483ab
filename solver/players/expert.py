"""The `expert` player: it plays the network's favourite moves out, and drops the worse half round by round."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from solver.engines.budget import Budget
from solver.game.moves import Move
from solver.players.lookahead import Lookahead
from solver.players.view import View

RIVALS = 8
ROUNDS = (32, 64, 128)  # the playouts of each move that is still in the race
PRIOR = 16  # the network's own value of a move counts as so many playouts
HORIZON = 6  # moves, after which the network's chance stands for the rest of a playout
OUT_OF_REACH = 0.15  # a move that the network puts so far behind the best is not played out
CLEAR_LEAD = 2.5  # in standard errors: a move that trails by more leaves the race
SMALL_STAKES = 0.002  # so does one that is unlikely to gain more than this


def expert_move(view: View, seed: int = 0, jobs: int = 1, budget: Budget | None = None) -> Move:
    """The move depends only on the view and the seed, not on `jobs`, unless the budget ends the search early."""
    budget = budget or Budget()
    looks = [Lookahead(view)]
    if win := looks[0].short_win:
        return win
    values = looks[0].values
    best = max(values.values())
    moves = [move for move, value in values.items() if value >= best - OUT_OF_REACH][:RIVALS]
    looks += [Lookahead(view) for _ in range(min(jobs, ROUNDS[0]) - 1 if len(moves) > 1 else 0)]
    outcomes = np.array([[values[move]] * PRIOR for move in moves])
    for count in ROUNDS:
        if len(moves) == 1 or budget.over:
            break
        done = outcomes.shape[1] - PRIOR
        outcomes = np.hstack([outcomes, _play(looks, moves, range(done, done + count), seed, budget)])
        kept = _survivors(outcomes)
        moves, outcomes = [moves[row] for row in kept], outcomes[kept]
    return moves[0]


def _survivors(outcomes: NDArray[np.float64]) -> list[int]:
    """The rows that stay in the race, the best first."""
    order = np.argsort(-outcomes.mean(axis=1), kind="stable")[: (len(outcomes) + 1) // 2 + 1]
    gaps = outcomes[order] - outcomes[order[0]]
    hopes = gaps.mean(axis=1) + CLEAR_LEAD * gaps.std(axis=1) / np.sqrt(outcomes.shape[1])
    return [int(row) for row, hope in zip(order, hopes, strict=True) if row == order[0] or hope > SMALL_STAKES]


def _play(looks: list[Lookahead], moves: list[Move], games: range, seed: int, budget: Budget) -> NDArray[np.float64]:
    """Each lookahead plays its share of the games on a thread of its own."""

    def share(index: int) -> NDArray[np.float64]:
        own = games[index * len(games) // len(looks) : (index + 1) * len(games) // len(looks)]
        return looks[index].play(moves, own, seed, budget, HORIZON)

    if len(looks) == 1:
        return share(0)
    with ThreadPoolExecutor(len(looks)) as pool:
        return np.hstack(list(pool.map(share, range(len(looks)))))
