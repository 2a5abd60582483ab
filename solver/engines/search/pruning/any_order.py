"""Can the cards that are left close the table at all, in any order and from any hand?

If a win removes no card, its cards can be laid again in the order that always covers the open cell of our choice, so
"no" here rules out every such win. The cell with the fewest fitting cards is chosen, which refutes far sooner than
playing order does.
"""

from typing import TypeAlias

import numpy as np

from solver.engines.search.pruning.open_cells import cards_needed
from solver.kernel.bits import count_bits, lowest_bit
from solver.kernel.compiler import Record, inlined, kernel, record
from solver.kernel.shapes import placement, shape_in
from solver.kernel.state import Setting, State
from solver.kernel.table import MAX_LAID, Table, lay, lift, open_range, slot_over, slot_shapes

Closing: TypeAlias = Record
CLOSING = record(
    tried=np.int64,  # placements, over all calls
    shapes=np.int64,  # those with a copy left
    copies=(np.int16, 64),  # by shape; a shape and its half turn always have the same count
    # For each card laid by the test: the cell that it covers, which way, and the shapes yet to try there.
    cell=(np.int64, MAX_LAID),
    way=(np.int64, MAX_LAID),
    untried=(np.int64, MAX_LAID),
)


@kernel
def may_close(closing: Closing, setting: Setting, table: Table, state: State, left: int, effort: int) -> bool:
    """False only if no `left` cards close the table. After `effort` placements it gives up and says True."""
    _count_cards(closing, setting, state)
    base, give_up = table.size, closing.tried + effort
    _choose_cell(closing, table, 0)
    while closing.tried < give_up and table.tunnels[table.size]:
        depth = table.size - base
        if closing.untried[depth]:
            shape = lowest_bit(closing.untried[depth])
            closing.untried[depth] ^= 1 << shape
            cell, vertical = slot_over(closing.cell[depth], closing.way[depth])
            lay(table, placement(cell, vertical, shape, 0))
            _count(closing, shape, -1)
            closing.tried += 1
            if cards_needed(table, closing.shapes) < left - depth:
                _choose_cell(closing, table, depth + 1)
                continue
        elif closing.way[depth] < 3:
            closing.way[depth] += 1
            cell, vertical = slot_over(closing.cell[depth], closing.way[depth])
            closing.untried[depth] = slot_shapes(table, cell, vertical) & closing.shapes
            continue
        elif depth == 0:
            return False
        _count(closing, shape_in(table.laid[table.size - 1]), 1)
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
            choices += count_bits(slot_shapes(table, cell, vertical) & closing.shapes)
        if choices < fewest:
            fewest, closing.cell[depth] = choices, table.open_cells[index]
    closing.way[depth], closing.untried[depth] = -1, 0


@inlined
def _count(closing: Closing, shape: int, change: int) -> None:
    half_turned = shape >> 3 | (shape & 7) << 3
    closing.copies[shape] = closing.copies[half_turned] = closing.copies[shape] + change
    both = 1 << shape | 1 << half_turned
    closing.shapes = closing.shapes | both if closing.copies[shape] else closing.shapes & ~both


@kernel
def _count_card(closing: Closing, shapes: int) -> None:
    """Bandido's card counts once for each side, which can only make closing easier."""
    closing.shapes |= shapes
    for _ in range(count_bits(shapes)):
        closing.copies[lowest_bit(shapes)] += 1
        shapes ^= 1 << lowest_bit(shapes)


@inlined
def _count_cards(closing: Closing, setting: Setting, state: State) -> None:
    closing.shapes = 0
    for shape in range(64):
        closing.copies[shape] = 0
    _count_card(closing, setting.shapes[state.alarm])
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            _count_card(closing, setting.shapes[state.hands[seat, index]])
    for height in range(state.pile_size):
        _count_card(closing, setting.shapes[state.pile[height]])
