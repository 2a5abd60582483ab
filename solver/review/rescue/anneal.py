"""Simulated annealing for a rescue of a table that needs too many cards back for the complete search.

A state is any joined table. Its cost is the cards taken back, plus a cost for each open tunnel and missing goal card.
A step lifts a few pieces, with all that they cut off, and covers open squares again, greedily but with noise.
"""

import math

import numpy as np

from solver.game.limits import MOST_CARDS
from solver.kernel.interface import GAMMA, Numbers, Record, add, count_bits, entry, field, kernel, mix, shift_right
from solver.review.rescue.board import (
    MOST_FITTING,
    MOST_OPEN,
    STEPS,
    Board,
    change,
    first_square,
    is_open,
    lay,
    lift_if_cut_off,
    list_fitting,
    missing_goals,
    needed,
    sort_of,
    square_of,
    survey,
    tunnels_closed_by,
    undo,
)
from solver.review.rescue.tuning import (
    ANOTHER_TRAIL,
    FROM_LAID_PIECE,
    FROM_OPEN_SQUARE,
    GAIN_NOISE,
    GOAL_TUNNELS,
    HOME_GAIN,
    LAID_COST,
    LONGER_TRAIL,
    MOST_LIFTED,
)


class Walk(Record):
    random: int
    temperature: float
    tunnel_cost: float
    closed_steps: int  # those of the last call that ended on a closed table
    # The state that the walk is in.
    pieces: Numbers = field(np.int64, MOST_CARDS + 1)
    size: int
    kept: int
    faults: int  # open tunnels, and what the missing goal cards count for
    opened: Numbers = field(np.int64, MOST_OPEN)
    opened_count: int
    # The best rescue so far, as a survey lists it. There is none while `best_size` is 0.
    best: Numbers = field(np.int64, MOST_CARDS + 1)
    best_size: int
    best_kept: int
    fitting: Numbers = field(np.int64, MOST_FITTING)


@entry(Board, Walk, int)
def walk_on(board: Board, walk: Walk, steps: int) -> None:
    survey(board)
    _accept(board, walk, _faults(board))
    walk.closed_steps = 0
    for _ in range(steps):
        _ruin(board, walk)
        if board.changes <= MOST_LIFTED:
            _regrow(board, walk)
            survey(board)
            faults = _faults(board)
            rise = (
                (walk.kept - board.kept)
                + walk.tunnel_cost * (faults - walk.faults)
                + LAID_COST * ((board.size - board.kept) - (walk.size - walk.kept))
            )
            if rise <= -walk.temperature * math.log(_uniform(walk)):
                _accept(board, walk, faults)
        undo(board, 0)
        walk.closed_steps += walk.faults == 0


@kernel
def _faults(board: Board) -> int:
    faults = GOAL_TUNNELS * missing_goals(board)
    for index in range(board.opened_count):
        faults += count_bits(needed(board, board.opened[index]))
    return faults


@kernel
def _accept(board: Board, walk: Walk, faults: int) -> None:
    board.changes = 0
    walk.size, walk.kept, walk.faults, walk.opened_count = board.size, board.kept, faults, board.opened_count
    for index in range(board.size):
        walk.pieces[index] = board.pieces[index]
    for index in range(board.opened_count):
        walk.opened[index] = board.opened[index]
    better = board.kept > walk.best_kept or (board.kept == walk.best_kept and board.size < walk.best_size)
    if faults == 0 and (better or walk.best_size == 0):
        walk.best_size, walk.best_kept = board.size, board.kept
        for index in range(board.size):
            walk.best[index] = board.pieces[index]


@kernel
def _ruin(board: Board, walk: Walk) -> None:
    """Lift the pieces along a few short random trails, and all that they cut off."""
    more = True
    while more:
        if walk.opened_count and _uniform(walk) < FROM_OPEN_SQUARE:
            square = walk.opened[_below(walk, walk.opened_count)]
        else:
            first = walk.kept + 1 if walk.size > walk.kept + 1 and _uniform(walk) < FROM_LAID_PIECE else 0
            square = square_of(walk.pieces[first + _below(walk, walk.size - first)], _below(walk, 2))
        while more:
            if board.piece_on[square] != 0 and board.piece_on[square] != board.start:
                change(board, -board.piece_on[square])
            square += STEPS[_below(walk, len(STEPS))]
            more = _uniform(walk) < LONGER_TRAIL
        more = _uniform(walk) < ANOTHER_TRAIL
    survey(board)
    for index in range(walk.size):
        lift_if_cut_off(board, walk.pieces[index])


@kernel
def _regrow(board: Board, walk: Walk) -> None:
    """Visit each open square once, in a random order, and lay the piece with the highest gain if it has any."""
    done = 0
    while done < board.opened_count:
        pick = done + _below(walk, board.opened_count - done)
        square = board.opened[pick]
        board.opened[pick] = board.opened[done]
        done += 1
        if not is_open(board, square):
            continue
        best, best_gain = 0, 0.0
        for index in range(list_fitting(board, square, walk.fitting)):
            piece = walk.fitting[index]
            gain = tunnels_closed_by(board, piece) + GAIN_NOISE * (_uniform(walk) - 0.5)
            if piece == board.home[first_square(piece)]:
                gain += HOME_GAIN * _uniform(walk)
            goal = board.goal[sort_of(piece)]
            if goal and board.goal_cards[goal] == 0:
                gain += GOAL_TUNNELS
            if gain > best_gain:
                best, best_gain = piece, gain
        if best:
            lay(board, best)


@kernel
def _uniform(walk: Walk) -> float:
    """Above 0 and below 1."""
    walk.random = add(walk.random, GAMMA)
    return (shift_right(mix(walk.random), 12) + 0.5) / (1 << 52)


@kernel
def _below(walk: Walk, limit: int) -> int:
    return int(_uniform(walk) * limit)
