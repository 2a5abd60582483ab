"""Table first: the search for a closed table that knows nothing of hands, turns or the order of play.

Argument. Take the new cards of any closed table, and choose any cell that is open now. One of the cards covers it, and
that card may be laid first: it meets the tunnel there, and it matches the cards around it since it does so in the end.
The same holds on the table that results. So trying every card on one cell at each step finds every closed table, and
finds it once. The cell with the fewest choices is taken, which refutes far sooner than playing order does.

    # # # # # #      The gap a b takes only a card with a mouth at each end, and none is left. Playing
    # a b # . c      order would try all the cards at c first, and find that out again after each.
    # # # # # #

A cell that often had no choice at all counts as having fewer (the dom/wdeg rule of constraint solvers). Otherwise a
pocket that fails only after a card or two would be found again under each way to close the other tunnels.
"""

import numpy as np

from solver.game.cards import BANDIDO
from solver.jit.bits import count_bits, lowest_bit
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.integers import CellIndex, Placement, ShapeSet
from solver.kernel.open_cells import cards_needed
from solver.kernel.shapes import BANDIDO_GOAL, goal_in, half_turned, placement, shape_in, shape_set
from solver.kernel.table import MAX_LAID, Table, lay, lift, open_range, slot_over, slot_shapes

CLOSED, UNFINISHED, NO_MORE = range(3)
SORTS = 1 + BANDIDO_GOAL  # of cards: those that are no goal, the ladder, and Bandido's card
WAYS = 4 * SORTS  # to cover a cell: a slot, and a sort of card
_BANDIDO_SHAPES = shape_set([BANDIDO])
_BLAMED = 1 << 12


class Stock(Record):
    """The cards that may be laid. Cards that differ only in an effect are alike here."""

    shapes: Numbers = field(np.int64, SORTS)  # those with a copy left
    copies: Numbers = field(np.int16, (SORTS, 64))  # of a card, under the lowest of its shapes


class Closing(Record):
    stock: Stock
    first: int  # the size of the table at the start
    last: int  # and the most that it may grow to
    goals: int
    tried: int  # cards laid, over all searches
    blame: Numbers = field(np.int32, _BLAMED)  # by cell, modulo its length
    # By the size of the table: the cell that the next card covers, in which way, and the shapes yet to try so.
    cell: Numbers = field(np.int64, MAX_LAID + 1)
    way: Numbers = field(np.int64, MAX_LAID + 1)
    untried: Numbers = field(np.int64, MAX_LAID + 1)


@kernel
def restock(stock: Stock, card: Placement, copies: int) -> None:
    """Add or take copies of a card. Only its shape and its goal are looked at."""
    shape, sort = shape_in(card), goal_in(card)
    shapes = _BANDIDO_SHAPES if sort == BANDIDO_GOAL else 1 << shape | 1 << half_turned(shape)
    stock.copies[sort, lowest_bit(shapes)] += copies
    stock.shapes[sort] = stock.shapes[sort] & ~shapes | (shapes if stock.copies[sort, lowest_bit(shapes)] else 0)


@inlined
def shapes_in(stock: Stock) -> ShapeSet:
    shapes: int = stock.shapes[0] | stock.shapes[1] | stock.shapes[2]
    return shapes


@inlined
def choices(stock: Stock, table: Table, cell: CellIndex, way: int) -> ShapeSet:
    """The shapes with which the stock can cover the cell in one of the WAYS. `placed` makes a placement of each."""
    first, vertical = slot_over(cell, way & 3)
    shapes: int = slot_shapes(table, first, vertical) & stock.shapes[way >> 2]
    return shapes


@inlined
def placed(cell: CellIndex, way: int, shapes: ShapeSet) -> Placement:
    """With the lowest of the shapes."""
    first, vertical = slot_over(cell, way & 3)
    return placement(first, vertical, lowest_bit(shapes), way >> 2)


@inlined
def begin_closing(closing: Closing, table: Table, most_cards: int, goals: int) -> None:
    """The stock must be filled by then."""
    closing.first, closing.last, closing.goals = table.size, table.size + most_cards, goals
    closing.way[table.size] = -1


@kernel
def next_closed_table(closing: Closing, table: Table, effort: int) -> int:
    """Go on until the table is CLOSED with its goal cards on it, or `effort` cards were laid, or there is NO_MORE.

    Only after NO_MORE are the table and the stock as they were at the start.
    """
    stock, pause = closing.stock, closing.tried + effort
    while closing.tried < pause:
        size = table.size
        if closing.way[size] < 0:
            closing.way[size], closing.untried[size] = WAYS, 0
            missing, left = closing.goals & ~table.goals[size], closing.last - size
            if not table.tunnels[size] and not missing:
                return CLOSED
            if table.tunnels[size] and count_bits(missing) <= left and _choose_cell(closing, table, left):
                closing.way[size], closing.untried[size] = 0, choices(stock, table, closing.cell[size], 0)
        elif closing.untried[size]:
            card = placed(closing.cell[size], closing.way[size], closing.untried[size])
            closing.untried[size] ^= 1 << shape_in(card)
            lay(table, card)
            restock(stock, card, -1)
            closing.way[size + 1] = -1
            closing.tried += 1
        elif closing.way[size] + 1 < WAYS:
            closing.way[size] += 1
            closing.untried[size] = choices(stock, table, closing.cell[size], closing.way[size])
        elif size > closing.first:
            restock(stock, table.laid[size - 1], 1)
            lift(table)
        else:
            return NO_MORE
    return UNFINISHED


@inlined
def _choose_cell(closing: Closing, table: Table, left: int) -> bool:
    """False if so many cards cannot close the table."""
    shapes, fewest = shapes_in(closing.stock), 1 << 30
    start, end = open_range(table)
    if end - start > 2 * left:
        return False
    for index in range(start, end):
        cell, count = table.open_cells[index], 0
        for way in range(4):
            first, vertical = slot_over(cell, way)
            count += count_bits(slot_shapes(table, first, vertical) & shapes)
        if not count:
            closing.blame[cell & _BLAMED - 1] += closing.blame[cell & _BLAMED - 1] < 1 << 20
            return False
        weighted = (count << 20) // (1 + closing.blame[cell & _BLAMED - 1])
        if weighted < fewest:
            fewest, closing.cell[table.size] = weighted, cell
    return end - start <= left or bool(cards_needed(table, shapes) <= left)
