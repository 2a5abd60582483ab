"""A position in compiled code, apart from its table: the setting, which never changes, and the state, which does."""

from typing import TypeAlias

import numpy as np

from solver.kernel.bits import GAMMA, add, mix
from solver.kernel.compiler import Record, inlined, kernel, record
from solver.kernel.shapes import MAX_CARDS

MAX_PLAYERS = 4
MAX_HAND = 8
MAX_NAMES = 127  # distinct cards in one game; they are numbered from 1, so that 0 can mean no card

# In the order of solver.game.cards.Kind and of solver.game.position.Decision, whose OVER is split in two.
PLAIN, BACKPACK, DYNAMITE, SHOVEL, MAP, BOTTLE, ALARM1, ALARM5, LADDER, BANDIDO = range(10)
AT_TURN, AT_DYNAMITE, AFTER_EXCHANGE, AT_MAP, AT_ALARM, AT_DISCARD, LOST, WON = range(8)

Setting: TypeAlias = Record
SETTING = record(
    players=np.int64,
    goals=np.int64,  # the goal bits that a win needs on the table
    max_cards=np.int64,
    reshuffle_seed=np.int64,
    play_out_hands=np.bool_,
    objects_at_once=np.bool_,
    without=np.int64,  # solver.core.restrictions.Without
    map_shapes=np.int64,  # those of all the maps
    # By card:
    shapes=(np.int64, MAX_NAMES + 1),
    kind=(np.int8, MAX_NAMES + 1),
    goal=(np.int8, MAX_NAMES + 1),
    mouths=(np.int8, MAX_NAMES + 1),
)

State: TypeAlias = Record
STATE = record(
    hands_key=np.int64,
    pile_key=np.int64,
    order_key=np.int64,  # the part of pile_key that is due to the order of the buried cards
    hands=(np.int8, (MAX_PLAYERS, MAX_HAND)),  # sorted
    held=(np.int8, MAX_PLAYERS),  # the size of each hand
    limit=(np.int8, MAX_PLAYERS),
    shovelling=(np.int8, MAX_PLAYERS),
    waiting=(np.int32, MAX_PLAYERS),  # backpacks and shovels yet to take hold: two bits each, the first lowest
    left=(np.int8, BANDIDO + 1),  # by special kind, the cards that may still be placed
    pile=(np.int8, MAX_CARDS),  # the bottom card first
    pile_size=np.int16,
    buried=np.int16,  # the cards at the bottom that were exchanged, and whose order has not mattered yet
    placed=np.int16,
    unburied=np.bool_,  # the last move made the order of the buried cards matter
    maps_played=np.int8,
    turn=np.int8,
    decision=np.int8,
    alarm=np.int8,
    draw_to=np.int8,
    exchanging=np.int8,
    discarders=np.int8,  # a bit for each player who must still discard, the lowest for the one whose turn it is
)


@inlined
def held_key(seat: int, card: int) -> int:
    return mix(GAMMA ^ (1 << 20 | seat << 8 | card))


@inlined
def piled_key(height: int, card: int) -> int:
    return mix(GAMMA ^ (2 << 20 | height << 8 | card))


@kernel
def give(state: State, seat: int, card: int) -> None:
    index = int(state.held[seat])
    while index and state.hands[seat, index - 1] > card:
        state.hands[seat, index] = state.hands[seat, index - 1]
        index -= 1
    state.hands[seat, index] = card
    state.held[seat] += 1
    state.hands_key = add(state.hands_key, held_key(seat, card))


@kernel
def take(state: State, seat: int, card: int) -> None:
    state.held[seat] -= 1
    for index in range(state.held[seat]):
        if state.hands[seat, index] >= card:
            state.hands[seat, index] = state.hands[seat, index + 1]
    state.hands_key = add(state.hands_key, -held_key(seat, card))


@inlined
def use_up(setting: Setting, state: State, card: int) -> None:
    """The card is placed or set aside."""
    state.left[setting.kind[card]] -= setting.kind[card] != PLAIN


@inlined
def unbury(state: State) -> None:
    if state.buried:
        state.buried, state.order_key, state.unburied = 0, 0, True


@inlined
def take_top(state: State) -> int:
    if state.pile_size == state.buried:
        unbury(state)
    state.pile_size -= 1
    card = int(state.pile[state.pile_size])
    state.pile_key = add(state.pile_key, -piled_key(state.pile_size, card))
    return card


@kernel
def rekey_pile(state: State) -> None:
    """Call this after any change to the pile but `take_top`."""
    whole = order = 0
    for height in range(state.pile_size):
        key = piled_key(height, state.pile[height])
        whole = add(whole, key)
        if height < state.buried:
            order = add(order, add(key, -piled_key(MAX_CARDS, state.pile[height])))
    state.pile_key, state.order_key = whole, order


@inlined
def hand_shapes(setting: Setting, state: State, seat: int) -> int:
    shapes = 0
    for index in range(state.held[seat]):
        shapes |= setting.shapes[state.hands[seat, index]]
    return shapes


@kernel
def shapes_left(setting: Setting, state: State) -> int:
    """The shapes of all cards that may still be placed."""
    shapes: int = setting.shapes[state.alarm]
    for seat in range(setting.players):
        shapes |= hand_shapes(setting, state, seat)
    for height in range(state.pile_size):
        shapes |= setting.shapes[state.pile[height]]
    return shapes


@inlined
def cards_left(setting: Setting, state: State) -> int:
    count: int = state.pile_size + (state.alarm != 0)
    for seat in range(setting.players):
        count += state.held[seat]
    return count
