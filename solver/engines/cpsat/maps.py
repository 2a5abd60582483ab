"""The map: which cards leave the table, and that the rest stay joined to the start card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from solver.engines.cpsat.bounds import faced_cells
from solver.engines.cpsat.grid import Grid, shared
from solver.engines.cpsat.logic import FALSE, TRUE, Lit, Logic
from solver.engines.cpsat.placement import Placing
from solver.game.grid import DIRECTIONS, Cell
from solver.game.moves import Place
from solver.game.tunnels import MAP_REMOVES


@dataclass(frozen=True)
class Given:
    """A card that lay on the table from the outset, with the same two views of it that a Placing has."""

    covers: Mapping[Cell, Lit]
    faces: Mapping[Cell, Lit]

    @staticmethod
    def of(place: Place) -> "Given":
        return Given(dict.fromkeys(place.cells, TRUE), dict.fromkeys(faced_cells(place), TRUE))


class Maps:
    """Follows each card that has been on the table, in the order laid. The start card is number 0."""

    def __init__(self, logic: Logic, given: Sequence[Place]) -> None:
        self.logic = logic
        self.cards: list[Given | Placing] = [Given.of(place) for place in given]
        self.on_table = [TRUE] * len(given)
        self._joints: dict[tuple[int, int], Lit] = {}

    def lay(self, placing: Placing) -> None:
        self.cards.append(placing)
        self.on_table.append(TRUE)

    def remove(self, before: Grid, when: Lit) -> tuple[Grid, list[Lit]]:
        """The table after a map that is played if `when` holds, and for each card whether that map takes it."""
        if when == FALSE:
            return before, []
        gone = [FALSE, *[self.logic.new() for _ in self.cards[1:]]]
        for taken, present in zip(gone, self.on_table, strict=True):
            self.logic.clause(~taken, present)
            self.logic.clause(~taken, when)
        self.on_table = [self.logic.all_of(present, ~taken) for taken, present in zip(gone, self.on_table, strict=True)]
        self._takes_three_or_all(gone, when)
        self._rest_stays_joined(when)
        return self._cleared(before, gone, when), gone

    def _takes_three_or_all(self, gone: list[Lit], when: Lit) -> None:
        self.logic.count(gone, 0, MAP_REMOVES)
        some_stay = self.logic.all_of(when, self.logic.any_of(*self.on_table[1:]))
        self.logic.count(gone, MAP_REMOVES, MAP_REMOVES, when=some_stay)

    def _rest_stays_joined(self, when: Lit) -> None:
        """Each card that stays leans on one that stays, meets it mouth to mouth, and is nearer to the start card."""
        logic, numbers = self.logic, range(len(self.cards))
        depth = [logic.number(0, len(numbers)) for _ in numbers]
        for child in numbers[1:]:
            leans = []
            for parent in numbers:
                if parent != child and (joint := self._joint(min(child, parent), max(child, parent))) != FALSE:
                    leans.append(lit := logic.new())
                    logic.clause(~lit, joint)
                    logic.clause(~lit, self.on_table[parent])
                    logic.clause(~lit, when)
                    logic.linear([(depth[child], 1), (depth[parent], -1)], 1, len(numbers), when=lit)
            logic.clause(~when, ~self.on_table[child], *leans)

    def _joint(self, earlier: int, later: int) -> Lit:
        """Holds only if a mouth of one card leads into the other. While both lie on the table, it meets a mouth."""
        if (earlier, later) not in self._joints:
            faces, covers = self.cards[earlier].faces, self.cards[later].covers
            meetings = [self.logic.all_of(lit, covers[cell]) for cell, lit in faces.items() if cell in covers]
            self._joints[earlier, later] = self.logic.any_of(*meetings)
        return self._joints[earlier, later]

    def _cleared(self, before: Grid, gone: list[Lit], when: Lit) -> Grid:
        logic, start = self.logic, self.cards[0].covers
        covered = {cell: TRUE if cell in start else logic.new() for cell in before.covered}
        for card, taken, stays in zip(self.cards, gone, self.on_table, strict=True):
            for cell, lit in card.covers.items():
                logic.clause(~taken, ~lit, ~covered[cell])
                logic.clause(~stays, ~lit, covered[cell])
        fixed = {shared(cell, side) for cell in start for side in DIRECTIONS}
        after = Grid(logic, covered, {edge: before.edges[edge] for edge in fixed})
        for cell, lit in covered.items():
            logic.clause(~lit, before.covered[cell])
            logic.clause(when, lit, ~before.covered[cell])
            for side in DIRECTIONS:
                logic.same(after.is_tunnel(cell, side), before.is_tunnel(cell, side), when=lit)
        for edge, lit in before.edges.items():
            logic.same(after.is_tunnel(*edge), lit, when=~when)
        return after
