"""Sets of cells folded into one integer: a cell is the bit `cell % 64`. The rules use them to judge a move unplayed.

Cells that share a bit are at least ten steps apart. Folding can merge such cells and make distant ones look like
neighbours, but real neighbours always stay neighbours, and the two colours of a chessboard stay apart. A set may also
lack some of its cells: clearing a bit clears every cell that shares it. None of this can make a set seem to need more
cards than it does. What must never happen is a bit that stands for no real cell.
"""

from typing import TypeAlias

import numpy as np

from solver.jit.bits import count_bits, rotate
from solver.jit.compiler import inlined, kernel
from solver.kernel.integers import CellIndex, Placement, Removal
from solver.kernel.shapes import BEYOND, EDGES, FIRST_HALF, ROW, first_cell, is_vertical, second_cell, shape_in
from solver.kernel.table import Table, joints_of, open_range

Cells: TypeAlias = int

_WHITE = 0x5555555555555555
_MOUTHS = np.arange(64)[:, None] >> np.arange(EDGES) & 1
_BEYOND_EDGES = np.array([(_MOUTHS << BEYOND[vertical] % 64).sum(axis=1) for vertical in (0, 1)], np.int64)


@inlined
def bit_of(cell: CellIndex) -> Cells:
    return 1 << (cell & 63)


@inlined
def covered_by(place: Placement) -> Cells:
    return rotate(1 | bit_of(ROW) if is_vertical(place) else 3, first_cell(place))


@inlined
def beyond(place: Placement, edges: int) -> Cells:
    """The cells on the other side of these edges of the placement."""
    return rotate(_BEYOND_EDGES[is_vertical(place), edges], first_cell(place))


@inlined
def neighbours(cells: Cells) -> Cells:
    return rotate(cells, 1) | rotate(cells, -1) | rotate(cells, ROW) | rotate(cells, -ROW)


@inlined
def fold_open_cells(table: Table) -> Cells:
    cells = 0
    start, end = open_range(table)
    for index in range(start, end):
        cells |= bit_of(table.open_cells[index])
    return cells


@inlined
def open_after(open_cells: Cells, place: Placement, joints: int) -> Cells:
    return open_cells & ~covered_by(place) | beyond(place, shape_in(place) & ~joints)


@kernel
def open_after_removal(table: Table, open_cells: Cells, removal: Removal) -> Cells:
    """The cells that the removed cards ran into may no longer be open, and those where they met the others are."""
    going = vacated = 0
    for shift in range(0, 24, 8):
        going |= covered_by(table.laid[removal >> shift & 255]) if removal >> shift & 255 else 0
    for shift in range(0, 24, 8):
        if removal >> shift & 255:
            place = int(table.laid[removal >> shift & 255])
            joints = joints_of(table, place)
            open_cells &= ~beyond(place, shape_in(place) & ~joints)
            vacated |= vacated_under(place, joints, going)
    return open_cells | vacated


@inlined
def vacated_under(place: Placement, joints: int, going: Cells) -> Cells:
    """The cells of a card that surely meet one that stays, if the `going` cells hold all that do not."""
    first = bit_of(first_cell(place)) if beyond(place, joints & FIRST_HALF) & ~going else 0
    return first | (bit_of(second_cell(place)) if beyond(place, joints & ~FIRST_HALF) & ~going else 0)


@inlined
def cards_to_cover(cells: Cells) -> int:
    """At least so many cards cover these cells: open_cells.py's count, taking any two neighbours for a pair."""
    paired = cells & neighbours(cells)
    return count_bits(cells ^ paired) + max(count_bits(paired & _WHITE), count_bits(paired & ~_WHITE))
