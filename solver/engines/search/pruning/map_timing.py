"""Map timing: a map that cannot be placed early enough is of no use, so only a direct win is left.

Argument. A removal always leaves a tunnel open, since what goes was joined to what stays. So a card follows the last
map, and map_bound.py may show that more follow the first. That gives the latest place for the first map. The map comes
either in regular play, which timing.py bounds, or after an exchange or pass, which stuck.py bounds. Being the first
map, it has not changed the table by then, as stuck.py requires. And a map that fits nowhere now is not the next card.

    cards left:  1 2 3 4 5      Two cards must follow the map, so it is one of the first three. Regular play places
                 M M M . .      it as the 7th at best, and no hand is stuck within 2 cards. So no win has a map.
"""

from solver.engines.search.pruning.bounds import Bounds
from solver.jit.compiler import inlined
from solver.kernel.moves import PLACE, VERB
from solver.kernel.restrictions import NO_MAP
from solver.kernel.state import AT_MAP, MAP, Setting, State


@inlined
def count_maps(setting: Setting, state: State, before: Bounds, now: Bounds, move: int, afresh: bool) -> None:
    """Set `maps` and `map_at` from the maps that are left, and from what was known before the move."""
    pending = state.decision == AT_MAP
    maps = pending + (0 if setting.without & NO_MAP else state.left[MAP])
    now.map_at = 0 if pending else 1 if afresh else max(1, before.map_at - (move & VERB == PLACE))
    now.maps = max(0, min(maps if afresh else min(maps, before.maps), now.left - now.map_at))


@inlined
def count_later_maps(state: State, before: Bounds, now: Bounds, afresh: bool, after_first_map: int) -> None:
    """The same in a sketch (sketch.py), whose first map is paid for. The second is among the cards that follow it."""
    maps = (state.decision == AT_MAP) + state.left[MAP] - 1
    now.map_at = max(1, now.left - after_first_map + 1)
    now.maps = max(0, min(maps if afresh else min(maps, before.maps), now.left - now.map_at))


@inlined
def drop_late_maps(now: Bounds, regular_map: int, latest_map: int) -> None:
    """`regular_map` is how soon regular play can place a map."""
    now.map_at = max(now.map_at, min(regular_map, now.stuck_at + 1))
    now.maps = min(now.maps, now.left - now.map_at) if now.map_at <= latest_map else 0
