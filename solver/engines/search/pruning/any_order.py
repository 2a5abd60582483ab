"""Any order: if the cards that are left cannot close the table in any order and from any hand, no win is direct.

Argument. Take the cards of a direct win, and choose any open cell. One of the cards covers it, and that card may be
laid first: it meets the tunnel there, and it matches the cards around it since it does so in the end. The same holds on
the table that results. So it is enough to try every card on one cell at each step. The cell with the fewest choices is
taken, which refutes far sooner than playing order does. A closed table counts only if the shapes of the cards that are
due, such as a missing goal card, are among those laid. All of this holds as well for the cards that stay in a guess
(map_bound.py), and the new cards that stay with them.

    # # # # # #      The gap a b takes only a card with a mouth at each end, and none is left. Playing
    # a b # . c      order would try all the cards at c first, and find that out again after each.
    # # # # # #
"""

from typing import TypeAlias

import numpy as np

from solver.engines.search.pruning.open_cells import cards_needed
from solver.engines.search.pruning.stock import Stock, add_card, change, clear
from solver.kernel.interface import (
    MAX_LAID,
    Numbers,
    Record,
    Setting,
    ShapeSet,
    State,
    Table,
    count_bits,
    field,
    inlined,
    kernel,
    lay,
    lift,
    lowest_bit,
    open_range,
    placement,
    shape_in,
    slot_over,
    slot_shapes,
)

_EFFORT = 300  # placements, after which the test gives up

Due: TypeAlias = tuple[ShapeSet, ShapeSet, ShapeSet]  # of the ladder, Bandido's card and a map; ANY_SHAPE if not due
ANY_SHAPE = -1


class Closing(Record):
    tried: int  # placements, over all calls
    stock: Stock
    # For each card laid by the test: the cell that it covers, which way, and the shapes yet to try there.
    cell: Numbers = field(np.int64, MAX_LAID)
    way: Numbers = field(np.int64, MAX_LAID)
    untried: Numbers = field(np.int64, MAX_LAID)


@kernel
def may_close(closing: Closing, setting: Setting, table: Table, state: State, left: int, due: Due) -> bool:
    """False only if no `left` cards close the table, with a shape of each card that is `due` among them."""
    _count_cards(closing, setting, state)
    base, give_up = table.size, closing.tried + _EFFORT
    _choose_cell(closing, table, 0)
    while closing.tried < give_up and (table.tunnels[table.size] or not _has_due(table, base, due)):
        depth = table.size - base
        if closing.untried[depth]:
            shape = lowest_bit(closing.untried[depth])
            closing.untried[depth] ^= 1 << shape
            cell, vertical = slot_over(closing.cell[depth], closing.way[depth])
            lay(table, placement(cell, vertical, shape, 0))
            change(closing.stock, shape, -1)
            closing.tried += 1
            if cards_needed(table, closing.stock.shapes) < left - depth:
                _choose_cell(closing, table, depth + 1)
                continue
        elif closing.way[depth] < 3:
            closing.way[depth] += 1
            cell, vertical = slot_over(closing.cell[depth], closing.way[depth])
            closing.untried[depth] = slot_shapes(table, cell, vertical) & closing.stock.shapes
            continue
        elif depth == 0:
            return False
        change(closing.stock, shape_in(table.laid[table.size - 1]), 1)
        lift(table)
    while table.size > base:
        lift(table)
    return True


@inlined
def _choose_cell(closing: Closing, table: Table, depth: int) -> None:
    fewest = 1 << 30
    start, end = open_range(table)
    for index in range(start, end):
        choices = 0
        for way in range(4):
            cell, vertical = slot_over(table.open_cells[index], way)
            choices += count_bits(slot_shapes(table, cell, vertical) & closing.stock.shapes)
        if choices < fewest:
            fewest, closing.cell[depth] = choices, table.open_cells[index]
    closing.way[depth], closing.untried[depth] = -1 if start < end else 3, 0  # a closed table has no way left to try


@inlined
def _has_due(table: Table, base: int, due: Due) -> bool:
    laid = 0
    for card in range(base, table.size):
        laid |= 1 << shape_in(table.laid[card])
    return due[0] & laid != 0 and due[1] & laid != 0 and due[2] & laid != 0


@inlined
def _count_cards(closing: Closing, setting: Setting, state: State) -> None:
    clear(closing.stock)
    add_card(closing.stock, setting.shapes[state.alarm])
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            add_card(closing.stock, setting.shapes[state.hands[seat, index]])
    for height in range(state.pile_size):
        add_card(closing.stock, setting.shapes[state.pile[height]])
