"""Open cells: closing the table needs a card for each cell of a set in which no card can cover two.

Argument. Unless a map removes cards, a win covers every cell that is open now. Laying cards only ever takes away from
what fits a slot. So two open cells can share a card only if one that is left fits across them now; call those cells
paired. A card covers one white and one black cell of a chessboard. So no card covers two of: the unpaired cells, and
the paired cells of one colour. And an open cell that no card fits now can never be covered.

    . a b c . d      a, b, c and d are open. A card may cover a and b, or b and c, but never a and c,
    # # # # # #      which have one colour. d is unpaired. So a, c and d need a card each: three in all.
"""

from solver.jit.compiler import kernel
from solver.kernel.integers import ShapeSet
from solver.kernel.shapes import ROW
from solver.kernel.table import Table, is_open, open_range, slot_shapes

NEVER = 1000  # more cards than any game has


@kernel
def cards_needed(table: Table, shapes: ShapeSet) -> int:
    """A lower bound with cards of these shapes; NEVER if some open cell takes none of them."""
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
