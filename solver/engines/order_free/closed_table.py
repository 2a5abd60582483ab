"""The closed table of a win as a linear program, which forgets the order of play, the turns and the hands.

A column is a way for a new card to lie, at the cost of one card, or the removal of a card from the table. Every win
gives a choice of columns that meets all rows and costs no more than the cards that it places: choose the new cards
of its last table, and the removal of the cards that are gone from it. Each kind of row says why it then holds. Beyond
the window nothing is asked, so a tunnel that leaves it counts as closed.
"""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from solver.engines.order_free.linear import NO_ROW, Ints, Program
from solver.engines.order_free.window import FAR, Window
from solver.game.cards import GOAL_KINDS, Card, Kind
from solver.game.grid import DIRECTIONS, EAST, SOUTH, Cell, opposite
from solver.game.moves import Place
from solver.game.position import Decision, Position
from solver.game.tunnels import MAP_REMOVES


class ClosedTable:
    """The program for one position. `cards` are those that may be laid, and `reach` is the window's."""

    def __init__(self, position: Position, cards: Iterable[Card], reach: int) -> None:
        self._position = position
        self._stock = Counter(map(_without_effect, cards))
        loose = self._loose_cards()
        self.window = Window(position.table, loose, reach)
        self.program = Program()
        self._cell_row = self._no_overlap()
        self._edge_row = self._mouth_meets_mouth()
        self._removal_row = self._three_for_each_map(loose)

        ways = {card: self.window.ways_to_lie(card) for card in self._stock}
        columns = {card: self.program.columns(way.shape[1], cost=1) for card, way in ways.items()}
        halves = [np.zeros((4, 0), np.int64)]
        for card, (cell, mouths, other, other_mouths) in ways.items():
            halves += [
                np.array([columns[card], cell, mouths, other]),
                np.array([columns[card], other, other_mouths, cell]),
            ]
        self.halves: Ints = np.concatenate(halves, axis=1)  # four lines: column, cell, mouths, the card's other cell
        self._cover(self.halves[0], self.halves[1], self.halves[2], sign=1)

        goal_rows = {kind: self.program.rows(1) for kind in position.mode.goals if not position.table.holds(kind)}
        for card, count in self._stock.items():
            stock_row, used = self.program.rows(-count), columns[card]
            if card.kind is Kind.MAP or card.kind in goal_rows:
                used = self._joined(used, ways[card], count)
            if card.kind in goal_rows:
                self.program.add(goal_rows[card.kind], used)
            if card.kind is Kind.MAP:
                used = self._maps_remove(used, count)
            self.program.add(stock_row, used, -1)

    def rows_at(self, cell: Cell) -> Ints:
        """The rows that ask for an open cell's tunnels to be closed."""
        rows: Ints = self._edge_row[:, self.window.indices([cell])[0]]
        return np.extract(rows != NO_ROW, rows)

    def _loose_cards(self) -> list[Place]:
        """The cards that may be gone from the last table. A goal card with no spare must stay."""
        position = self._position
        if position.decision is not Decision.MAP and not any(card.kind is Kind.MAP for card in self._stock):
            return []
        kinds = Counter(card.kind for card in (*self._stock, *(place.card for place in position.table.cards)))
        must_stay = {kind for kind in position.mode.goals if kinds[kind] == 1}
        return [place for place in position.table.cards[1:] if place.card.kind not in must_stay]

    def _no_overlap(self) -> Ints:
        """At most one card lies on a cell."""
        window = self.window
        rows = np.full(window.size, NO_ROW)
        rows[window.near] = self.program.rows(window.covered[window.near] - 1)
        return rows

    def _mouth_meets_mouth(self) -> Ints:
        """On a closed table an edge has a mouth on both sides or on neither. Mouths to the east and south count +1."""
        window = self.window
        rows = np.full((len(DIRECTIONS), window.size), NO_ROW)
        seen = window.near | window.fixed
        for side in (EAST, SOUTH):
            here = np.flatnonzero(seen)
            there = here + window.steps[side]
            asked = seen[there] & (window.near[here] | window.near[there])
            here, there = here[asked], there[asked]
            needs = (window.mouths[there] >> opposite(side) & 1) - (window.mouths[here] >> side & 1)
            rows[side, here] = rows[opposite(side), there] = self.program.rows(needs, exact=True)
        return rows

    def _cover(self, columns: ArrayLike, cells: Ints, mouths: Ints, sign: int) -> None:
        """Enter halves of cards that come to the table (+1) or leave it (-1)."""
        self.program.add(self._cell_row[cells], columns, -sign)
        for side in DIRECTIONS:
            factor = sign if side in (EAST, SOUTH) else -sign
            self.program.add(self._edge_row[side, cells], columns, factor * (mouths >> side & 1))

    def _three_for_each_map(self, loose: list[Place]) -> Ints:
        """No more cards are gone than the maps remove. Which ones is left free, joined to the rest or not."""
        row = self.program.rows(-MAP_REMOVES if self._position.decision is Decision.MAP else 0)
        removals = self.program.columns(len(loose), cost=0)
        cells = self.window.indices(cell for place in loose for cell in place.cells)
        self._cover(np.repeat(removals, 2), cells, self.window.mouths[cells], sign=-1)
        self.program.add(row, removals, -1)
        return row

    def _maps_remove(self, staying: Ints, count: int) -> Ints:
        """A map that is gone from the last table was one of the cards removed, so it leaves one removal less."""
        gone = self.program.columns(1, cost=1, most=count)
        self.program.add(self._removal_row, staying, MAP_REMOVES)
        self.program.add(self._removal_row, gone, MAP_REMOVES - 1)
        return np.append(staying, gone)

    def _joined(self, columns: Ints, ways: Ints, count: int) -> Ints:
        """The columns of a card that is worth having anywhere on the table, with one more for beyond the window.

        A tunnel joins it to the start card. From the last fixed card on, that tunnel starts at distance 0 or 1 and
        gains at most 1 a step. So if the card lies beyond some distance, a new card leads outward from that distance.
        """
        window = self.window
        columns = np.append(columns, self.program.columns(1, cost=1, most=count))
        distances = np.append(np.minimum(window.distance[ways[0]], window.distance[ways[2]]), FAR)
        leaders, cells = self.halves[:2, window.leads_outward(*self.halves[1:])]
        for ring in range(1, window.reach + 1):
            row = self.program.rows(0)
            self.program.add(row, np.unique(leaders[window.distance[cells] == ring]), count)
            self.program.add(row, columns[distances > ring], -1)
        return columns


def _without_effect(card: Card) -> Card:
    """Cards that differ only in an effect that the program forgets share their columns."""
    return card if card.kind is Kind.MAP or card.kind in GOAL_KINDS else card._replace(kind=Kind.PLAIN).upright()
