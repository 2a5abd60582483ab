"""Why a remainder cannot be closed: what shows at a glance, and what shows after trying the cards on one cell."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from solver.game.cards import Kind
from solver.game.grid import DIRECTIONS, Cell, neighbour
from solver.game.moves import Exchange
from solver.game.position import Position, Status
from solver.reasons.explanation.remainder import Remainder

MOST_RIVALS = 3  # cells that are seen to compete for the same cards


class Fault(StrEnum):
    """What shows at a glance."""

    HOLE = "hole"  # an open cell with a card on all four sides
    DEAD_CELL = "dead-cell"  # an open cell that none of the cards fits
    GOAL_MISSED = "goal-missed"  # a goal card is not among the cards, or the table is closed without it
    TOO_FEW_CARDS = "too-few-cards"  # more cells and goal cards need a placement of their own than are allowed
    SHARED_CARD = "shared-card"  # some cells need a card each, and fewer cards than that fit any of them


@dataclass(frozen=True)
class Obstacle:
    fault: Fault
    cells: tuple[Cell, ...] = ()
    goals: tuple[Kind, ...] = ()


class OutOfEffortError(Exception):
    """The argument would be too long for a player to follow."""


def obstacle(rest: Remainder) -> Obstacle | None:
    return next(obstacles(rest), None)


def obstacles(rest: Remainder) -> Iterator[Obstacle]:
    """The plainest first. Each is a proof by itself."""
    dead = [cell for cell, places in rest.fillings.items() if not places]
    for cell in dead:
        walled_in = all(neighbour(cell, side) in rest.table.mouths for side in DIRECTIONS)
        yield Obstacle(Fault.HOLE if walled_in else Fault.DEAD_CELL, (cell,))
    at_hand = {card.kind for card in rest.cards} if rest.fillings else set()
    if missed := rest.goals - at_hand:
        yield Obstacle(Fault.GOAL_MISSED, goals=tuple(sorted(missed, reverse=True)))
    apart = cells_apart(rest)
    if len(apart) > rest.allowed:
        yield Obstacle(Fault.TOO_FEW_CARDS, apart)
    # More cards around a cell only take away from what fits it, so these goal cards will never fill one of them.
    elif len(apart) + len(idle := _goals_that_fit_none(rest, apart)) > rest.allowed:
        yield Obstacle(Fault.TOO_FEW_CARDS, apart, idle)
    if not dead and (rivals := _rivals(rest, apart)):
        yield Obstacle(Fault.SHARED_CARD, rivals)


class Trial:
    """Tries every way to go on, to see each run into an obstacle. It gives up after `effort` placements."""

    def __init__(self, effort: int) -> None:
        self._effort = effort
        self.tried = 0  # placements
        self.filled: set[Cell] = set()  # the cells that cards were tried on
        self.faults: set[Fault] = set()  # what the ways ran into

    def fails(self, rest: Remainder, cells: Collection[Cell]) -> bool:
        """True if each way to close the tunnels into these cells, and those that this opens, runs into an obstacle."""
        try:
            return self._fails(rest, set(rest.table.open_cells).difference(cells))
        except OutOfEffortError:
            return False

    def fails_in_play(self, position: Position) -> bool:
        """True if every line, in turns and from the hands, runs into an obstacle before anyone may exchange."""
        try:
            return self._fails_in_play(position)
        except OutOfEffortError:
            return False

    def _fails_in_play(self, position: Position) -> bool:
        for move in position.legal_moves():
            self._spend()
            if isinstance(move, Exchange) or (after := position.play(move)).status is Status.WON:
                return False
            if after.status is Status.PLAYING and not obstacle(Remainder.of(after)) and not self._fails_in_play(after):
                return False
        return True

    def _spend(self) -> None:
        self.tried += 1
        if self.tried > self._effort:
            raise OutOfEffortError

    def _fails(self, rest: Remainder, left_alone: set[Cell]) -> bool:
        choices = [cell for cell in rest.fillings if cell not in left_alone]
        if not choices:
            return False
        self.filled.add(cell := min(choices, key=lambda cell: len(rest.fillings[cell])))
        for place in rest.fillings[cell]:
            self._spend()
            if found := obstacle(after := rest.lay(place)):
                self.faults.add(found.fault)
            elif not self._fails(after, left_alone):
                return False
        return True


def cells_apart(rest: Remainder) -> tuple[Cell, ...]:
    """Many open cells of which no card covers two. The two cells of a card differ in their chessboard colour."""
    paired = {
        cell
        for cell, places in rest.fillings.items()
        if any(all(half in rest.fillings for half in place.cells) for place in places)
    }
    colours = [{cell for cell in paired if sum(cell) % 2 == colour} for colour in (0, 1)]
    return tuple(sorted(rest.fillings.keys() - paired | max(colours, key=len)))


def _goals_that_fit_none(rest: Remainder, cells: Collection[Cell]) -> tuple[Kind, ...]:
    if not rest.goals:
        return ()
    return tuple(sorted(rest.goals - {card.kind for cell in cells for card in rest.cards_for(cell)}, reverse=True))


def _rivals(rest: Remainder, apart: Collection[Cell]) -> tuple[Cell, ...]:
    choosy = {cell: cards for cell in apart if len(cards := rest.cards_for(cell)) < MOST_RIVALS}
    for count in range(2, MOST_RIVALS + 1):
        for cells in combinations(choosy, count):
            if sum(rest.cards[card] for card in set().union(*(choosy[cell] for cell in cells))) < count:
                return cells
    return ()
