"""How many cards the open cells need at least, if no card is removed."""

from solver.kernel.compiler import kernel
from solver.kernel.shapes import ROW
from solver.kernel.table import Table, is_open, open_range, slot_shapes

NEVER = 1000


@kernel
def cards_needed(table: Table, shapes: int) -> int:
    """A lower bound with cards of these shapes; NEVER if some open cell takes none of them.

    Every open cell must be covered, and laying cards only ever takes away from what fits a slot. So two open cells
    can share a card only if one fits across them now, and then they differ in colour as on a chessboard:

        # a b . c       a and b may share a card. c needs its own, and so does d.
        # # # # # d
    """
    alone = white = black = 0
    start, end = open_range(table)
    for index in range(start, end):
        cell = int(table.open_cells[index])
        east, south = slot_shapes(table, cell, 0) & shapes, slot_shapes(table, cell, 1) & shapes
        west, north = slot_shapes(table, cell - 1, 0) & shapes, slot_shapes(table, cell - ROW, 1) & shapes
        if not east | south | west | north:
            return NEVER
        across = ((east != 0) & is_open(table.grid[cell + 1])) | ((west != 0) & is_open(table.grid[cell - 1]))
        down = ((south != 0) & is_open(table.grid[cell + ROW])) | ((north != 0) & is_open(table.grid[cell - ROW]))
        paired = across | down
        alone += not paired
        white += paired & cell & 1
        black += paired & ~cell & 1
    return alone + max(white, black)
