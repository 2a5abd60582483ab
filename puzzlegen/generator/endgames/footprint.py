"""Where the cards of a closed table lie, before their tunnels are drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from puzzlegen.generator.dice import Dice
from solver.game.cards import BANDIDO_FACES
from solver.game.grid import DIRECTIONS, Cell, neighbour
from solver.game.moves import Place
from solver.game.table import Table

Outline: TypeAlias = tuple[Cell, Cell]  # the two cells of a card, the western or northern one first

WIDEST = 8  # cells each way, so that a cell is about 40 px on a phone
BANDIDO_SPOTS = range(-3, 4)  # each coordinate of Bandido's card
HUGGING = 3  # each edge that an outline shares with the others makes it this many times as likely


@dataclass(frozen=True)
class Footprint:
    fixed: tuple[Place, ...]  # the start card, and Bandido's: they need a neighbour at each of their many mouths
    outlines: tuple[Outline, ...]  # of all the other cards


def grow_footprint(dice: Dice, start: int, cards: int, *, bandido: bool) -> Footprint | None:
    """A compact patch of so many cards around the start card, or None if this try ran out of room."""
    table = Table.with_start(start)
    if bandido:
        cell = (dice.choice(BANDIDO_SPOTS), dice.choice(BANDIDO_SPOTS))
        place = Place.of(dice.choice(BANDIDO_FACES), cell, dice.choice(DIRECTIONS))
        if table.clash(place):
            return None
        table = table.lay(place)
    covered = dict.fromkeys(table.mouths)
    outlines: list[Outline] = []
    for _ in range(cards - bandido):
        due = [cell for cell in table.open_cells if cell not in covered]
        rim = due[:1] or [neighbour(cell, side) for cell in covered for side in DIRECTIONS]
        free = list(dict.fromkeys(_free_outlines(rim, covered)))
        if not free:
            return None
        outlines.append(dice.weighted(free, [HUGGING ** _touching(outline, covered) for outline in free]))
        covered |= dict.fromkeys(outlines[-1])
    return Footprint(table.cards, tuple(outlines)) if table.open_cells.keys() <= covered.keys() else None


def _free_outlines(rim: list[Cell], covered: dict[Cell, None]) -> Iterator[Outline]:
    xs, ys = (range(max(axis) - WIDEST + 1, min(axis) + WIDEST) for axis in zip(*covered, strict=True))
    for cell in dict.fromkeys(rim):
        if cell not in covered and cell[0] in xs and cell[1] in ys:
            for side in DIRECTIONS:
                if (other := neighbour(cell, side)) not in covered and other[0] in xs and other[1] in ys:
                    yield min(cell, other), max(cell, other)


def _touching(outline: Outline, covered: dict[Cell, None]) -> int:
    return sum(neighbour(cell, side) in covered for cell in outline for side in DIRECTIONS)
