"""Between a position and the rescue's compiled table."""

from collections.abc import Iterable
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from solver.game.cards import Card, Kind
from solver.game.grid import DIRECTIONS, EAST, SOUTH, WEST, Cell, opposite, turned
from solver.game.moves import Place
from solver.game.position import Position
from solver.game.table import poses
from solver.kernel.interface import blank
from solver.review.rescue.board import (
    EDGE_CODES,
    ORIGIN,
    PATTERNS,
    SORT_SHIFT,
    SQUARE_SHIFT,
    STEPS,
    UPRIGHT_BIT,
    WIDTH,
    Board,
    sort_of,
)

_HALVES = [[mouths for mouths in range(16) if not mouths >> inner & 1] for inner in (EAST, WEST)]
_PATTERNS = [Card(first, second) for first, second in product(*_HALVES)]


class Encoding:
    """Numbers the sorts of one game. `final` holds the pieces of its table, without the start card."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._goals = position.mode.goals
        cards = (*(place.card for place in position.table.cards[1:]), *position.cards_left)
        self._sorts = sorted(set(map(self._sort, cards)))
        self.final = [self._piece(place) for place in position.table.cards[1:]]

    def board(self) -> Board:
        """A fresh board that holds the final table."""
        board, table = blank(Board), self._position.table
        board["suits_near"], board["suits_far"], board["as_piece"] = _geometry()
        board["start"], board["goals"] = self._piece(table.cards[0], sort=0), len(self._goals)
        for number, sort in enumerate(self._sorts):
            patterns = {_PATTERNS.index(Card(face.first, face.second)) for face, *_ in poses(sort)}
            board["patterns"][number] = _as_bits(patterns)
            board["goal"][number] = 1 + self._goals.index(sort.kind) if sort.kind in self._goals else 0
        for card in self._position.cards_left:
            board["stock"][self._sorts.index(self._sort(card))] += 1
        board["in_stock"], board["spare"] = _as_bits(np.flatnonzero(board["stock"]).tolist()), board["stock"].sum()
        for number, goal in enumerate(self._goals, 1):
            board["goal_cards"][number] = sum(place.card.kind is goal for place in table.cards)
        for place, piece in zip(table.cards, [board["start"], *self.final], strict=True):
            for cell, mouths in place.halves:
                board["home"][_square(cell)] = board["piece_on"][_square(cell)] = piece
                for side in DIRECTIONS:
                    board["edges"][_square(cell) + STEPS[side]] |= (16 | mouths >> side & 1) << opposite(side)
        return board

    def moves(self, kept: Iterable[int], laid: Iterable[int]) -> tuple[tuple[Place, ...], tuple[Place, ...]]:
        """The cards to take back, and those to lay. A card that is left is used before one that was taken back."""
        kept = set(kept)
        placed = zip(self._position.table.cards[1:], self.final, strict=True)
        take_back = tuple(place for place, piece in placed if piece not in kept)
        spare = [*self._position.cards_left, *(place.card.in_hand for place in take_back)]
        lay = []
        for piece in laid:
            sort = self._sorts[sort_of(piece)]
            card = next(card for card in spare if self._sort(card) == sort)
            spare.remove(card)
            lay.append(_place(piece, card.kind))
        return take_back, tuple(lay)

    def _sort(self, card: Card) -> Card:
        """Bandido's card has two sides, so it is a sort of its own even where it is no goal."""
        special = card.kind in self._goals or len(card.faces) > 1
        return card.in_hand if special else card._replace(kind=Kind.PLAIN).upright()

    def _piece(self, place: Place, sort: int | None = None) -> int:
        number = self._sorts.index(self._sort(place.card)) if sort is None else sort
        return _lying(place) + (ORIGIN << SQUARE_SHIFT) + (number << SORT_SHIFT)


def _square(cell: Cell) -> int:
    return ORIGIN + cell[0] + cell[1] * WIDTH


def _lying(place: Place) -> int:
    """The place as a piece of sort 0, on a grid whose square 0 is cell 0,0."""
    (cell, mouths), (other, other_mouths) = sorted(place.halves)
    upright = cell[0] == other[0]
    return (_square(cell) - ORIGIN << SQUARE_SHIFT) + (upright << UPRIGHT_BIT) + (other_mouths << 4) + mouths


def _place(piece: int, kind: Kind) -> Place:
    y, x = divmod(piece >> SQUARE_SHIFT, WIDTH)
    direction = SOUTH if piece >> UPRIGHT_BIT & 1 else EAST
    card = Card(turned(piece & 15, EAST - direction), turned(piece >> 4 & 15, EAST - direction), kind)
    return Place.of(card, (x - WIDTH // 2, y - WIDTH // 2), direction)


def _as_bits(numbers: Iterable[int]) -> np.int64:
    return np.uint64(sum(1 << number for number in numbers)).astype(np.int64)


@cache
def _geometry() -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """The board's `suits_near`, `suits_far` and `as_piece`."""
    places = [[Place(pattern, (0, 0), side) for pattern in _PATTERNS] for side in DIRECTIONS]
    mouths = np.array([[[half for _, half in place.halves] for place in row] for row in places])
    touching, needed = np.divmod(np.arange(EDGE_CODES)[:, np.newaxis], 16)
    near, far = (
        ((mouths[:, np.newaxis, :, half] & touching == needed).astype(np.int64) << np.arange(PATTERNS)).sum(axis=2)
        for half in range(2)
    )
    return near, far, np.array([list(map(_lying, row)) for row in places])
