"""Between the reference rules' objects and the kernel's records."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import fields
from functools import cache, lru_cache
from itertools import chain
from operator import attrgetter

import numpy as np

from solver.game.cards import Card, Kind
from solver.game.errors import BandidaError
from solver.game.grid import EAST, SOUTH, Cell
from solver.game.moves import Discard, Exchange, Move, Pass, Place, Remove
from solver.game.position import Decision, Position, Status
from solver.game.restrictions import Without
from solver.jit.compiler import entry
from solver.jit.records import Numbers, array_of, blank
from solver.kernel import moves as verbs
from solver.kernel import shapes
from solver.kernel.integers import CellIndex, MoveCode, Placement, ShapeSet
from solver.kernel.removals import removes
from solver.kernel.state import (
    CARD_BITS,
    DECISION_NUMBERS,
    KIND_NUMBERS,
    MAX_HAND,
    MAX_NAMES,
    MAX_PLAYERS,
    PLAIN,
    WAITING_BITS,
    WON,
    Setting,
    State,
    give,
    rekey_pile,
)
from solver.kernel.table import MAX_MAPS, Table, show

GOAL_BITS = {Kind.LADDER: shapes.LADDER_GOAL, Kind.BANDIDO: shapes.BANDIDO_GOAL}
_NO_LIMIT = 10_000


class Encoded:
    """A position as the kernel reads it. `state` is an array of one, so that it can be copied into others."""

    def __init__(self, position: Position, without: Without = Without.NOTHING, *, sure: bool = False) -> None:
        """With `sure`, a game that has no seed ends at the shuffle of alarm5. Otherwise it goes on as with seed 0."""
        left = position.cards_left
        self.position, self._kinds = position, Counter(map(attrgetter("kind"), left))
        self.cards = [Card(0, 0), *sorted(set(left))]  # by number
        _check_limits(position, self._kinds)
        self.numbers = {card: number for number, card in enumerate(self.cards) if number}
        self.laid = np.array([encode_place(place) for place in position.table.cards], np.int32)
        self.setting = self._setting(without)
        self.setting["map_shapes"] = self.shapes_of(Kind.MAP)
        self.setting["stops_at_shuffle"] = sure and position.reshuffle_seed is None
        self.state = array_of(State, 1)
        self._fill(self.state[0])

    def shapes_of(self, kind: Kind) -> ShapeSet:
        """Every shape that a card of this kind can show, among those that are left."""
        return int(np.bitwise_or.reduce(self.setting["shapes"][self.setting["kind"] == KIND_NUMBERS[kind]]))

    def table(self) -> Table:
        """A table of its own for one search."""
        table = blank(Table)
        set_table(table, self.laid)
        return table

    def decode(self, line: Iterable[int]) -> tuple[Move, ...]:
        """The kernel's moves, played one after the other from this position."""
        table, moves = list(self.position.table.cards), []
        for code in map(int, line):
            moves.append(move := self.decode_move(code, table))
            if isinstance(move, Place):
                table.append(move)
            elif isinstance(move, Remove):
                table = [place for index, place in enumerate(table) if not removes(code, index)]
        return tuple(moves)

    def decode_move(self, code: MoveCode, table: list[Place]) -> Move:
        match code & verbs.VERB:
            case verbs.PLACE:
                return decode_place(self.cards[verbs.card_in(code)], code)
            case verbs.REMOVE:
                return Remove(tuple(place.cell for index, place in enumerate(table) if removes(code, index)))
            case verbs.DISCARD:
                return Discard(self.cards[verbs.card_in(code)])
            case verbs.EXCHANGE:
                numbers = (code >> CARD_BITS * index & MAX_NAMES for index in range(MAX_HAND))
                return Exchange(tuple(self.cards[number] for number in numbers if number))
        return Pass()

    def _setting(self, without: Without) -> Setting:
        position, setting = self.position, blank(Setting)
        setting["players"] = len(position.players)
        setting["goals"] = sum(GOAL_BITS[kind] for kind in position.mode.goals)
        setting["max_cards"] = min(position.max_cards or _NO_LIMIT, _NO_LIMIT)
        setting["reshuffle_seed"] = ((position.reshuffle_seed or 0) + (1 << 63)) % (1 << 64) - (1 << 63)
        for rule in fields(position.rules):  # one that the kernel does not know raises here
            setting[rule.name] = getattr(position.rules, rule.name)
        setting["without"] = without.value
        columns = zip(*map(_facts, self.cards[1:]), strict=True)
        for name, column in zip(("shapes", "kind", "goal", "mouths"), columns, strict=False):
            setting[name][1 : len(self.cards)] = column
        return setting

    def _fill(self, state: State) -> None:
        position = self.position
        for seat, player in enumerate(position.players):
            state["hands"][seat, : len(player.hand)] = [self.numbers[card] for card in player.hand]
            state["held"][seat] = len(player.hand)
            state["limit"][seat] = player.limit
            state["shovelling"][seat] = player.shovelling
            state["waiting"][seat] = sum(
                KIND_NUMBERS[kind] << WAITING_BITS * index for index, kind in enumerate(player.waiting)
            )
        state["pile"][: len(position.pile)] = [self.numbers[card] for card in reversed(position.pile)]
        # Nothing asks how many plain cards are left, and their number might not fit the field.
        state["left"] = [0 if number == PLAIN else self._kinds[kind] for kind, number in KIND_NUMBERS.items()]
        state["pile_size"] = len(position.pile)
        state["placed"] = position.placed
        state["turn"] = position.turn
        state["decision"] = WON if position.status is Status.WON else DECISION_NUMBERS[position.decision]
        state["alarm"] = self.numbers[position.alarm] if position.alarm else 0
        state["draw_to"] = position.draw_to
        state["exchanging"] = position.exchanging
        state["discarders"] = sum(1 << (seat - position.turn) % len(position.players) for seat in position.discarders)
        set_keys(state)


@lru_cache(maxsize=4096)  # a player encodes the same table again at each move
def encode_place(place: Place) -> Placement:
    card, (x, y) = place.card, min(place.cells)
    face = card if place.direction in (EAST, SOUTH) else card.half_turned()
    vertical = place.cells[0][0] == place.cells[1][0]
    cell = shapes.ORIGIN + y * shapes.ROW + x
    return shapes.placement(cell, vertical, shapes.shape_of(face), GOAL_BITS.get(card.kind, 0))


def decode_place(card: Card, place: Placement) -> Place:
    face = _faces(card)[shapes.shape_in(place)]
    return Place.of(face, decode_cell(shapes.first_cell(place)), SOUTH if shapes.is_vertical(place) else EAST)


def decode_cell(cell: CellIndex) -> Cell:
    return cell % shapes.ROW - shapes.ROW // 2, cell // shapes.ROW - shapes.ROW // 2


@cache
def _facts(card: Card) -> tuple[int, int, int, int]:
    return shapes.shape_set([card]), KIND_NUMBERS[card.kind], GOAL_BITS.get(card.kind, 0), card.mouths


@cache
def _faces(card: Card) -> dict[int, Card]:
    return {shapes.shape_of(way): way for face in card.faces for way in (face, face.half_turned())}


def _check_limits(position: Position, kinds: Counter[Kind]) -> None:
    """The kernel has no bounds checks. A game file is within these limits, but a position built by hand may not be."""
    left = kinds.total()
    backpacks = kinds[Kind.BACKPACK] + sum(player.waiting.count(Kind.BACKPACK) for player in position.players)
    reach = max(map(abs, chain.from_iterable(position.table.mouths))) + 2 * left
    if (
        len(position.players) > MAX_PLAYERS
        or left + len(position.table.cards) - 1 > shapes.MAX_CARDS
        or reach > shapes.ROW // 2 - 4
        or any(max(len(player.hand), player.limit + backpacks) > MAX_HAND for player in position.players)
        or kinds[Kind.MAP] + (position.decision is Decision.MAP) > MAX_MAPS
        or kinds[Kind.SHOVEL] > 4
    ):
        raise BandidaError("this position is beyond the limits of a game file, so it cannot be searched")


@entry(Table, [np.int32])
def set_table(table: Table, laid: Numbers) -> None:
    show(table, laid, len(laid))


@entry(State)
def set_keys(state: State) -> None:
    """Deal each hand to itself again, which sorts it and makes its key."""
    for seat in range(MAX_PLAYERS):
        held, state.held[seat] = state.held[seat], 0
        for index in range(held):
            give(state, seat, int(state.hands[seat, index]))
    rekey_pile(state)
