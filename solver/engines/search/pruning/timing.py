"""Timing: in regular play a card deep in the pile is out of reach for a while. Other rules build on this.

Argument. In regular play a card is drawn only to fill a hand. No hand is filled beyond its limit, or beyond three at
the end of a shovel. So the cards drawn into hands are at most

    the gaps in the hands now  +  the cards placed  +  one for each backpack  +  a discard a player for each alarm1.

That gives the placements before a card is drawn, and at the start of a turn there is at least one. It is drawn at the
end of a turn, so each other player has a turn before it can be placed, and in regular play every turn places a card.

Nothing here assumes that a card fits. An alarm that fits nowhere has its effect all the same, and one that is placed is
just one more card. A dynamite only adds a placement to a turn, and if that is skipped the turn is an ordinary one.

    hands: a b c   d e f      Two players. The first places a card and draws x. The second places one and draws
    pile:  x y M              y. The first places again and draws M, and the second places. M is at best the fifth.
"""

from solver.game.position import ALARM5_CARDS, HAND_LIMIT
from solver.jit.bits import count_bits
from solver.jit.compiler import inlined, kernel
from solver.kernel.integers import CardNumber
from solver.kernel.open_cells import NEVER
from solver.kernel.state import (
    ALARM1,
    ALARM5,
    AT_ALARM,
    AT_DISCARD,
    AT_MAP,
    AT_TURN,
    BACKPACK,
    WAITING_BITS,
    Setting,
    State,
)


@kernel
def soonest_placed(setting: Setting, state: State, kind: int, most: int) -> int:
    """In regular play a card of the kind is at best the nth placed from now. Beyond `most` the answer may be NEVER."""
    if not state.left[kind]:
        return NEVER
    if state.exchanging:
        return 1
    for offset in range(setting.players):
        seat = state.turn + offset - (setting.players if state.turn + offset >= setting.players else 0)
        for index in range(state.held[seat]):
            if setting.kind[state.hands[seat, index]] == kind:
                return offset + 1 if state.decision == AT_TURN else 1
    draws, burning = free_draws(setting, state), 0
    if state.alarm:
        draws, burning = past(setting, state.alarm, draws, 0)
    first = 0 if state.decision in (AT_ALARM, AT_DISCARD, AT_MAP) else 1  # there the draw needs no further card
    for height in range(state.pile_size - 1, -1, -1):
        soonest: int = max(first, 1 - draws) + setting.players
        if soonest > most:
            break
        if may_be_any(setting, state, height, burning) or (not burning and setting.kind[state.pile[height]] == kind):
            return soonest
        draws, burning = past(setting, state.pile[height], draws, burning)
    return NEVER


@kernel
def free_draws(setting: Setting, state: State) -> int:
    """Those that need no card placed: the gaps in the hands, due discards, and backpacks that are held or waiting."""
    draws = count_bits(state.discarders)
    for seat in range(setting.players):
        draws += max(0, max(state.limit[seat], HAND_LIMIT) - state.held[seat])
        waiting = state.waiting[seat]
        while waiting:
            draws += waiting & (1 << WAITING_BITS) - 1 == BACKPACK
            waiting >>= WAITING_BITS
        for index in range(state.held[seat]):
            draws += setting.kind[state.hands[seat, index]] == BACKPACK
    return draws


@inlined
def may_be_any(setting: Setting, state: State, height: int, burning: int) -> bool:
    """The order of the buried cards must not matter (buried_order.py), and a goal card that alarm5 meets shuffles."""
    return height < state.buried or (burning != 0 and setting.goal[state.pile[height]] != 0)


@inlined
def past(setting: Setting, card: CardNumber, draws: int, burning: int) -> tuple[int, int]:
    """The draws that are left after this card of the pile, and the cards that an alarm5 has yet to set aside."""
    kind = setting.kind[card]
    if burning:
        return draws, burning - 1
    if kind == ALARM5:
        return draws, ALARM5_CARDS
    return draws + (setting.players if kind == ALARM1 else 0 if kind == BACKPACK else -1), 0
