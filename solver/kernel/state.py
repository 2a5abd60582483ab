"""A position in compiled code, apart from its table: the setting, which never changes, and the state, which does."""

import numpy as np

from solver.game.cards import ALARMS, Kind
from solver.game.position import Decision
from solver.jit.bits import GAMMA, add, mix
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.integers import CardNumber, Key, Seat, ShapeSet
from solver.kernel.shapes import MAX_CARDS

MAX_PLAYERS = 4
MAX_HAND = 8
MAX_NAMES = 127  # distinct cards in one game
CARD_BITS = MAX_NAMES.bit_length()

KIND_NUMBERS = {kind: number for number, kind in enumerate(Kind)}
PLAIN = KIND_NUMBERS[Kind.PLAIN]
BACKPACK = KIND_NUMBERS[Kind.BACKPACK]
DYNAMITE = KIND_NUMBERS[Kind.DYNAMITE]
SHOVEL = KIND_NUMBERS[Kind.SHOVEL]
MAP = KIND_NUMBERS[Kind.MAP]
BOTTLE = KIND_NUMBERS[Kind.BOTTLE]
ALARM1 = KIND_NUMBERS[Kind.ALARM1]
ALARM5 = KIND_NUMBERS[Kind.ALARM5]
LADDER = KIND_NUMBERS[Kind.LADDER]
BANDIDO = KIND_NUMBERS[Kind.BANDIDO]
_ALARM_KINDS = sum(1 << KIND_NUMBERS[kind] for kind in ALARMS)

# OVER comes last and is split in two, so `decision >= LOST` means that the game has ended.
DECISION_NUMBERS = {each: number for number, each in enumerate(sorted(Decision, key=lambda it: it is Decision.OVER))}
AT_TURN = DECISION_NUMBERS[Decision.TURN]
AT_DYNAMITE = DECISION_NUMBERS[Decision.DYNAMITE]
AFTER_EXCHANGE = DECISION_NUMBERS[Decision.AFTER_EXCHANGE]
AT_MAP = DECISION_NUMBERS[Decision.MAP]
AT_ALARM = DECISION_NUMBERS[Decision.ALARM]
AT_DISCARD = DECISION_NUMBERS[Decision.DISCARD]
LOST = DECISION_NUMBERS[Decision.OVER]
WON = LOST + 1


class Setting(Record):
    players: int
    goals: int  # the goal bits that a win needs on the table
    max_cards: int
    reshuffle_seed: int
    # The house rules, each named as in `HouseRules`:
    play_out_hands: bool
    objects_at_once: bool
    exchange_whole_hand: bool
    without: int  # the value of a `Without`
    map_shapes: ShapeSet  # those of all the maps
    # By card number:
    shapes: Numbers = field(np.int64, MAX_NAMES + 1)
    kind: Numbers = field(np.int8, MAX_NAMES + 1)
    goal: Numbers = field(np.int8, MAX_NAMES + 1)
    mouths: Numbers = field(np.int8, MAX_NAMES + 1)


class State(Record):
    hands_key: Key
    pile_key: Key
    order_key: Key  # the part of pile_key that is due to the order of the buried cards
    hands: Numbers = field(np.int8, (MAX_PLAYERS, MAX_HAND))  # sorted
    held: Numbers = field(np.int8, MAX_PLAYERS)  # the size of each hand
    limit: Numbers = field(np.int8, MAX_PLAYERS)
    shovelling: Numbers = field(np.int8, MAX_PLAYERS)
    waiting: Numbers = field(np.int32, MAX_PLAYERS)  # backpacks and shovels yet to take hold; see WAITING_BITS
    left: Numbers = field(np.int8, len(Kind))  # by special kind, the cards that may still be placed
    pile: Numbers = field(np.int8, MAX_CARDS)  # the bottom card first
    pile_size: int = field(np.int16)
    buried: int = field(np.int16)  # the cards at the bottom that were exchanged, and whose order has not mattered yet
    placed: int = field(np.int16)
    unburied: bool  # the last move made the order of the buried cards matter
    maps_played: int = field(np.int8)
    turn: Seat = field(np.int8)
    decision: int = field(np.int8)
    alarm: CardNumber = field(np.int8)  # drawn, and yet to be placed
    draw_to: int = field(np.int8)
    exchanging: int = field(np.int8)
    discarders: int = field(np.int8)  # a bit for each player who must still discard, from the one whose turn it is


# `State.waiting` packs the kinds' own numbers, the first lowest.
WAITING_BITS = max(BACKPACK, SHOVEL).bit_length()


@inlined
def is_alarm(kind: int) -> bool:
    return _ALARM_KINDS >> kind & 1 != 0


@inlined
def held_key(seat: Seat, card: CardNumber) -> Key:
    return mix(GAMMA ^ (1 << 20 | seat << 8 | card))


@inlined
def piled_key(height: int, card: CardNumber) -> Key:
    return mix(GAMMA ^ (2 << 20 | height << 8 | card))


@kernel
def give(state: State, seat: Seat, card: CardNumber) -> None:
    index = int(state.held[seat])
    while index and state.hands[seat, index - 1] > card:
        state.hands[seat, index] = state.hands[seat, index - 1]
        index -= 1
    state.hands[seat, index] = card
    state.held[seat] += 1
    state.hands_key = add(state.hands_key, held_key(seat, card))


@kernel
def take(state: State, seat: Seat, card: CardNumber) -> None:
    state.held[seat] -= 1
    for index in range(state.held[seat]):
        if state.hands[seat, index] >= card:
            state.hands[seat, index] = state.hands[seat, index + 1]
    state.hands_key = add(state.hands_key, -held_key(seat, card))


@inlined
def use_up(setting: Setting, state: State, card: CardNumber) -> None:
    """The card is placed or set aside."""
    state.left[setting.kind[card]] -= setting.kind[card] != PLAIN


@inlined
def unbury(state: State) -> None:
    if state.buried:
        state.buried, state.order_key, state.unburied = 0, 0, True


@inlined
def take_top(state: State) -> CardNumber:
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
def hand_shapes(setting: Setting, state: State, seat: Seat) -> ShapeSet:
    shapes = 0
    for index in range(state.held[seat]):
        shapes |= setting.shapes[state.hands[seat, index]]
    return shapes


@kernel
def shapes_left(setting: Setting, state: State) -> ShapeSet:
    """The shapes of all cards that may still be placed."""
    shapes: int = setting.shapes[state.alarm]
    for seat in range(setting.players):
        shapes |= hand_shapes(setting, state, seat)
    for height in range(state.pile_size):
        shapes |= setting.shapes[state.pile[height]]
    return shapes


@inlined
def cards_left(setting: Setting, state: State) -> int:
    count = state.pile_size + (state.alarm != 0)
    for seat in range(setting.players):
        count += state.held[seat]
    return count
