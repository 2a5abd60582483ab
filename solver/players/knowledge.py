"""A view in compiled code, and dealing the unseen cards in a way that agrees with it."""

from dataclasses import replace

import numpy as np

from solver.game.cards import ALARMS, Kind
from solver.game.moves import Discard, Exchange, Move, Place, Remove
from solver.game.unseen import UNKNOWN
from solver.jit.bits import GAMMA, add, mix, shift_right
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, blank, field
from solver.kernel.encoding import Encoded, encode_place
from solver.kernel.integers import CardNumber, MoveCode
from solver.kernel.moves import DISCARD, EXCHANGE, PASS, PLACE, REMOVE, VERB, card_in
from solver.kernel.shapes import MAX_CARDS, PLACEMENT
from solver.kernel.state import ALARM5, CARD_BITS, MAP, MAX_NAMES, Setting, State, give, is_alarm, take
from solver.kernel.table import MAX_LAID, Table, show
from solver.kernel.turns import play
from solver.players.view import Hands, View, face_up

FACE_DOWN = MAX_NAMES  # the number of a card that is not seen; no game has that many distinct cards
_MOST_SWAPS = 1000  # to find a place for one card; a view that agrees with some real game needs a few


class Memory(Record):
    """What the players remember beside the state. It must be told of each move: use `advance`."""

    hidden: bool  # whether each sees only their own hand
    buried: int  # the goal cards that were put under the pile
    names: int  # the highest card number
    unshown: Numbers = field(np.int8, MAX_NAMES + 1)  # by card: the copies that were neither placed nor discarded


class Knowledge(Record):
    state: State  # with FACE_DOWN for each card that is not seen
    memory: Memory
    size: int
    laid: Numbers = field(np.int32, MAX_LAID)
    # The unseen cards fill three kinds of place, in this order: those that an alarm cannot have (in a hand, or
    # exchanged), the rest of the pile, and those that a goal card cannot have (set aside by alarm5).
    alarmless: int
    present: int
    count: int
    unseen: Numbers = field(np.uint8, MAX_CARDS)


class Dice(Record):
    state: int


class EncodedView:
    """A view as compiled code reads it."""

    def __init__(self, view: View) -> None:
        self._position = position = view.position
        players = tuple(player._replace(hand=face_up(player.hand)) for player in position.players)
        self._game = game = Encoded(replace(position, players=players, pile=view.unseen + face_up(position.pile)))
        self.setting, self.knowledge = game.setting, blank(Knowledge)
        numbers = game.numbers
        unseen = [numbers[card] for card in view.unseen]
        pile = [FACE_DOWN if card is UNKNOWN else numbers[card] for card in reversed(position.pile)]
        could_be_held = [numbers[card] for card in set(view.unseen) if card.kind not in ALARMS]
        self.setting["shapes"][FACE_DOWN] = np.bitwise_or.reduce(self.setting["shapes"][could_be_held])

        knowledge = self.knowledge
        knowledge["state"] = game.state[0]
        state, face_down = knowledge["state"], 0
        state["pile"][: len(pile)], state["pile_size"] = pile, len(pile)
        for seat, player in enumerate(position.players):
            if not players[seat].hand:  # it is hidden, or empty
                state["hands"][seat], state["held"][seat] = FACE_DOWN, len(player.hand)
                face_down += len(player.hand)
        knowledge["laid"][: len(game.laid)], knowledge["size"] = game.laid, len(game.laid)
        knowledge["unseen"][: len(unseen)], knowledge["count"] = unseen, len(unseen)
        state["left"][MAP] -= [card.kind for card in view.unseen].count(Kind.MAP)  # short_wins.py asks for known maps
        knowledge["alarmless"] = face_down + pile[: view.exchanged].count(FACE_DOWN)
        knowledge["present"] = face_down + pile.count(FACE_DOWN)

        memory = knowledge["memory"]
        memory["hidden"], memory["names"] = view.hands is Hands.HIDDEN, len(game.numbers)
        memory["buried"] = np.bitwise_or.reduce(self.setting["goal"][pile])
        memory["unshown"] = np.bincount([numbers[card] for card in game.position.cards_left], minlength=MAX_NAMES + 1)

    def decode(self, code: MoveCode) -> Move:
        return self._game.decode_move(int(code), list(self._position.table.cards))

    def encode(self, move: Move) -> MoveCode:
        """The move must be legal."""
        numbers = self._game.numbers
        match move:
            case Place():
                return PLACE | encode_place(move) | numbers[move.card.in_hand] << PLACEMENT.bit_length()
            case Discard():
                return DISCARD | numbers[move.card] << PLACEMENT.bit_length()
            case Exchange():
                return EXCHANGE | sum(numbers[card] << CARD_BITS * index for index, card in enumerate(move.cards))
            case Remove():
                gone = sorted(map(self._position.table.cards.index, self._position.removed_by(move)))
                return REMOVE | int.from_bytes(bytes(gone), "little")
        return PASS


@inlined
def roll(dice: Dice, sides: int) -> int:
    dice.state = add(dice.state, GAMMA)
    return shift_right(mix(dice.state), 32) * sides >> 32


@kernel
def advance(memory: Memory, setting: Setting, table: Table, state: State, move: MoveCode) -> None:
    """Play a move, and remember it."""
    if move & VERB == PLACE or move & VERB == DISCARD:
        memory.unshown[card_in(move)] -= 1
    exchanged = move & ~VERB if move & VERB == EXCHANGE else 0
    while exchanged:
        memory.buried |= setting.goal[exchanged & MAX_NAMES]
        exchanged >>= CARD_BITS
    play(setting, table, state, move)
    if setting.kind[state.alarm] == ALARM5:  # it may shuffle the pile
        memory.buried = 0


@kernel
def imagine(known: Knowledge, world: Knowledge, setting: Setting, table: Table, dice: Dice) -> None:
    """Fill in the unseen cards at random. `world` starts as a copy of `known`, and the table is set up for it."""
    show(table, known.laid, known.size)
    cards, state = world.unseen, world.state
    for last in range(known.count - 1, 0, -1):
        other = roll(dice, last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    for place in range(known.count):
        swaps = 0
        while not _may_lie(known, setting, cards[place], place) and swaps < _MOST_SWAPS:
            other, swaps = roll(dice, known.count), swaps + 1
            if _may_lie(known, setting, cards[place], other):
                cards[place], cards[other] = cards[other], cards[place]
    dealt = 0
    for seat in range(setting.players):
        while state.held[seat] and state.hands[seat, state.held[seat] - 1] == FACE_DOWN:
            take(state, seat, FACE_DOWN)
            give(state, seat, cards[dealt])
            dealt += 1
    for height in range(state.pile_size):
        if state.pile[height] == FACE_DOWN:
            state.pile[height] = cards[dealt]
            dealt += 1


@inlined
def _may_lie(known: Knowledge, setting: Setting, card: CardNumber, place: int) -> bool:
    return place >= known.alarmless if is_alarm(setting.kind[card]) else place < known.present or not setting.goal[card]
