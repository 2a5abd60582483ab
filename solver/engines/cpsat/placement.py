"""One card is placed: where, which way round, and which cards would have fitted nowhere."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from solver.engines.cpsat.grid import RIM_EDGES, Grid, Slot, poses_of, shared
from solver.engines.cpsat.logic import FALSE, Choice, Lit, equals
from solver.engines.cpsat.runner import Assignment
from solver.game.cards import Card
from solver.game.grid import EAST, SOUTH, Cell, neighbour
from solver.game.moves import Place


class Placing:
    """The placement of `card` on the table `before`, where no cell outside `reach` is open. It gives `after`."""

    def __init__(self, before: Grid, card: Choice[Card], reach: Iterable[Cell]) -> None:
        self.logic = logic = before.logic
        self.before = before
        self.card = card
        self.slot = logic.choose(before.slots_at(cell for cell in reach if before.is_open(cell) != FALSE))
        self.pose = logic.choose(pose for each in card for pose in poses_of(each))
        self.mouths = [
            logic.any_of(*[lit for pose, lit in self.pose.items() if pose.mouths[n]]) for n in range(RIM_EDGES)
        ]
        self._shows_its_card()
        self._matches_its_neighbours()
        self._joins_a_tunnel()
        self.covers = self._covered_cells()
        self.after = self._lies_on_empty_cells()

    def place(self, solution: Assignment) -> Place:
        return solution.value(self.pose).in_slot(solution.value(self.slot))

    def is_(self, place: Place) -> Lit:
        """Whether this is that placement."""
        slot = Slot(*shared(place.cell, place.direction))
        poses = [
            lit for pose, lit in self.pose.items() if pose.direction == slot.direction and pose.in_slot(slot) == place
        ]
        return self.logic.all_of(equals(self.slot, slot), self.logic.any_of(*poses))

    def _shows_its_card(self) -> None:
        for card, lit in self.card.items():
            self.logic.same(lit, self.logic.any_of(*[self.pose[pose] for pose in poses_of(card)]))
        upright = self.logic.where(self.pose, lambda pose: pose.direction == SOUTH)
        for slot, lit in self.slot.items():
            self.logic.clause(~lit, upright if slot.direction == SOUTH else ~upright)

    def _matches_its_neighbours(self) -> None:
        for slot, lit in self.slot.items():
            self.logic.clause(~lit, ~self.before.is_tunnel(*slot))
            for edge, mouth in zip(slot.rim, self.mouths, strict=True):
                self.logic.same(self.before.is_tunnel(*edge), mouth, when=lit)

    def _joins_a_tunnel(self) -> None:
        for slot, lit in self.slot.items():
            self.logic.clause(~lit, *map(self.before.is_open, slot.cells))

    def _covered_cells(self) -> dict[Cell, Lit]:
        slots = defaultdict(list)
        for slot, lit in self.slot.items():
            for cell in slot.cells:
                slots[cell].append(lit)
        return {cell: self.logic.any_of(*lits) for cell, lits in slots.items()}

    def _lies_on_empty_cells(self) -> Grid:
        covered = dict(self.before.covered)
        for cell, lit in self.covers.items():
            self.logic.clause(~lit, ~self.before.is_covered(cell))
            covered[cell] = self.logic.any_of(lit, self.before.is_covered(cell))
        return Grid(self.logic, covered, self.before.edges)

    def meets_one_mouth_only(self) -> None:
        for slot, lit in self.slot.items():
            self.logic.count([self.before.meets(*edge, mouth=True) for edge in slot.rim], 0, 1, when=lit)

    def fits_nowhere(self, card: Card, when: Lit) -> None:
        """In each empty slot at a tunnel's end, and in each pose, one of the card's edges fails to match."""
        for direction in (EAST, SOUTH):
            for mouths in dict.fromkeys(pose.mouths for pose in poses_of(card) if pose.direction == direction):
                for inviting, clashes in self._invitations[direction]:
                    self.logic.clause(~when, ~inviting, *map(tuple.__getitem__, clashes, mouths))

    @cached_property
    def _invitations(self) -> dict[int, list[tuple[Lit, list[tuple[Lit, Lit]]]]]:
        """For each slot, whether it is empty and open, and for each edge whether a wall or a mouth would clash."""
        grid, invitations = self.before, defaultdict(list)
        for slot in self.slot:
            inviting = self.logic.new()
            for near, far in (slot.cells, slot.cells[::-1]):
                self.logic.clause(~grid.is_open(near), grid.is_covered(far), inviting)
            clashes = [(grid.meets(*edge, mouth=True), grid.meets(*edge, mouth=False)) for edge in slot.rim]
            invitations[slot.direction].append((inviting, clashes))
        return invitations

    @cached_property
    def faces(self) -> dict[Cell, Lit]:
        """For each cell, a literal that holds only if a mouth of this card leads into it."""
        beside: dict[Cell, list[tuple[Slot, Lit]]] = defaultdict(list)
        for slot in self.slot:
            for edge, mouth in zip(slot.rim, self.mouths, strict=True):
                beside[neighbour(*edge)].append((slot, mouth))
        faces = {cell: self.logic.new() for cell in beside}
        for cell, lit in faces.items():
            self.logic.clause(~lit, *[self.slot[slot] for slot, _ in beside[cell]])
            for slot, mouth in beside[cell]:
                self.logic.clause(~lit, ~self.slot[slot], mouth)
        return faces
