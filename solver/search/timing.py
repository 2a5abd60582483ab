"""How soon a card can be placed.

Call play regular until the first exchange or pass. In regular play every turn places a card, and cards are drawn only
to fill hands, so a card deep in the pile is out of reach for a while. From the first exchange or pass on, which
stuck.py bounds, any card counts as in reach.
"""

from solver.game.position import ALARM5_CARDS, HAND_LIMIT
from solver.search.compiling import inlined, kernel
from solver.search.shapes import BANDIDO_GOAL, LADDER_GOAL
from solver.search.state import ALARM1, ALARM5, AT_TURN, BACKPACK, BANDIDO, LADDER, Setting, State
from solver.search.table import Table


@kernel
def in_reach(setting: Setting, state: State, kind: int, within: int) -> int:
    """At most so many cards of the kind can be among the next `within` cards placed in regular play."""
    everything = int(state.left[kind])
    if state.decision != AT_TURN or not everything:
        return everything
    count = room = 0
    for offset in range(setting.players):
        seat = state.turn + offset - (setting.players if state.turn + offset >= setting.players else 0)
        room += max(0, max(state.limit[seat], HAND_LIMIT) - state.held[seat])  # a shovel ends in a draw of three
        waiting = state.waiting[seat]
        while waiting:
            room += waiting & 3 == BACKPACK
            waiting >>= 2
        for index in range(state.held[seat]):
            held = setting.kind[state.hands[seat, index]]
            room += held == BACKPACK
            count += held == kind and offset < within
    # A drawn card waits while each other player places one. Each card placed before the draw makes room for one.
    if within <= setting.players:
        return count
    room += within - setting.players
    height, burning = state.pile_size - 1, 0
    while height >= 0 and (room > 0 or burning):
        if height < state.buried:  # their order must not matter here
            return everything
        drawn = setting.kind[state.pile[height]]
        if burning:
            if drawn >= LADDER:  # the pile is shuffled
                return everything
            burning -= 1
        elif drawn == ALARM5:
            burning = ALARM5_CARDS
        elif drawn == ALARM1:
            room += setting.players
        else:
            room -= drawn != BACKPACK
            count += drawn == kind
        height -= 1
    return count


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
def goals_in_reach(setting: Setting, table: Table, state: State, within: int) -> bool:
    """Whether regular play may place each goal card that is not on the table."""
    missing = goals_missing(setting, table)
    if missing & LADDER_GOAL and not in_reach(setting, state, LADDER, within):
        return False
    return not missing & BANDIDO_GOAL or in_reach(setting, state, BANDIDO, within) > 0
