"""Pencilling cards in, always at the tightest cell, until the table closes or an obstacle shows."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple, TypeAlias

from solver.game.grid import Cell
from solver.game.moves import Move, Place
from solver.reasons.effort import Effort
from solver.reasons.obstacles import Cause, Obstacle, at_a_glance
from solver.reasons.remainder import Remainder, Spot, Way, cell_of, spot_of

Order: TypeAlias = Callable[[tuple[Place, ...]], tuple[Move, ...] | None]  # how to play a closed table, if at all


class Refutation(NamedTuple):
    """Why a table cannot be closed: an obstacle, or a cell where every way to cover it is refuted in turn."""

    obstacle: Obstacle | None = None
    cell: Cell | None = None
    ways: tuple[tuple[Way, "Refutation"], ...] = ()
    depth: int = 0  # how many more cards must be pencilled in to see it
    nesting: int = 0  # how often, on the way there, several placements have to be followed
    size: int = 0  # the cells that are tried in all

    @property
    def followed(self) -> list[tuple[Way, "Refutation"]]:
        """The ways that do not fail at a glance."""
        return [(way, refutation) for way, refutation in self.ways if refutation.depth]

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Where to look first."""
        return self.obstacle.cells if self.obstacle else (self.cell,) if self.cell else ()

    def past_forced(self) -> tuple[list[Place], "Refutation"]:
        """The cards that are forced one after another, and why the table cannot be closed once they lie."""
        forced, rest = [], self
        while len(followed := rest.followed) == 1:
            forced.append(followed[0][0].place)
            rest = followed[0][1]
        return forced, rest

    @property
    def placements(self) -> int:
        """How many are looked at in all."""
        return sum(1 + refutation.placements for _, refutation in self.ways)


_OUT_OF_TURN = Refutation(Obstacle(Cause.OUT_OF_TURN), depth=1, size=1)  # seeing it takes more than a glance


class Sketch:
    """A table with some cards pencilled in."""

    def __init__(self, rest: Remainder, order: Order, effort: Effort, laid: tuple[Way, ...] = ()) -> None:
        effort.spend()
        self.rest, self.laid = rest, laid
        self.obstacle = at_a_glance(rest)
        self._order, self._effort = order, effort
        self._tried: dict[Way, Sketch] = {}

    def tries(self, spot: Spot) -> Iterator["Sketch"]:
        """The sketch with one more card, for each way to cover the spot."""
        return map(self._with, self.rest.ways(spot))

    def after(self, place: Place) -> "Sketch | None":
        """The sketch with this card, unless it does not come in time or meets no tunnel here."""
        spots = self.rest.open.intersection(map(spot_of, place.cells))
        ways = self.rest.ways(min(spots)) if spots else ()
        return next((self._with(way) for way in ways if way.card == place.card.in_hand and way.place == place), None)

    def _with(self, way: Way) -> "Sketch":
        if (sketch := self._tried.get(way)) is None:
            sketch = self._tried[way] = Sketch(self.rest.lay(way), self._order, self._effort, (*self.laid, way))
        return sketch

    def tightest(self) -> Spot:
        """The open spot where the fewest ways pass at a glance."""
        rest = self.rest
        spots = sorted(rest.open, key=lambda spot: ((rest.room(spot) & rest.stock.poses).bit_count(), spot))
        tightest, fewest = spots[0], None
        for spot in spots:
            passing = 0
            for sketch in self.tries(spot):
                if (passing := passing + (not sketch.obstacle)) == fewest:
                    break
            else:
                tightest, fewest = spot, passing
                if not passing:
                    break
        return tightest

    @cached_property
    def moves(self) -> tuple[Move, ...] | None:
        """For a closed table, the win that leads to it."""
        return self._order(tuple(way.place for way in self.laid))

    @cached_property
    def refutation(self) -> Refutation | None:
        """None if more cards close the table, and all of them can be played in turn."""
        if self.obstacle:
            return Refutation(self.obstacle)
        if not self.rest.open:
            return _OUT_OF_TURN if self.moves is None else None
        spot, ways = self.tightest(), []
        for sketch in self.tries(spot):
            if not sketch.refutation:
                return None
            ways.append((sketch.laid[-1], sketch.refutation))
        followed = [refutation for _, refutation in ways if refutation.depth]
        return Refutation(
            cell=cell_of(spot),
            ways=tuple(ways),
            depth=1 + max((each.depth for each in followed), default=0),
            nesting=(len(followed) > 1) + max((each.nesting for each in followed), default=0),
            size=1 + sum(each.size for each in followed),
        )
