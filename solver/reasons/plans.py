"""The plans that a player tries, the simplest first: plain play, the map, getting stuck on purpose."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import combinations
from typing import NamedTuple

from solver.game.cards import Card, Kind
from solver.game.moves import Exchange, Move, Place, Remove
from solver.game.position import Decision, Position
from solver.game.table import Table
from solver.game.tunnels import MAP_REMOVES, joints
from solver.reasons.effort import Effort
from solver.reasons.in_time import TimedStock, depth_in_reach, timed_stock
from solver.reasons.obstacles import gaps, missing_goals
from solver.reasons.order import Cleared, Target, order_of_play
from solver.reasons.remainder import Remainder, Stock
from solver.reasons.supply import supply
from solver.reasons.what_if import Sketch

TABLE_EFFORT, USUAL_TABLE = 4, 16  # laying out a table of so many cards takes as long as looking at four placements


class Plan(NamedTuple):
    """The wins with at most so many exchanges, in which one map takes cards off the table, or none does."""

    exchanges: int = 0
    map: bool = False

    @staticmethod
    def of(win: Sequence[Move]) -> "Plan":
        return Plan(sum(isinstance(move, Exchange) for move in win), any(isinstance(move, Remove) for move in win))


PLANS = (Plan(), Plan(map=True), Plan(1), Plan(2), Plan(1, map=True))


def cleared_by(position: Position, win: Sequence[Move]) -> Cleared:
    if not Plan.of(win).map:
        return None
    final = reduce(Position.play, win, position).table.cards
    return tuple(place for place in position.table.cards if place not in final)


class Attempt:
    """A position, looked at under one plan."""

    def __init__(self, position: Position, plan: Plan, effort: Effort) -> None:
        self.position, self.plan, self._effort = position, plan, effort
        self._map_is_laid = position.decision is Decision.MAP
        self._held = len(position.cards_left) - len(position.pile)

    @cached_property
    def stock(self) -> Stock:
        """The cards that come in time. A map that is still to be laid is among those needed."""
        position, left = self.position, supply(self.position)
        needed = (*missing_goals(position), *[Kind.MAP] * (self.plan.map and not self._map_is_laid))
        if not self.plan.exchanges and (timed := timed_stock(position, left.placements, needed)):
            return timed
        near = position.cards_left[: self._held + depth_in_reach(position, left.placements, self.plan.exchanges)]
        return Stock((Counter(near) & Counter(left.cards)).elements(), left.placements, needed)

    @property
    def top_of_pile(self) -> tuple[Card, ...]:
        """Down to the last card that comes in time."""
        if isinstance(self.stock, TimedStock):
            return self.position.pile[: max(0, self.stock.last_card - self._held)]
        return self.position.pile[: depth_in_reach(self.position, self.stock.allowed, self.plan.exchanges)]

    @property
    def possible(self) -> bool:
        if not self.plan.map:
            return not self._map_is_laid
        return self._map_is_laid or (Kind.MAP not in self.stock.gone and self.stock.allowed > 1)

    def sketch(self, removed: Cleared = None) -> Sketch:
        """The table to reason about: as it lies, or without the cards that the map takes from it."""
        table, stock = self.position.table, self.stock
        if removed is not None:
            self._effort.spend(TABLE_EFFORT * max(1, len(table.cards) // USUAL_TABLE))
            table, stock = table.without(removed), self._after_map(removed)

        def order(places: tuple[Place, ...]) -> tuple[Move, ...] | None:
            return order_of_play(self.position, Target(places, self.plan.exchanges, removed), self._effort)

        return Sketch(Remainder.of(table, stock), order, self._effort)

    def removals(self) -> Iterator[tuple[Place, ...]]:
        """Each set of the cards now on the table that the map might take, along with some still to be laid."""
        table = self.position.table
        dead = [gap.cell for gap in gaps(table, set(self.stock.cards)) if not gap.fits]
        # What fits a cell depends only on the cells within two steps, so one card that near must go.
        near = [
            {n for n, place in enumerate(table.cards) if any(abs(a - x) + abs(b - y) <= 2 for a, b in place.cells)}
            for x, y in dead
        ]
        pieces = _Pieces(table)
        most = min(MAP_REMOVES, len(table.cards) - 1)
        for size in range(most, most - 1 if self._map_is_laid else -1, -1):
            for numbers in combinations(range(1, len(table.cards)), size):
                if not any(cards.isdisjoint(numbers) for cards in near):
                    self._effort.spend()
                    if pieces.may_be_joined(numbers, by_new_cards=not self._map_is_laid):
                        yield tuple(table.cards[number] for number in numbers)

    def _after_map(self, removed: tuple[Place, ...]) -> Stock:
        """The map takes three cards, so the rest are new ones, perhaps itself. A goal card that goes is lost."""
        wasted = 0 if self._map_is_laid else MAP_REMOVES - len(removed)
        if len(removed) == len(self.position.table.cards) - 1:  # it may find fewer than three
            wasted = min(wasted, 1)
        lost = [place.card.kind for place in removed if place.card.kind in self.position.mode.goals]
        kept = self.position.table.without(removed) if lost else None
        needed = [kind for kind in self.stock.needed if not (wasted and kind is Kind.MAP)]
        return self.stock.wasting(wasted, (*needed, *(kind for kind in lost if kept and not kept.holds(kind))))


class _Pieces:
    """What a table falls into when cards are taken off. Cards are known by their numbers in `Table.cards`."""

    def __init__(self, table: Table) -> None:
        self._joined: list[set[int]] = [set() for _ in table.cards]
        for first, second in joints(table):
            self._joined[first].add(second)
            self._joined[second].add(first)
        meetings = [number for joint in joints(table) for number in joint]
        self._open = {n for n, place in enumerate(table.cards) if place.card.mouths > meetings.count(n)}

    def may_be_joined(self, gone: tuple[int, ...], *, by_new_cards: bool) -> bool:
        """The map must leave one piece. Cards laid before it can link pieces, but only those with an open tunnel."""
        left, pieces = set(range(len(self._joined))).difference(gone), []
        while left:
            piece = [left.pop()]
            for number in piece:
                piece += self._joined[number] & left
                left -= self._joined[number]
            pieces.append(piece)
        return len(pieces) == 1 or (by_new_cards and not any(map(self._open.isdisjoint, pieces)))
