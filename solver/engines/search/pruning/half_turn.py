"""Half turn: while the table is just the start card with six exits, half of the placements are the others turned round.

Argument. That start card looks the same after half a turn, and every card may be placed either way round. So turning a
whole line of play about the start card gives a legal line of the same length. Of two placements that are each other's
image only one is tried. This loses final tables, though no length. So it is off when they are counted.

    a a . .
    . S S .      The card at a a is tried, and the same card at b b is not.
    . . b b
"""

from solver.jit.compiler import inlined
from solver.kernel.integers import Placement
from solver.kernel.shapes import first_cell, half_turned, second_cell, shape_in
from solver.kernel.table import Table


@inlined
def is_image(table: Table, place: Placement) -> bool:
    """Whether the table is symmetric, and the placement's centre comes after the start card's in the grid."""
    start = table.laid[0]
    if table.size > 1 or shape_in(start) != half_turned(shape_in(start)):
        return False
    return first_cell(place) + second_cell(place) > first_cell(start) + second_cell(start)
