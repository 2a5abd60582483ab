"""The cards on the table, and where another one fits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from solver.game.cards import START_SIDES, Card, Kind
from solver.game.grid import (
    DIRECTION_NAMES,
    DIRECTIONS,
    EAST,
    Cell,
    Direction,
    Mouths,
    cell_name,
    neighbour,
    surroundings,
)
from solver.game.immutable import FrozenDict
from solver.game.moves import Place


@dataclass(frozen=True, slots=True)
class Table:
    """The cards that lie on the table. A table never changes: laying or removing gives a new one."""

    cards: tuple[Place, ...]  # in the order laid, the start card first
    mouths: FrozenDict[Cell, Mouths]  # of each covered cell
    open_cells: FrozenDict[Cell, Mouths]  # each empty cell that a tunnel runs into, with the mouths that it needs
    touched: FrozenDict[Cell, Mouths]  # each cell beside a card, with the edges that touch one

    @staticmethod
    def with_start(exits: int) -> "Table":
        return Table.of([Place(START_SIDES[exits], (0, 0), EAST)])

    @staticmethod
    def of(cards: Iterable[Place]) -> "Table":
        return Table((), FrozenDict(), FrozenDict(), FrozenDict()).lay(*cards)

    @property
    def open_tunnels(self) -> int:
        return sum(needed.bit_count() for needed in self.open_cells.values())

    def holds(self, kind: Kind) -> bool:
        return any(place.card.kind is kind for place in self.cards)

    def card_at(self, cell: Cell) -> Place | None:
        return next((place for place in self.cards if cell in place.cells), None)

    def lay(self, *places: Place) -> "Table":
        """The table with more cards. It is the caller who checks that they fit."""
        mouths, open_cells, touched = self.mouths.copy(), self.open_cells.copy(), self.touched.copy()
        for place in places:
            halves = place.halves
            mouths.update(halves)
            for cell, half in halves:
                open_cells.pop(cell, None)
                for edge, beyond, facing in surroundings(cell):
                    touched[beyond] = touched.get(beyond, 0) | facing
                    if half & edge and beyond not in mouths:
                        open_cells[beyond] = open_cells.get(beyond, 0) | facing
        return Table(self.cards + places, FrozenDict(mouths), FrozenDict(open_cells), FrozenDict(touched))

    def without(self, gone: Iterable[Place]) -> "Table":
        gone = set(gone)
        return Table.of(place for place in self.cards if place not in gone)

    def edges(self, cell: Cell) -> tuple[Mouths, Mouths]:
        """The edges of an empty cell that touch a card, and those of them that meet a mouth."""
        return self.touched.get(cell, 0), self.open_cells.get(cell, 0)

    def placements(self, card: Card) -> list[Place]:
        """Each distinct legal placement of a card."""
        return sorted({Place.of(*pose) for pose in self._fitting(card)})

    def fits(self, card: Card) -> bool:
        return next(self._fitting(card), None) is not None

    def why_not(self, place: Place) -> str | None:
        """Why the placement is illegal, or None if it is legal."""
        if clash := self.clash(place):
            return clash
        if self.open_cells.keys().isdisjoint(place.cells):
            return "none of its mouths meets a mouth on the table"
        return None

    def clash(self, place: Place) -> str | None:
        """How the card overlaps or mismatches those on the table, or None if it does neither."""
        halves = place.halves
        for cell, _ in halves:
            if cell in self.mouths:
                return f"cell {cell_name(cell)} is already covered"
        for cell, half in halves:
            if wrong := (half & self.touched.get(cell, 0)) ^ self.open_cells.get(cell, 0):
                side = next(side for side in DIRECTIONS if wrong >> side & 1)
                ours, theirs = ("mouth", "wall") if half >> side & 1 else ("wall", "mouth")
                return (
                    f"its {ours} on the {DIRECTION_NAMES[side]} edge of {cell_name(cell)} "
                    f"meets a {theirs} at {cell_name(neighbour(cell, side))}"
                )
        return None

    def _fitting(self, card: Card) -> Iterator[tuple[Card, Cell, Direction]]:
        touching, needs = self.touched.get, self.open_cells.get  # `edges`, without a call: replays spend most time here
        for cell, needed in self.open_cells.items():
            for face, direction, far in _poses_that_match(card, touching(cell, 0), needed):
                other = neighbour(cell, direction)
                if other not in self.mouths and far & touching(other, 0) == needs(other, 0):
                    yield face, cell, direction


@cache
def _poses_that_match(card: Card, touching: Mouths, needed: Mouths) -> tuple[tuple[Card, Direction, Mouths], ...]:
    return tuple((face, direction, far) for face, direction, near, far in poses(card) if near & touching == needed)


@cache
def poses(card: Card) -> tuple[tuple[Card, Direction, Mouths, Mouths], ...]:
    """Each way to cover a given cell with the card.

    A pose is the face as written from that cell, the direction of the other half, and the mouths on the two cells.
    """
    faces = dict.fromkeys(way for face in card.faces for way in (face, face.half_turned()))
    lying = (Place(face, (0, 0), direction) for face in faces for direction in DIRECTIONS)
    return tuple((place.card, place.direction, place.halves[0][1], place.halves[1][1]) for place in lying)
