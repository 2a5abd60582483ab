"""Open cells: a direct win needs a card for each cell of a set in which no card can cover two.

Argument. A direct win covers every cell that is open now. Laying cards only ever takes away from what fits a slot. So
two open cells can share a card only if one that is left fits across them now; call those cells paired. A card covers
one white and one black cell of a chessboard. So no card covers two of: the unpaired cells, and the paired cells of one
colour. And an open cell that no card fits now can never be covered.

    . a b c . d      a, b, c and d are open. A card may cover a and b, or b and c, but never a and c,
    # # # # # #      which have one colour. d is unpaired. So a, c and d need a card each: three in all.
"""

from solver.engines.search.pruning.bounds import NEVER
from solver.engines.search.pruning.goals import goal_is_gone, goals_missing
from solver.kernel.interface import (
    AT_MAP,
    MAP,
    ROW,
    Setting,
    ShapeSet,
    State,
    Table,
    count_bits,
    inlined,
    is_open,
    kernel,
    open_range,
    slot_shapes,
)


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


@inlined
def may_win(setting: Setting, table: Table, state: State, bound: int, shapes: ShapeSet) -> bool:
    """A quick test that holds for every order of the pile. `shapes` holds those of all the cards that are left."""
    left = bound - state.placed
    if left < max(1, count_bits(goals_missing(setting, table))) or goal_is_gone(setting, table, state):
        return False
    start, end = open_range(table)
    if end - start <= left or state.decision == AT_MAP or (state.left[MAP] and left > 1):
        return True
    return bool(cards_needed(table, shapes) <= left)
