"""A position in compiled code, apart from its table: the setting, which never changes, and the state, which does."""

import numpy as np

from solver.game.cards import ALARMS, Kind
from solver.game.position import Decision
from solver.jit.bits import GAMMA, add, mix, multiply
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.integers import CardNumber, Key, Seat, ShapeSet
from solver.kernel.shapes import MAX_CARDS

MAX_PLAYERS = 4
MAX_HAND = 7  # three cards, and one for each backpack
MAX_NAMES = 255  # distinct cards in one game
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
    stops_at_shuffle: bool  # nobody knows how the shuffle of alarm5 falls, so a line ends there; see `State.shuffled`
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
    buried_key: Key  # of the buried cards, in any order
    order_key: Key  # what their order adds to that, to give their part of pile_key
    hands: Numbers = field(np.uint8, (MAX_PLAYERS, MAX_HAND))  # sorted
    held: Numbers = field(np.int8, MAX_PLAYERS)  # the size of each hand
    limit: Numbers = field(np.int8, MAX_PLAYERS)
    shovelling: Numbers = field(np.int8, MAX_PLAYERS)
    waiting: Numbers = field(np.int32, MAX_PLAYERS)  # backpacks and shovels yet to take hold; see WAITING_BITS
    left: Numbers = field(np.int8, len(Kind))  # by special kind, the cards that may still be placed
    pile: Numbers = field(np.uint8, MAX_CARDS)  # the bottom card first
    pile_size: int = field(np.int16)
    buried: int = field(np.int16)  # the cards at the bottom that were exchanged, and whose order has not mattered yet
    placed: int = field(np.int16)
    exchanges: int = field(np.int16)  # made since the position was encoded
    was_stuck: bool  # the last move met a hand or an alarm that fitted nowhere
    unburied: bool  # the last move made the order of the buried cards matter
    shuffled: bool  # alarm5 has shuffled the pile. With `stops_at_shuffle` the decision is then LOST.
    maps_played: int = field(np.int8)
    turn: Seat = field(np.int8)
    decision: int = field(np.int8)
    alarm: CardNumber = field(np.uint8)  # drawn, and yet to be placed
    draw_to: int = field(np.int8)
    exchanging: int = field(np.int8)
    discarders: int = field(np.int8)  # a bit for each player who must still discard, from the one whose turn it is


# `State.waiting` packs the kinds' own numbers, the first lowest.
WAITING_BITS = max(BACKPACK, SHOVEL).bit_length()

# The pile's key is a polynomial in this number, so that putting a card under the pile takes one multiplication.
_POWERS = np.array([pow(GAMMA, height, 1 << 64) for height in range(MAX_CARDS + 1)], np.uint64).view(np.int64)


@inlined
def is_alarm(kind: int) -> bool:
    return _ALARM_KINDS >> kind & 1 != 0


@inlined
def held_key(seat: Seat, card: CardNumber) -> Key:
    return mix(GAMMA ^ (1 << 20 | seat << 8 | card))


@inlined
def piled_key(height: int, card: CardNumber) -> Key:
    return multiply(mix(GAMMA ^ (2 << 20 | card)), _POWERS[height])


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
        state.buried, state.buried_key, state.order_key, state.unburied = 0, 0, 0, True


@inlined
def take_top(state: State) -> CardNumber:
    if state.pile_size == state.buried:
        unbury(state)
    state.pile_size -= 1
    card = int(state.pile[state.pile_size])
    state.pile_key = add(state.pile_key, -piled_key(state.pile_size, card))
    return card


@inlined
def bury(state: State, card: CardNumber) -> None:
    """Put a card under the pile."""
    for height in range(state.pile_size - 1, -1, -1):
        state.pile[height + 1] = state.pile[height]
    state.pile[0] = card
    state.pile_size += 1
    state.buried += 1
    state.pile_key = add(multiply(state.pile_key, GAMMA), piled_key(0, card))
    in_order = add(multiply(add(state.buried_key, state.order_key), GAMMA), piled_key(0, card))
    state.buried_key = add(state.buried_key, piled_key(MAX_CARDS, card))
    state.order_key = add(in_order, -state.buried_key)


@kernel
def rekey_pile(state: State) -> None:
    """Call this after any other change to the pile. No card counts as buried afterwards."""
    unbury(state)
    state.pile_key = 0
    for height in range(state.pile_size):
        state.pile_key = add(state.pile_key, piled_key(height, state.pile[height]))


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


@kernel
def state_key(setting: Setting, state: State) -> Key:
    """A hash of all that the game depends on but the table and the order of the buried cards, which is `order_key`."""
    return add(add(turn_key(setting, state), state.hands_key), add(state.pile_key, -state.order_key))


@inlined
def turn_key(setting: Setting, state: State) -> Key:
    turn = state.turn | state.decision << 2 | state.discarders << 5 | state.exchanging << 9 | state.draw_to << 10
    key = mix(turn | state.alarm << 16 | state.placed << 24)
    for seat in range(setting.players):
        key = mix(key ^ (state.limit[seat] | state.shovelling[seat] << 7 | state.waiting[seat] << 8))
    return key
