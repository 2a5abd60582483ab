"""Timing: in regular play a card deep in the pile is out of reach for a while. goals.py and map_timing.py use this.

Argument. In regular play a card is drawn only to fill a hand. No hand is filled beyond its limit, or beyond three at
the end of a shovel. So the cards drawn into hands are at most

    the gaps in the hands now  +  the cards placed  +  one for each backpack  +  a discard a player for each alarm1.

That gives the placements before a card is drawn, and there is at least one. It is drawn at the end of a turn, so each
other player has a turn before it can be placed, and in regular play every turn places a card.

Nothing here assumes that a card fits. An alarm that fits nowhere has its effect all the same, and one that is placed is
just one more card. A dynamite only adds a placement to a turn, and if that is skipped the turn is an ordinary one.

    hands: a b c   d e f      Two players. The first places a card and draws x. The second places one and draws
    pile:  x y M              y. The first places again and draws M, and the second places. M is at best the fifth.
"""

from solver.engines.search.pruning.bounds import NEVER
from solver.game.position import ALARM5_CARDS, HAND_LIMIT
from solver.kernel.compiler import kernel
from solver.kernel.state import ALARM1, ALARM5, AT_TURN, BACKPACK, WAITING_BITS, Setting, State


@kernel
def soonest_placed(setting: Setting, state: State, kind: int, most: int) -> int:
    """In regular play a card of the kind is at best the nth placed from now. Beyond `most` the answer may be NEVER."""
    if not state.left[kind]:
        return NEVER
    if state.decision != AT_TURN:
        return 1
    free_draws = 0  # those that need no card placed, less those that are used up
    for offset in range(setting.players):
        seat = state.turn + offset - (setting.players if state.turn + offset >= setting.players else 0)
        free_draws += max(0, max(state.limit[seat], HAND_LIMIT) - state.held[seat])
        waiting = state.waiting[seat]
        while waiting:
            free_draws += waiting & (1 << WAITING_BITS) - 1 == BACKPACK
            waiting >>= WAITING_BITS
        for index in range(state.held[seat]):
            held = setting.kind[state.hands[seat, index]]
            if held == kind:
                return offset + 1
            free_draws += held == BACKPACK
    burning = 0  # cards that an alarm5 has yet to set aside
    for height in range(state.pile_size - 1, -1, -1):
        soonest: int = max(1, 1 - free_draws) + setting.players
        card = state.pile[height]
        drawn = setting.kind[card]
        if soonest > most:
            break
        # Any card may come next among the buried ones, whose order must not matter here (buried_order.py), and after
        # the shuffle that follows when alarm5 meets a goal card.
        if height < state.buried or (setting.goal[card] != 0 if burning else drawn == kind):
            return soonest
        if burning:
            burning -= 1
        elif drawn == ALARM5:
            burning = ALARM5_CARDS
        else:
            free_draws += setting.players if drawn == ALARM1 else 0 if drawn == BACKPACK else -1
    return NEVER
