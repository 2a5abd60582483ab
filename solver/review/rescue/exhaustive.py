"""The complete search for a rescue that takes back a given number of cards.

The outer search goes through each set of that many cards that leaves the rest joined. Such a set is fixed by its *rim*,
the cards of it that a tunnel joins to a card that stays: lifting the rim cuts off just the others. So each set comes up
once if rims are built in the order of `final`, and no card is added that cuts off one that is in the rim already.

The inner search closes what stays. Some card must cover each open square, so it picks the square with the fewest
fitting pieces and tries them all. Squares that often had none count as having fewer (the dom/wdeg rule of constraint
solvers): else a pocket that cannot be filled would be found again under each way to close the other tunnels.
"""

import numpy as np

from solver.game.limits import MOST_CARDS
from solver.kernel.interface import Numbers, Record, entry, field, kernel
from solver.review.rescue.board import (
    MOST_FITTING,
    WIDTH,
    Board,
    change,
    first_square,
    is_open,
    lay,
    lift_if_cut_off,
    list_fitting,
    missing_goals,
    needed,
    square_of,
    survey,
    undo,
)

PAUSED, FOUND, FINISHED = range(3)


class Sweep(Record):
    final: Numbers = field(np.int64, MOST_CARDS)  # the pieces of the final table, without the start card
    weight: Numbers = field(np.int64, MOST_CARDS)  # of each: itself and the cards that lifting it cuts off
    cards: int
    take_back: int
    most_laid: int
    positions: int
    blame: Numbers = field(np.int32, WIDTH * WIDTH)  # how often no piece fitted a square
    # The outer search's stack. The board's journal holds a change for each card that is gone, then those laid.
    rim_size: int
    rim: Numbers = field(np.int64, MOST_CARDS + 1)  # indices into `final`; after them, the last one tried as the next
    gone: Numbers = field(np.int64, MOST_CARDS + 1)  # the cards off the table, by the size of the rim
    # The inner search's stack.
    fitting: Numbers = field(np.int64, (MOST_CARDS + 1, MOST_FITTING))
    untried: Numbers = field(np.int64, MOST_CARDS + 1)
    opened_count: Numbers = field(np.int64, MOST_CARDS + 1)


@entry(Board, Sweep, int)
def sweep_on(board: Board, sweep: Sweep, positions: int) -> int:
    """Go on for about so many positions. With FOUND the board holds the rescue, surveyed."""
    if sweep.positions == 0:
        survey(board)
    pause = sweep.positions + positions
    while sweep.positions < pause:
        size = sweep.rim_size
        if sweep.gone[size] == sweep.take_back:
            sweep.positions += 1
            depth = board.changes - sweep.take_back
            sweep.untried[depth] = _branch(board, sweep, depth)
            if sweep.untried[depth] < 0:
                survey(board)
                return FOUND
            if _lay_next(board, sweep):
                continue
        elif _grow_rim(board, sweep):
            continue
        if size == 0:
            return FINISHED
        sweep.rim_size = size - 1
        undo(board, sweep.gone[size - 1])
    return PAUSED


@kernel
def _grow_rim(board: Board, sweep: Sweep) -> bool:
    """Lift the next card that can join the rim, and all that it cuts off."""
    size = sweep.rim_size
    gone = sweep.gone[size]
    for index in range(sweep.rim[size] + 1, sweep.cards):
        piece = sweep.final[index]
        if gone + sweep.weight[index] > sweep.take_back or board.piece_on[first_square(piece)] == 0:
            continue
        sweep.positions += 1
        change(board, -piece)
        survey(board)
        if sweep.cards - board.kept <= sweep.take_back:
            if sweep.cards - board.kept > board.changes:
                for other in range(sweep.cards):
                    lift_if_cut_off(board, sweep.final[other])
            if _rim_is_whole(board, sweep):
                sweep.rim[size] = sweep.rim[size + 1] = index
                sweep.gone[size + 1] = board.changes
                sweep.rim_size = size + 1
                return True
        undo(board, gone)
    return False


@kernel
def _rim_is_whole(board: Board, sweep: Sweep) -> bool:
    for member in range(sweep.rim_size):
        piece = sweep.final[sweep.rim[member]]
        if needed(board, square_of(piece, 0)) == 0 and needed(board, square_of(piece, 1)) == 0:
            return False
    return True


@kernel
def _lay_next(board: Board, sweep: Sweep) -> bool:
    """Lay the next untried piece, after lifting those that lead nowhere. False if none is left."""
    depth = board.changes - sweep.take_back
    sweep.opened_count[depth] = board.opened_count
    while sweep.untried[depth] == 0:
        if depth == 0:
            return False
        depth -= 1
    undo(board, sweep.take_back + depth)
    board.opened_count = sweep.opened_count[depth]
    sweep.untried[depth] -= 1
    lay(board, sweep.fitting[depth, sweep.untried[depth]])
    return True


@kernel
def _branch(board: Board, sweep: Sweep, depth: int) -> int:
    """List the pieces for the open square that has the fewest, and give their number; -1 if the table is won."""
    open_squares = black = 0
    for index in range(board.opened_count):
        if is_open(board, board.opened[index]):
            open_squares += 1
            black += board.opened[index] & 1  # the grid's width is odd, so this is the colour on a chessboard
    if open_squares == 0:
        return 0 if missing_goals(board) else -1
    if max(black, open_squares - black) > min(board.spare, sweep.most_laid - depth):
        return 0  # a card covers one square of each colour
    fewest, hardest = float(MOST_FITTING), 0
    for index in range(board.opened_count):
        square = board.opened[index]
        if is_open(board, square):
            count = list_fitting(board, square, sweep.fitting[depth])
            if count == 0:
                sweep.blame[square] += 1
                return 0
            weighted = count / (1 + sweep.blame[square])
            if weighted < fewest:
                fewest, hardest = weighted, square
    return list_fitting(board, hardest, sweep.fitting[depth])
