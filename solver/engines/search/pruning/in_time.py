"""In time: a direct win ends in a closed table whose cards can be drawn in some order of laying them.

The closed tables come from the kernel's table_first.py, with every card that is left in its stock. Each is then asked
for an order of play, in a game that is easier than the real one: any card that may have been drawn can be laid by
anyone. If no table has such an order, there is no direct win.

Argument. What is left to bound is how deep the pile may have been drawn. Without exchanges timing.py counts that. While
the table stands still, exchanges add to it, and two things limit them:

    Only a card that does not fit is exchanged, and it draws one card.
    Whoever draws a card that fits must place one in their next turn, unless alarm1 makes them discard it. Until then
    each player has one turn, which draws at most a full hand.

    hand: a b c                        One player, and a b c fit nowhere. Nor do the next three, so they may dig down
    pile: . . . F . . . . . . . L      to F and two cards beyond. Then they must place F. The ladder L comes in time
                                       only for a closed table on whose way there is another table so tight.
"""

import numpy as np

from solver.engines.search.pruning.timing import free_draws, may_be_any, past
from solver.game.position import HAND_LIMIT
from solver.jit.bits import count_bits, lowest_bit
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.integers import CardNumber, Placement, ShapeSet
from solver.kernel.open_cells import NEVER
from solver.kernel.shapes import goal_in, placement, shape_in
from solver.kernel.state import ALARM1, AT_TURN, Setting, State, is_alarm
from solver.kernel.table import Table, joints_of, lay, lift, shapes_fitting
from solver.kernel.table_first import CLOSED, NO_MORE, Closing, Stock, begin_closing, next_closed_table, restock

_MOST_ORDERED = 7  # cards. A closed table with more is taken to be in time.
_LEAST_EFFORT, _MOST_EFFORT = 300, 100_000  # cards laid, after which the test gives up


class Ordering(Record):
    closing: Closing
    no_stock: Stock
    backpack_shapes: ShapeSet
    cards: Numbers = field(np.int64, _MOST_ORDERED)  # the new cards of a closed table,
    lies_at: Numbers = field(np.int64, _MOST_ORDERED)  # and how many cards leave the pile until each is at hand
    depth: Numbers = field(np.int64, 1 << _MOST_ORDERED)  # by the set of those laid: the most that have left it, or -1


@kernel
def may_close(ordering: Ordering, setting: Setting, table: Table, state: State, left: int) -> bool:
    """False only if no direct win has at most `left` more cards. In the middle of a turn any order will do."""
    closing, effort = ordering.closing, _LEAST_EFFORT
    timed = state.decision == AT_TURN
    if timed:  # the longer the dig that this may save, the more it is worth
        dig = min(_deepest(setting, state, shapes_fitting(table), 0, 0, 0), state.pile_size)
        effort = min(_MOST_EFFORT, effort + (dig * dig * dig >> 3) * setting.players * setting.players)
    closing.stock = ordering.no_stock
    _stock_up(closing.stock, setting, state.alarm)
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            _stock_up(closing.stock, setting, state.hands[seat, index])
    for height in range(state.pile_size):
        _stock_up(closing.stock, setting, state.pile[height])
    begin_closing(closing, table, left, setting.goals)
    give_up, outcome = closing.tried + effort, CLOSED
    while outcome == CLOSED:
        outcome = next_closed_table(closing, table, give_up - closing.tried)
        if outcome == CLOSED and (not timed or _has_an_order(ordering, setting, table, state)):
            break
    _lift_to(table, closing.first)
    return outcome != NO_MORE


@inlined
def is_within_a_dig(setting: Setting, table: Table, state: State, kind: int) -> bool:
    """False only if no card of this kind can be at hand before the next placement."""
    if state.decision != AT_TURN:
        return True
    free, deeper = free_draws(setting, state), 0
    for height in range(state.pile_size - _deepest(setting, state, shapes_fitting(table), 0, free, 2 * free)):
        deeper += setting.kind[state.pile[height]] == kind
    return bool(deeper < state.left[kind])


@inlined
def _stock_up(stock: Stock, setting: Setting, card: CardNumber) -> None:
    if card:
        restock(stock, placement(0, 0, lowest_bit(setting.shapes[card]), setting.goal[card]), 1)


@kernel
def _lift_to(table: Table, size: int) -> None:
    while table.size > size:
        lift(table)


@inlined
def _has_an_order(ordering: Ordering, setting: Setting, table: Table, state: State) -> bool:
    """Go through the sets of the new cards that can lie on the table at some time. The table is left as it is."""
    first, cards, depth = ordering.closing.first, ordering.cards, ordering.depth
    count = table.size - first
    if count > _MOST_ORDERED:
        return True
    for index in range(count):
        cards[index] = table.laid[first + index]
        ordering.lies_at[index] = _depth_of(setting, state, cards[index])
    everything, free = (1 << count) - 1, free_draws(setting, state)
    for laid in range(everything + 1):
        depth[laid] = -1 if laid else 0
    for laid in range(everything + 1):
        if depth[laid] < 0 and laid < everything:
            continue
        _lift_to(table, first)
        backpacks = 0
        for index in range(count):
            if laid >> index & 1:
                lay(table, cards[index])
                backpacks += ordering.backpack_shapes >> shape_in(cards[index]) & 1
        ordering.closing.tried += count
        due, gaps = 1 + backpacks if laid else free, 2 * (free + backpacks) + count_bits(laid)
        deepest = _deepest(setting, state, shapes_fitting(table), max(0, depth[laid]), due, gaps)
        for index in range(count):
            if not laid >> index & 1 and ordering.lies_at[index] <= deepest and joints_of(table, cards[index]):
                depth[laid | 1 << index] = max(depth[laid | 1 << index], deepest)
    return bool(depth[everything] >= 0)


@inlined
def _depth_of(setting: Setting, state: State, place: Placement) -> int:
    """How many cards leave the pile until one is at hand that can lie so."""
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            if _can_be(setting, state.hands[seat, index], place):
                return 0
    depth = 1
    while not _can_be(setting, state.pile[state.pile_size - depth], place):
        depth += 1
    return depth


@inlined
def _can_be(setting: Setting, card: CardNumber, place: Placement) -> bool:
    return bool(setting.shapes[card] >> shape_in(place) & 1 and setting.goal[card] == goal_in(place))


@kernel
def _deepest(setting: Setting, state: State, fitting: ShapeSet, depth: int, draws: int, gaps: int) -> int:
    """How many cards may have left the pile before the next placement on a table that these shapes fit.

    At most `depth` had left it before, and `draws` more are due. `gaps` are the draws that may be saved up for later.
    """
    one_round = gaps
    for seat in range(setting.players):
        one_round += max(HAND_LIMIT, state.limit[seat], state.held[seat])
        for index in range(state.held[seat]):
            draws += setting.shapes[state.hands[seat, index]] & fitting == 0
    until_placing, burning = NEVER, 0
    for drawn in range(state.pile_size):
        height = state.pile_size - 1 - drawn
        if drawn >= depth and not burning and min(draws, until_placing) < 1:
            return drawn
        if may_be_any(setting, state, height, burning):
            break
        card = state.pile[height]
        is_held, fits = not burning and not is_alarm(setting.kind[card]), setting.shapes[card] & fitting != 0
        if not burning and setting.kind[card] == ALARM1:
            until_placing, one_round = NEVER, one_round + setting.players
        gained, burning = past(setting, card, 0, burning)
        draws += (is_held and not fits) + (gained if drawn >= depth else 0)
        if is_held and drawn >= depth:
            until_placing = min(until_placing, one_round if fits else NEVER) - 1
    return NEVER
