"""Hashes of a state. With the table's key they tell positions apart."""

from solver.jit.bits import add, mix
from solver.jit.compiler import inlined, kernel
from solver.kernel.integers import Key
from solver.kernel.state import Setting, State


@kernel
def state_key(setting: Setting, state: State) -> Key:
    """All that the rest of the game depends on, but for the order of the buried cards, which is `state.order_key`."""
    return add(add(turn_key(setting, state), state.hands_key), add(state.pile_key, -state.order_key))


@inlined
def turn_key(setting: Setting, state: State) -> Key:
    turn = state.turn | state.decision << 2 | state.discarders << 5 | state.exchanging << 9 | state.draw_to << 10
    key = mix(turn | state.alarm << 16 | state.placed << 24)
    for seat in range(setting.players):
        key = mix(key ^ (state.limit[seat] | state.shovelling[seat] << 7 | state.waiting[seat] << 8))
    return key
