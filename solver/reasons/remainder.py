"""What is left of a game when the order of play is forgotten: a table, some cards, and how many may be laid.

If a win removes no card, its cards can be laid again in any order, so also in the one that always fills the open cell
of our choice. Hence what a remainder cannot do, no win without a map does.

The reasoner looks at thousands of remainders for one puzzle, so here a cell is one integer, called a spot, and all the
poses in which a card could cover it are the bits of another.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from operator import attrgetter, or_
from typing import NamedTuple, TypeAlias

from solver.game.cards import Card, Kind
from solver.game.grid import DIRECTIONS, Cell, Direction, Mouths, opposite
from solver.game.moves import Place
from solver.game.table import Table, poses

Spot: TypeAlias = int
Poses: TypeAlias = int  # a bit for each direction of the other half, mouths on this half, and mouths on the other
Edges: TypeAlias = int  # of an empty cell: 16 times those that touch a card, plus those that meet a mouth

_COLUMN = 4097  # odd, so that the lowest bit of a spot is its colour on a chessboard
_STEPS = (-1, _COLUMN, 1, -_COLUMN)
_COVERED = -1  # in place of the edges
_POINTING = tuple((1 << 256) - 1 << 256 * direction for direction in DIRECTIONS)


def spot_of(cell: Cell) -> Spot:
    return cell[0] * _COLUMN + cell[1]


def cell_of(spot: Spot) -> Cell:
    x, y = divmod(spot + _COLUMN // 2, _COLUMN)
    return x, y - _COLUMN // 2


class Way(NamedTuple):
    """One way to cover a spot with a card."""

    card: Card  # as it is held
    spot: Spot
    face: Card  # as it is written from that spot
    direction: Direction
    near: Mouths
    far: Mouths

    @property
    def place(self) -> Place:
        return Place.of(self.face, cell_of(self.spot), self.direction)


class Stock:
    """The cards that may still be laid."""

    may_end = True  # whether the game can be won with just the cards laid so far, for all that is known of the turns

    def __init__(self, cards: Iterable[Card], allowed: int, needed: Iterable[Kind] = ()) -> None:
        self.cards = tuple(sorted(cards))
        self.allowed = allowed  # how many of them
        self.needed = tuple(needed)  # what must be among them: the goal cards still to lay, and the map of a plan
        self.poses: Poses = reduce(or_, map(poses_of, self.cards), 0)
        self.mouths = sum(sorted(map(_mouths, self.cards), reverse=True)[:allowed])  # at most
        self.odd = any(face.mouths % 2 for card in self.cards for face in card.faces)
        self.gone = tuple(kind for kind in self.needed if all(card.kind is not kind for card in self.cards))
        self._after: dict[Card, Stock] = {}
        self._fitting: dict[Poses, int] = {}

    def after(self, card: Card) -> "Stock":
        if card not in self._after:
            self._after[card] = self._without(card)
        return self._after[card]

    def wasting(self, count: int, needed: tuple[Kind, ...]) -> "Stock":
        """What stays on the table if a map takes so many of the cards off again."""
        return Stock(self.cards, max(0, self.allowed - count), needed)

    def fitting(self, wanted: Poses) -> int:
        """A bit for each of `cards` that has one of these poses."""
        if wanted not in self._fitting:
            self._fitting[wanted] = sum(1 << n for n, card in enumerate(self.cards) if poses_of(card) & wanted)
        return self._fitting[wanted]

    def named(self, bits: int) -> tuple[Card, ...]:
        return tuple(card for n, card in enumerate(self.cards) if bits >> n & 1)

    def poses_of_kind(self, kind: Kind) -> Poses:
        return reduce(or_, (poses_of(card) for card in self.cards if card.kind is kind), 0)

    def _without(self, card: Card) -> "Stock":
        at = self.cards.index(card)
        return Stock(self.cards[:at] + self.cards[at + 1 :], self.allowed - 1, self._needed_after(card))

    def _needed_after(self, card: Card) -> tuple[Kind, ...]:
        return tuple(kind for kind in self.needed if kind is not card.kind) if self.needed else ()


class Remainder:
    __slots__ = ("_edges", "open", "stock")

    def __init__(self, edges: dict[Spot, Edges], open_spots: set[Spot], stock: Stock) -> None:
        self._edges = edges
        self.open = open_spots
        self.stock = stock

    @staticmethod
    def of(table: Table, stock: Stock) -> "Remainder":
        edges = {spot_of(cell): 16 * touched + table.open_cells.get(cell, 0) for cell, touched in table.touched.items()}
        edges.update(dict.fromkeys(map(spot_of, table.mouths), _COVERED))
        return Remainder(edges, set(map(spot_of, table.open_cells)), stock)

    @property
    def tunnels(self) -> int:
        return sum((self._edges[spot] & 15).bit_count() for spot in self.open)

    def room(self, spot: Spot) -> Poses:
        """The poses that match the table there, whether or not a card has them. There are none in a hole."""
        edges = self._edges.get
        return _matching(
            edges(spot), edges(spot - 1, 0), edges(spot + _COLUMN, 0), edges(spot + 1, 0), edges(spot - _COLUMN, 0)
        )

    def partners(self, spot: Spot, fits: Poses) -> list[Spot]:
        """The open spots that one of these poses covers along with this one."""
        return [
            spot + _STEPS[side] for side in DIRECTIONS if spot + _STEPS[side] in self.open and fits & _POINTING[side]
        ]

    def ways(self, spot: Spot) -> Iterator[Way]:
        """Each distinct placement that covers the spot."""
        room = self.room(spot)
        for card in dict.fromkeys(self.stock.named(self.stock.fitting(room & self.stock.poses))):
            for bit, pose in _numbered_poses(card):
                if room & bit:
                    yield Way(card, spot, *pose)

    def lay(self, way: Way) -> "Remainder":
        edges, open_spots = self._edges.copy(), self.open.copy()
        other = way.spot + _STEPS[way.direction]
        edges[way.spot] = edges[other] = _COVERED
        for spot, mouths in (way.spot, way.near), (other, way.far):
            open_spots.discard(spot)
            for step, facing in _seen_from_outside(mouths):
                if (before := edges.get(spot + step, 0)) != _COVERED:
                    edges[spot + step] = before | facing
                    if facing & 15:
                        open_spots.add(spot + step)
        return Remainder(edges, open_spots, self.stock.after(way.card))


_mouths = cache(attrgetter("mouths"))


@cache
def poses_of(card: Card) -> Poses:
    return sum(bit for bit, _ in _numbered_poses(card))


@cache
def _numbered_poses(card: Card) -> tuple[tuple[Poses, tuple[Card, Direction, Mouths, Mouths]], ...]:
    return tuple((_bit(*pose[1:]), pose) for pose in poses(card))


def _bit(direction: Direction, near: Mouths, far: Mouths) -> Poses:
    return 1 << 256 * direction + 16 * near + far


@lru_cache(maxsize=16384)
def _matching(own: Edges, *around: Edges) -> Poses:
    return sum(_matching_toward(side, own, edges) for side, edges in enumerate(around) if edges != _COVERED)


@cache
def _matching_toward(direction: Direction, own: Edges, other: Edges) -> Poses:
    near, far = ([mouths for mouths in range(16) if mouths & edges >> 4 == edges & 15] for edges in (own, other))
    return sum(_bit(direction, first, second) for first in near for second in far)


@cache
def _seen_from_outside(mouths: Mouths) -> tuple[tuple[int, Edges], ...]:
    """For each neighbour of a half with these mouths: the step to it, and what the half adds to its edges."""
    return tuple((_STEPS[side], 16 + (mouths >> side & 1) << opposite(side)) for side in DIRECTIONS)
