"""Hashes of a state. With the table's key they tell positions apart."""

from solver.kernel.bits import GAMMA, add, mix
from solver.kernel.compiler import inlined, kernel
from solver.kernel.integers import CardNumber, Key, ShapeSet
from solver.kernel.shapes import MAX_CARDS
from solver.kernel.state import Setting, State, held_key, is_alarm, piled_key
from solver.kernel.table import Table, open_range, shapes_over


@kernel
def state_key(setting: Setting, state: State) -> Key:
    """All that the rest of the game depends on, but for the order of the buried cards, which is `state.order_key`."""
    return add(add(_turn_key(setting, state), state.hands_key), add(state.pile_key, -state.order_key))


@kernel
def last_card_keys(setting: Setting, table: Table, state: State) -> tuple[Key, Key]:
    """The key and the order key of a position in which the next card placed must win.

    The table cannot change before then, so all cards that do not fit it are alike, but for the alarms and the goal
    cards, which matter when drawn or burnt. That merges the many ways to dig through the pile.
    """
    fitting = order = 0
    start, end = open_range(table)
    for index in range(start, end):
        fitting |= shapes_over(table, table.open_cells[index])
    key = _turn_key(setting, state) ^ GAMMA
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            key = add(key, held_key(seat, _likeness(setting, state.hands[seat, index], fitting)))
    for height in range(state.pile_size):
        card = _likeness(setting, state.pile[height], fitting)
        key = add(key, piled_key(MAX_CARDS if height < state.buried else height, card))
        order = add(order, piled_key(height, card) if height < state.buried else 0)
    return key, order


@inlined
def _likeness(setting: Setting, card: CardNumber, fitting: ShapeSet) -> int:
    return card if setting.shapes[card] & fitting or is_alarm(setting.kind[card]) or setting.goal[card] else 0


@inlined
def _turn_key(setting: Setting, state: State) -> Key:
    turn = state.turn | state.decision << 2 | state.discarders << 5 | state.exchanging << 9 | state.draw_to << 10
    key = mix(turn | state.alarm << 16 | state.placed << 24)
    for seat in range(setting.players):
        key = mix(key ^ (state.limit[seat] | state.shovelling[seat] << 7 | state.waiting[seat] << 8))
    return key
