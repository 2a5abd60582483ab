"""The five kinds of move, and their notation."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TypeAlias

from solver.game.cards import Card, parse_card, parse_face, plain_text
from solver.game.errors import NotationError, quote
from solver.game.grid import EAST, LETTERS, NORTH, WEST, Cell, Direction, Mouths, cell_name, neighbour, opposite, turned

LONGEST_MOVE = 400
CELL_DIGITS = 6


@dataclass(frozen=True, slots=True, order=True)
class Place:
    """A card with its first half on `cell` and its second half in `direction` from there.

    Build one with `Place.of`, so that placements which mean the same compare equal.
    """

    card: Card
    cell: Cell
    direction: Direction

    @staticmethod
    def of(card: Card, cell: Cell, direction: Direction) -> "Place":
        other_way = card.half_turned()
        if card != card.upright() or (card == other_way and direction in (NORTH, WEST)):
            return Place(other_way, neighbour(cell, direction), opposite(direction))
        return Place(card, cell, direction)

    @property
    def cells(self) -> tuple[Cell, Cell]:
        return self.cell, neighbour(self.cell, self.direction)

    @property
    def halves(self) -> tuple[tuple[Cell, Mouths], tuple[Cell, Mouths]]:
        """Each covered cell with its mouths, as they point on the table."""
        first, second = _pointing(self.card, self.direction)
        return (self.cell, first), (neighbour(self.cell, self.direction), second)

    def __str__(self) -> str:
        return f"{self.card} {cell_name(self.cell)} {LETTERS[self.direction]}"


@cache
def _pointing(card: Card, direction: Direction) -> tuple[Mouths, Mouths]:
    return turned(card.first, direction - EAST), turned(card.second, direction - EAST)


@dataclass(frozen=True, slots=True)
class Remove:
    """The map's choice: one cell of each card that goes."""

    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return " ".join(["remove", *map(cell_name, self.cells)])


@dataclass(frozen=True, slots=True)
class Discard:
    """One player's choice after `alarm1`."""

    card: Card

    def __str__(self) -> str:
        return f"discard {self.card}"


@dataclass(frozen=True, slots=True)
class Exchange:
    """Cards that go under the pile; the last one ends at the very bottom."""

    cards: tuple[Card, ...]

    def __str__(self) -> str:
        return " ".join(["exchange", *map(str, self.cards)])


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


Move: TypeAlias = Place | Remove | Discard | Exchange | Pass

# As in a list of moves: "3.", "3)", "move 3:", a bullet, or the columns of numbers that `solve` prints; and after it
# a separator, or the marks that `analyse --course` prints.
LIST_OPENING = r"(?:(?:move *)?[0-9]+ *[.):] *|(?:[0-9]+ +){1,3}|[-*\u2022] +)?"
LIST_CLOSING = " ;,.?!"
# What a move brings about, in the list that `solve` prints.
LIST_NOTE = re.compile(r"\((?:draws|player [0-9] draws|the alarm|the map|put the pile)\b[^()]*\)", re.IGNORECASE)
_TIDYING = [
    (re.compile(f"^{LIST_OPENING}|(?<=[,:]) | (?=[,:])|(?<=-) (?=[0-9])"), ""),
    (re.compile("(?<=[a-z])(?: - ?|- )(?=[a-z])"), "-"),
    (re.compile("(?<![a-z0-9])(-?[0-9]+,-?[0-9]+),"), r"\1 "),  # a comma after a cell
    (re.compile(",(?:(?<=[a-z],)|(?<=[a-z][0-9],))"), " "),  # and after a card
]
_CELL = re.compile(f"(-?[0-9]{{1,{CELL_DIGITS}}}),(-?[0-9]{{1,{CELL_DIGITS}}})")


@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move:
    """Read a move, forgiving letter case, stray spaces, typographic dashes, and the marks of a list around it."""
    if len(text) > LONGEST_MOVE:
        raise NotationError(f"{quote(text)} is too long to be a move")
    match _words(text):
        case ["pass"]:
            return Pass()
        case ["discard", card]:
            return Discard(parse_card(card))
        case ["exchange", *cards] if cards:
            return Exchange(tuple(map(parse_card, cards)))
        case ["remove", *cells] if cells:
            return Remove(tuple(_cell(cell, text) for cell in cells))
        case [card, cell, direction] if "-" in card:
            if direction.upper() not in tuple(LETTERS):
                raise NotationError(f"{quote(text)} is not a move: it must end in a direction, N, E, S or W")
            return Place.of(parse_face(card), _cell(cell, text), LETTERS.index(direction.upper()))
    raise NotationError(
        f'{quote(text)} is not a move: write "NW-E 2,0 S", "remove 2,0 0,-1 1,1", "discard W-x", '
        '"exchange N-S W-E" or "pass"'
    )


def _words(text: str) -> list[str]:
    tidy = LIST_NOTE.sub("", plain_text(text)).rstrip(LIST_CLOSING)
    for untidy, replacement in _TIDYING:
        tidy = untidy.sub(replacement, tidy)
    return tidy.split()


def _cell(word: str, text: str) -> Cell:
    match = _CELL.fullmatch(word)
    if not match:
        raise NotationError(f"{quote(text)} is not a move: {quote(word)} is not a cell such as 2,-1")
    return int(match[1]), int(match[2])
