"""An unknown table: which cells are covered, and which edges are tunnels."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, TypeAlias

from solver.engines.cpsat.logic import FALSE, TRUE, Lit, Logic, constant
from solver.game.cards import Card
from solver.game.grid import DIRECTIONS, EAST, SOUTH, Cell, Direction, Mouths, neighbour, opposite
from solver.game.moves import Place
from solver.game.table import Table, poses

Edge: TypeAlias = tuple[Cell, Direction]  # a side of a cell

RIM_EDGES = 6


class Slot(NamedTuple):
    """Two cells that a card may cover: `cell`, and the one to the east or south of it."""

    cell: Cell
    direction: Direction

    @property
    def cells(self) -> tuple[Cell, Cell]:
        return self.cell, neighbour(self.cell, self.direction)

    @property
    def rim(self) -> list[Edge]:
        """The six outer edges, in the order of `Pose.mouths`."""
        cells = self.cells
        return [(cells[half], side) for half, side in _outer_sides(self.direction)]


class Pose(NamedTuple):
    """A way to lie in a slot."""

    face: Card
    direction: Direction
    mouths: tuple[bool, ...]  # for each edge of the slot's rim

    def in_slot(self, slot: Slot) -> Place:
        return Place.of(self.face, slot.cell, self.direction)


@cache
def poses_of(card: Card) -> tuple[Pose, ...]:
    return tuple(
        Pose(face, direction, _along_rim(direction, (near, far)))
        for face, direction, near, far in poses(card)
        if direction in (EAST, SOUTH)
    )


def _along_rim(direction: Direction, halves: tuple[Mouths, Mouths]) -> tuple[bool, ...]:
    return tuple(bool(halves[half] >> side & 1) for half, side in _outer_sides(direction))


@cache
def _outer_sides(direction: Direction) -> list[tuple[int, Direction]]:
    inner = (direction, opposite(direction))
    return [(half, side) for half in (0, 1) for side in DIRECTIONS if side != inner[half]]


def shared(cell: Cell, side: Direction) -> Edge:
    """The one name of an edge, from whichever of its two cells it is seen."""
    return (cell, side) if side in (EAST, SOUTH) else (neighbour(cell, side), opposite(side))


class Grid:
    """Two neighbours share the variable of the edge between them, so their cards always match.

    An edge that no card touches yet has the value that it will get. So one set of edges serves until a map is played.
    """

    def __init__(self, logic: Logic, covered: dict[Cell, Lit], edges: dict[Edge, Lit]) -> None:
        self.logic = logic
        self.covered = covered
        self.edges = edges
        self._open: dict[Cell, Lit] = {}

    @staticmethod
    def of(logic: Logic, table: Table) -> "Grid":
        edges = {
            shared(cell, side): constant(bool(mouths >> side & 1))
            for cell, mouths in table.mouths.items()
            for side in DIRECTIONS
        }
        return Grid(logic, dict.fromkeys(table.mouths, TRUE), edges)

    def is_covered(self, cell: Cell) -> Lit:
        return self.covered.get(cell, FALSE)

    def is_tunnel(self, cell: Cell, side: Direction) -> Lit:
        if (edge := shared(cell, side)) not in self.edges:
            self.edges[edge] = self.logic.new()
        return self.edges[edge]

    def meets(self, cell: Cell, side: Direction, *, mouth: bool) -> Lit:
        """Whether a card beyond this side of the cell turns a mouth to it, or else a wall."""
        if (beyond := self.is_covered(neighbour(cell, side))) == FALSE:
            return FALSE
        tunnel = self.is_tunnel(cell, side)
        return self.logic.all_of(beyond, tunnel if mouth else ~tunnel)

    def is_open(self, cell: Cell) -> Lit:
        if cell not in self._open:
            empty = ~self.is_covered(cell)
            mouths = [self.meets(cell, side, mouth=True) for side in DIRECTIONS if empty != FALSE]
            self._open[cell] = self.logic.all_of(empty, self.logic.any_of(*mouths))
        return self._open[cell]

    def slots_at(self, cells: Iterable[Cell]) -> list[Slot]:
        """The slots that hold one of these cells, and that may be empty."""
        slots = {Slot(*shared(cell, side)) for cell in cells for side in DIRECTIONS}
        return sorted(slot for slot in slots if TRUE not in map(self.is_covered, slot.cells))
