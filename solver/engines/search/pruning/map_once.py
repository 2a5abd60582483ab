"""Map once: "place the map, and let it remove itself" needs to be tried from only one place.

Argument. The same card leaves the hand, the same cards stay, and they must be joined without the map. So the same
removals are legal, and each leads to the same position, wherever the map lay. Once the search has dealt with one place,
it has dealt with all those positions, also if a bound turned that move down: then none of them has a win. A place where
the map closes the last tunnel does not count, as the game ends there with no removal.

Only the map's own removal is restricted. A map that survives it is tried in every place, so a second map still finds
the first wherever it can lie, and may remove it.

    M M . .        . . M M        The map M removes itself, a and b.
    # # a a        # # a a        Both tables become the same one.
    # # b b        # # b b
"""

from solver.jit.compiler import inlined
from solver.jit.records import Record
from solver.kernel.integers import MoveCode, ShapeSet
from solver.kernel.moves import card_in
from solver.kernel.state import Setting
from solver.kernel.table import Table, tunnels_opened


class MapsTried(Record):
    """For one position. Unlike `Bounds`, this tells of the search and not of the position."""

    shapes: ShapeSet  # of the maps that have been placed from here; maps with the same shapes are the same card
    again: bool  # the move being tried places one of them somewhere else
    map_stays: bool  # this position was reached by such a move, so its map is not to remove itself


@inlined
def note_map(tried: MapsTried, setting: Setting, table: Table, move: MoveCode) -> None:
    shapes = setting.shapes[card_in(move)]
    tried.again = tried.shapes & shapes != 0
    if table.tunnels[table.size] + tunnels_opened(table, move):
        tried.shapes |= shapes
