"""The complete search for a rescue that takes back a given number of cards.

It goes through each set of that many cards that leaves the rest joined, and asks the kernel's table_first.py to close
what stays. Such a set is fixed by its *rim*, the cards of it that a tunnel joins to a card that stays: lifting the rim
cuts off just the others. So each set comes up once if rims are built in the order of the cards, and no card is added
that cuts off one that is in the rim already.
"""

import numpy as np

from solver.jit.compiler import entry, inlined
from solver.jit.records import Numbers, Record, field
from solver.kernel.removals import NOBODY
from solver.kernel.shapes import EDGES
from solver.kernel.table import MAX_LAID
from solver.kernel.table_first import CLOSED, NO_MORE, UNFINISHED, Closing, begin_closing, next_closed_table
from solver.review.rescue.board import Board, count_joined, show_reached


class Sweep(Record):
    weight: Numbers = field(np.int64, MAX_LAID)  # by card: itself and the cards that lifting it cuts off
    take_back: int
    most_laid: int
    positions: int
    # The rim so far, and after it the last card that was tried as the next. The start card stands for an empty rim.
    rim_size: int
    rim: Numbers = field(np.int64, MAX_LAID + 1)
    gone: Numbers = field(np.int64, MAX_LAID + 1)  # the cards off the table, by the size of the rim
    is_closing: bool
    closing: Closing


@entry(Board, Sweep, int)
def sweep_on(board: Board, sweep: Sweep, positions: int) -> int:
    """Go on for about so many positions. The outcomes are table_first.py's. If CLOSED, the table is the rescue."""
    pause = sweep.positions + positions
    while sweep.positions < pause:
        size, before = sweep.rim_size, sweep.closing.tried
        if sweep.is_closing:
            outcome = next_closed_table(sweep.closing, board.table, pause - sweep.positions)
            sweep.positions += sweep.closing.tried - before
            sweep.is_closing = outcome != NO_MORE
            if outcome == CLOSED:
                return CLOSED
        elif sweep.rim[size] + 1 < board.size:
            sweep.rim[size] += 1
            if sweep.gone[size] + sweep.weight[sweep.rim[size]] <= sweep.take_back:
                _try_rim(board, sweep)
        elif size:
            sweep.rim_size -= 1
        else:
            return NO_MORE
    return UNFINISHED


@inlined
def _try_rim(board: Board, sweep: Sweep) -> None:
    """Start to close the table if the rim takes just enough cards with it, and go on from it if it takes fewer."""
    rim, size = sweep.rim, sweep.rim_size + 1
    sweep.positions += 1
    for member in range(size):
        board.lifted[rim[member]] = 1
    gone, is_whole = board.size - count_joined(board, board.joined, board.size), True
    for member in range(size):
        board.lifted[rim[member]], touches = 0, rim[member] == 0
        for edge in range(EDGES):
            other = board.joined[rim[member], edge]
            touches |= other != NOBODY and board.reached[other] != 0
        is_whole &= touches
    if is_whole and gone == sweep.take_back:
        sweep.closing.stock, sweep.is_closing = board.spare, True
        show_reached(board, sweep.closing.stock)
        begin_closing(sweep.closing, board.table, sweep.most_laid, board.goals)
    elif is_whole and 0 < gone < sweep.take_back:
        sweep.rim_size, rim[size], sweep.gone[size] = size, rim[size - 1], gone
