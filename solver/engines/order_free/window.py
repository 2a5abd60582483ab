"""The cells around a table that an order-free proof looks at, as flat arrays."""

from collections.abc import Collection, Iterable

import numpy as np

from solver.engines.order_free.linear import Flags, Ints
from solver.game.cards import Card
from solver.game.grid import EAST, SOUTH, Cell, opposite
from solver.game.moves import Place
from solver.game.table import Table, poses

FAR = 1000
BORDER = 3  # beyond the reach: a card's other half, its neighbour, and one to spare


class Window:
    """`loose` are the cards that a map may still remove. The cells of all other cards are `fixed`.

    A cell's `distance` is 0 under a loose card, 1 where a tunnel is open, and grows by one with each step over cells
    that are not fixed. Cells within `reach` are `near`; all others, and the fixed ones, are FAR.
    """

    def __init__(self, table: Table, loose: Collection[Place], reach: int) -> None:
        self.reach = reach
        cells = np.array(list(table.mouths))
        self._corner = cells.min(axis=0) - reach - BORDER
        self._width, height = (cells.max(axis=0) + reach + BORDER + 1 - self._corner).tolist()
        self.size: int = self._width * height
        self.steps: tuple[int, ...] = (-self._width, 1, self._width, -1)  # by direction

        self.mouths: Ints = np.zeros(self.size, np.int64)
        self.mouths[self.indices(table.mouths)] = list(table.mouths.values())
        self.covered: Flags = np.zeros(self.size, np.bool_)
        self.covered[self.indices(table.mouths)] = True
        under_loose = self.indices(cell for place in loose for cell in place.cells)
        self.fixed = self.covered.copy()
        self.fixed[under_loose] = False

        self.distance: Ints = np.full(self.size, FAR)
        self.distance[under_loose] = 0
        self.distance[self.indices(table.open_cells)] = 1
        for distance in range(reach):
            beyond = np.add.outer(np.flatnonzero(self.distance == distance), self.steps).ravel()
            self.distance[beyond[(self.distance[beyond] == FAR) & ~self.fixed[beyond]]] = distance + 1
        self.near: Flags = self.distance < FAR

    def indices(self, cells: Iterable[Cell]) -> Ints:
        offsets: Ints = np.array(list(cells), np.int64).reshape(-1, 2) - self._corner
        return np.asarray(offsets[:, 0] + offsets[:, 1] * self._width, np.int64)

    def ways_to_lie(self, card: Card) -> Ints:
        """Each way that the card covers a near cell and matches the fixed cards, joined to them or not.

        Four lines: one cell, its mouths, the other cell, its mouths.
        """
        ways = []
        for _, side, first, second in poses(card):
            if side in (EAST, SOUTH):
                cells = np.flatnonzero(self.near | np.roll(self.near, -self.steps[side]))
                ways.append(np.array(np.broadcast_arrays(cells, first, cells + self.steps[side], second)))
        way = np.concatenate(ways, axis=1)
        return way[:, self._matches(way[0], way[1]) & self._matches(way[2], way[3])]

    def leads_outward(self, cells: Ints, mouths: Ints, others: Ints) -> Flags:
        """Whether a tunnel runs from each of these halves to a more distant cell, in the card or through a mouth."""
        outward = self.distance[others] > self.distance[cells]
        for side, step in enumerate(self.steps):
            farther = (self.distance[cells + step] > self.distance[cells]) & ~self.fixed[cells + step]
            outward |= farther & (mouths >> side & 1 == 1)
        return outward

    def _matches(self, cells: Ints, mouths: Ints) -> Flags:
        matches = ~self.fixed[cells]
        for side, step in enumerate(self.steps):
            matches &= ~self.fixed[cells + step] | (
                self.mouths[cells + step] >> opposite(side) & 1 == mouths >> side & 1
            )
        return matches
