"""How soon a card can be placed.

Call play regular until the first exchange or pass. In regular play every turn places a card, and cards are drawn only
to fill hands, so a card deep in the pile is out of reach for a while. From the first exchange or pass on, which
stuck.py bounds, any card counts as in reach.
"""

from solver.engines.search.pruning.open_cells import NEVER
from solver.game.position import ALARM5_CARDS, HAND_LIMIT
from solver.kernel.compiler import inlined, kernel
from solver.kernel.shapes import BANDIDO_GOAL, LADDER_GOAL
from solver.kernel.state import ALARM1, ALARM5, AT_TURN, BACKPACK, BANDIDO, LADDER, Setting, State
from solver.kernel.table import Table


@kernel
def soonest_placed(setting: Setting, state: State, kind: int, most: int) -> int:
    """In regular play a card of the kind is at best the nth placed from now. Beyond `most` the answer is NEVER."""
    if not state.left[kind]:
        return NEVER
    if state.decision != AT_TURN:
        return 1
    room = 0  # for cards drawn before any is placed
    for offset in range(setting.players):
        seat = state.turn + offset - (setting.players if state.turn + offset >= setting.players else 0)
        room += max(0, max(state.limit[seat], HAND_LIMIT) - state.held[seat])  # a shovel ends in a draw of three
        waiting = state.waiting[seat]
        while waiting:
            room += waiting & 3 == BACKPACK
            waiting >>= 2
        for index in range(state.held[seat]):
            held = setting.kind[state.hands[seat, index]]
            if held == kind:
                return offset + 1
            room += held == BACKPACK
    burning = 0
    for height in range(state.pile_size - 1, -1, -1):
        # Each card placed makes room for one, and a drawn card waits while each other player places one.
        soonest: int = max(1, 1 - room) + setting.players
        drawn = setting.kind[state.pile[height]]
        if soonest > most:
            break
        # The order of the buried cards must not matter here, and a goal card that alarm5 meets shuffles the pile.
        if height < state.buried or (drawn >= LADDER if burning else drawn == kind):
            return soonest
        if burning:
            burning -= 1
        elif drawn == ALARM5:
            burning = ALARM5_CARDS
        else:
            room += setting.players if drawn == ALARM1 else 0 if drawn == BACKPACK else -1
    return NEVER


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
def goals_in_reach(setting: Setting, table: Table, state: State, left: int) -> bool:
    """Whether regular play may place each missing goal card among the next `left`."""
    missing = goals_missing(setting, table)
    if missing & LADDER_GOAL and soonest_placed(setting, state, LADDER, left) > left:
        return False
    return not missing & BANDIDO_GOAL or soonest_placed(setting, state, BANDIDO, left) <= left
