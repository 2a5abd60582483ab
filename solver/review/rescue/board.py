"""What both searches for a rescue work on: a set of cards, some of which are lifted, and the kernel's table."""

import numpy as np

from solver.jit.compiler import entry, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.removals import NOBODY, find_joints
from solver.kernel.shapes import EDGES
from solver.kernel.table import MAX_LAID, Table, show
from solver.kernel.table_first import Stock, restock


class Board(Record):
    goals: int
    table: Table
    # The cards that a search starts from, with the start card first; how they meet; and the cards that are left.
    size: int
    cards: Numbers = field(np.int32, MAX_LAID)
    joined: Numbers = field(np.int16, (MAX_LAID, EDGES))
    spare: Stock
    # By card:
    lifted: Numbers = field(np.int8, MAX_LAID)
    reached: Numbers = field(np.int8, MAX_LAID)
    scratch: Numbers = field(np.int32, MAX_LAID)


@entry(Board, [np.int32], [np.int32])
def set_up(board: Board, laid: Numbers, left: Numbers) -> None:
    """`left` has a placement, anywhere, for each card that is left."""
    show(board.table, laid, len(laid))
    find_joints(board.table)
    start_from_table(board)
    for index in range(len(left)):
        restock(board.spare, left[index], 1)


@kernel
def start_from_table(board: Board) -> None:
    """Make the table's cards the board's. It reads what `find_joints` found."""
    board.size = board.table.size
    for card in range(board.size):
        board.cards[card] = board.table.laid[card]
        for edge in range(EDGES):
            board.joined[card, edge] = board.table.joined[card, edge]


@kernel
def count_joined(board: Board, joined: Numbers, size: int) -> int:
    """Mark as `reached` the cards that tunnels join to the start card without a lifted one, and count them."""
    for card in range(size):
        board.reached[card] = card == 0
    queue, done, count = board.scratch, 0, 1
    queue[0] = 0
    while done < count:
        for edge in range(EDGES):
            other = joined[queue[done], edge]
            if other != NOBODY and not board.reached[other] and not board.lifted[other]:
                board.reached[other], queue[count] = 1, other
                count += 1
        done += 1
    return count


@kernel
def show_reached(board: Board, stock: Stock) -> None:
    """Leave only those cards on the table, and add the others to the stock."""
    count = 0
    for card in range(board.size):
        board.scratch[count] = board.cards[card]
        count += board.reached[card]
        if not board.reached[card]:
            restock(stock, board.cards[card], 1)
    show(board.table, board.scratch, count)
