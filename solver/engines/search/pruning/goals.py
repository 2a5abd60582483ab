"""Goals: a win places every goal card that is not on the table, so each must still be in the game and come in time.

Argument. A card that was removed or set aside never comes back. One that regular play cannot place within the cards
that are left (timing.py) needs an exchange or a pass, with at least its own placement to follow. stuck.py bounds how
soon that can be, provided that no map changes the table first. If exchanges are forbidden, only a pass is left. That
draws no more cards than timing.py counts, so all it can save is the wait for the other players.

    hand: a b c                     One player has 4 cards left to place. Regular play places the ladder L as the
    pile: . . . . . . . . . L       11th at best, so the hand must be stuck within 3 cards, or there is no win.
"""

from solver.engines.search.pruning.timing import soonest_placed
from solver.jit.bits import count_bits
from solver.jit.compiler import inlined, kernel
from solver.kernel.integers import ShapeSet
from solver.kernel.open_cells import cards_needed
from solver.kernel.shapes import BANDIDO_GOAL, LADDER_GOAL
from solver.kernel.state import AT_MAP, BANDIDO, LADDER, MAP, Setting, State
from solver.kernel.table import Table, open_range


@inlined
def goals_missing(setting: Setting, table: Table) -> int:
    missing: int = setting.goals & ~table.goals[table.size]
    return missing


@inlined
def goal_is_gone(setting: Setting, table: Table, state: State) -> bool:
    missing = goals_missing(setting, table)
    no_ladder: bool = missing & LADDER_GOAL != 0 and state.left[LADDER] == 0
    return no_ladder or (missing & BANDIDO_GOAL != 0 and state.left[BANDIDO] == 0)


@inlined
def soonest_without_exchange(regular: int, players: int) -> int:
    """How soon a card can be placed if passes are allowed, given how soon regular play can place it."""
    drawn_after = regular - players  # placements. Where timing.py says one, a pass may draw the card with none.
    return drawn_after + 1 if drawn_after > 1 else 1


@kernel
def soonest_goals(setting: Setting, table: Table, state: State, most: int) -> tuple[int, int]:
    """As `soonest_placed`, for the ladder and for Bandido's card; 0 for one that is not missing."""
    missing = goals_missing(setting, table)
    ladder = soonest_placed(setting, state, LADDER, most) if missing & LADDER_GOAL else 0
    return ladder, soonest_placed(setting, state, BANDIDO, most) if missing & BANDIDO_GOAL else 0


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
