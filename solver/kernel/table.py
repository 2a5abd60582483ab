"""The table in compiled code: a stack of cards on a grid. A search keeps one, and lays and lifts cards on it."""

import numpy as np

from solver.jit.bits import GAMMA, count_bits, mix
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.integers import CellIndex, Placement, ShapeSet
from solver.kernel.shapes import (
    BEYOND,
    COVERED,
    EDGES,
    FACING,
    FITS,
    JOINTS,
    MAX_CARDS,
    NEEDS,
    NEEDS_NORTH,
    ROW,
    TOUCHING_NORTH,
    first_cell,
    goal_in,
    is_vertical,
    second_cell,
    shape_in,
)

MAX_LAID = MAX_CARDS + 2
MAX_OPEN = 4 * MAX_LAID + 6
MAX_MAPS = 4
SNAPSHOT = 1 + MAX_LAID  # room to save any table


class Table(Record):
    size: int  # the cards laid, the start card included
    laid: Numbers = field(np.int32, MAX_LAID)  # their placements
    # These four have an entry for each size, so that lifting a card restores them for free.
    key: Numbers = field(np.int64, MAX_LAID + 1)  # a hash of tunnels, outlines and goal cards, whatever their order
    tunnels: Numbers = field(np.int32, MAX_LAID + 1)  # how many are open
    goals: Numbers = field(np.int32, MAX_LAID + 1)
    open_end: Numbers = field(np.int32, MAX_LAID + 1)  # where that size's stretch of `open_cells` ends
    open_cells: Numbers = field(np.int32, MAX_LAID * MAX_OPEN // 2)
    grid: Numbers = field(np.int16, ROW * ROW)
    # Room for removals.py:
    owner: Numbers = field(np.int16, ROW * ROW)
    before_map: Numbers = field(np.int32, (MAX_MAPS, SNAPSHOT))
    joined: Numbers = field(np.int16, (MAX_LAID, EDGES))
    loose: Numbers = field(np.int8, (3, MAX_LAID))
    walk: Numbers = field(np.int16, (4, MAX_LAID))


@inlined
def open_range(table: Table) -> tuple[int, int]:
    """Where in `table.open_cells` the empty cells are listed that a tunnel runs into."""
    return table.open_end[table.size - 1], table.open_end[table.size]


@inlined
def is_open(contents: int) -> bool:
    return contents & NEEDS != 0 and contents < COVERED


@inlined
def slot_shapes(table: Table, cell: CellIndex, vertical: int) -> ShapeSet:
    """The shapes that match every card that touches the slot. There are none if a cell of it is covered."""
    second = cell + (ROW if vertical else 1)
    shapes: int = FITS[vertical, 0, table.grid[cell]] & FITS[vertical, 1, table.grid[second]]
    return shapes


@inlined
def shapes_over(table: Table, cell: CellIndex) -> ShapeSet:
    """The shapes that can cover the cell in some way."""
    across = slot_shapes(table, cell, 0) | slot_shapes(table, cell - 1, 0)
    return across | slot_shapes(table, cell, 1) | slot_shapes(table, cell - ROW, 1)


@inlined
def slot_over(cell: CellIndex, way: int) -> tuple[CellIndex, int]:
    """One of the four slots that hold the cell. In ways 2 and 3 it is their second cell."""
    vertical = way & 1
    return cell - (0 if way < 2 else ROW if vertical else 1), vertical


@inlined
def joints_of(table: Table, place: Placement) -> int:
    """The edges of the placement that meet a mouth."""
    vertical = is_vertical(place)
    first, second = table.grid[first_cell(place)] & NEEDS, table.grid[second_cell(place)] & NEEDS
    joints: int = JOINTS[vertical, 0, first] | JOINTS[vertical, 1, second]
    return joints


@inlined
def tunnels_opened(table: Table, place: Placement) -> int:
    """By how much laying this card would change the number of open tunnels."""
    return count_bits(shape_in(place)) - 2 * count_bits(joints_of(table, place))


@kernel
def any_fits(table: Table, shapes: ShapeSet) -> bool:
    start, end = open_range(table)
    while start < end and not shapes_over(table, table.open_cells[start]) & shapes:
        start += 1
    return start < end


@kernel
def shapes_fitting(table: Table) -> ShapeSet:
    """Those that can be placed somewhere."""
    shapes = 0
    start, end = open_range(table)
    for index in range(start, end):
        shapes |= shapes_over(table, table.open_cells[index])
    return shapes


@kernel
def lay(table: Table, place: Placement) -> None:
    size, first, second, vertical = table.size, first_cell(place), second_cell(place), is_vertical(place)
    table.laid[size] = place
    table.key[size + 1] = table.key[size] ^ mix(place ^ GAMMA)
    table.tunnels[size + 1] = table.tunnels[size] + tunnels_opened(table, place)
    table.goals[size + 1] = table.goals[size] | goal_in(place)
    table.grid[first] |= COVERED
    table.grid[second] |= COVERED
    # The new list of open cells follows the old one. Each cell is written, and kept by moving `end` past it, which
    # spares the processor a branch that it could not predict.
    end = int(table.open_end[size])
    for index in range(table.open_end[max(0, size - 1)], end):
        cell = table.open_cells[index]
        table.open_cells[end] = cell
        end += (cell != first) & (cell != second)
    for edge in range(EDGES):
        cell, mouth = first + BEYOND[vertical, edge], place >> edge & 1
        before = table.grid[cell]
        table.grid[cell] = before | (TOUCHING_NORTH | mouth) << FACING[vertical, edge]
        table.open_cells[end] = cell
        end += mouth & (before & (COVERED | NEEDS) == 0)
    table.open_end[size + 1] = end
    table.size = size + 1


@kernel
def lift(table: Table) -> None:
    """Take off the card that was laid last."""
    table.size -= 1
    place = int(table.laid[table.size])
    first, vertical = first_cell(place), is_vertical(place)
    table.grid[first] &= ~COVERED
    table.grid[second_cell(place)] &= ~COVERED
    for edge in range(EDGES):
        table.grid[first + BEYOND[vertical, edge]] &= ~((TOUCHING_NORTH | NEEDS_NORTH) << FACING[vertical, edge])


@kernel
def show(table: Table, laid: Numbers, size: int) -> None:
    """Make the table hold just these cards. Those that it shares with them, from the bottom up, stay put."""
    shared = 0
    while shared < min(size, table.size) and table.laid[shared] == laid[shared]:
        shared += 1
    while table.size > shared:
        lift(table)
    for index in range(shared, size):
        lay(table, int(laid[index]))


@kernel
def save_table(table: Table, snapshot: Numbers) -> None:
    """Write the table into a row of 32-bit numbers: its size, and then its cards."""
    snapshot[0] = table.size
    for index in range(table.size):
        snapshot[1 + index] = table.laid[index]


@inlined
def restore_table(table: Table, snapshot: Numbers) -> None:
    show(table, snapshot[1:], snapshot[0])
