"""Prove a loss by what the remaining cards can close at best, in any order."""

import numpy as np

from solver.engines.budget import Budget
from solver.engines.order_free.closed_table import ClosedTable
from solver.engines.order_free.linear import PENALTY, SCALE, Bound, Flags, Floats, Relaxation
from solver.engines.result import Result, Verdict
from solver.game.grid import cell_name
from solver.game.position import Position
from solver.reasons.supply import Supply, supply

ENGINE = "order-free"
REACH = 6  # a wider window proves little more, and takes longer
NOTHING = 1e-6  # a smaller share of a column is a rounding error
NEARNESS = 3  # in choosing a cell to split on, its weight falls as 1 / (NEARNESS + its distance)
MOST_CULPRITS = 4
CULPRIT_PRICE = PENALTY * SCALE // 10  # a tunnel's dual values come near PENALTY only if it cannot be closed at all


class OrderFreeProof:
    """An attempt to show that a position in play cannot be won. Each call of `go_on` continues where the last ended.

    The linear program of `ClosedTable` gives a lower bound on the cards that a win needs. Where that is too low, the
    columns that cover one cell are split in two sets. At most one card covers the cell, so every win does without one
    of the sets, and it is enough to refute both cases.
    """

    def __init__(self, position: Position, reach: int = REACH, cards: Supply | None = None) -> None:
        """With `cards`, it shows only that those cannot win. It holds for every order of the pile that gives these."""
        self._position = position
        self._supply = cards or supply(position)
        self._closed_table = ClosedTable(position, self._supply.cards, min(reach, max(1, 2 * self._supply.placements)))
        self._closed_table.program.columns(1, cost=0)  # the solver wants at least one
        self._relaxation = Relaxation(self._closed_table.program)
        self._cases = [self._relaxation.open]
        self._first: Bound | None = None
        self.hopeless = False  # no proof will come: as far as the program can see, the cards close the table

    def go_on(self, budget: Budget, most_cases: int | None = None) -> Result | None:
        """The proof, or None if there is none yet."""
        tried = 0
        while self._cases and not self.hopeless and tried != most_cases:
            self._relaxation.restrict(self._cases[-1])
            if not (solved := self._relaxation.solve(budget)):
                self.hopeless = not budget.over
                return None
            (bound, choice), tried = solved, tried + 1
            self._first = self._first or bound
            if bound.at_least <= self._supply.placements:
                if not (halves := self._split(choice)):
                    self.hopeless = True
                    return None
                left = self._cases[-1] & ~bound.too_dear(self._supply.placements)
                self._cases[-1:] = [left & ~half for half in halves]
            else:
                self._cases.pop()
        return self._result(self._first) if self._first and not self._cases else None

    @property
    def slack(self) -> float:
        """By how many cards the first bound fell short. Beyond a few, no proof is to be expected."""
        return self._supply.placements - (self._first.floor / SCALE if self._first else 0)

    def _split(self, choice: Floats) -> tuple[Flags, Flags] | None:
        """The two sets of columns on one cell between which the fractional choice is most undecided."""
        window = self._closed_table.window
        columns, cells, mouths, others = self._closed_table.halves
        chosen = np.flatnonzero(choice[columns] > NOTHING)
        shares = choice[columns[chosen]]
        covered = np.bincount(cells[chosen], shares, window.size)
        weight = covered**2 / (NEARNESS + window.distance)  # near the table, and surely covered
        best, split = NOTHING, None
        for side, step in enumerate(window.steps):
            has_mouth, lies_along = mouths >> side & 1 == 1, others - cells == step
            for trait in (has_mouth, lies_along, has_mouth | lies_along):
                with_trait = np.bincount(cells[chosen], shares * trait[chosen], window.size)
                doubt = np.minimum(with_trait, covered - with_trait) * weight
                if doubt.max() > best:
                    best, split = doubt.max(), (cells == doubt.argmax(), trait)
        if split is None:
            return None
        on_cell, trait = split
        every = np.arange(len(choice))
        return np.isin(every, columns[on_cell & ~trait]), np.isin(every, columns[on_cell & trait])

    def _result(self, bound: Bound) -> Result:
        position, most = self._position, self._supply.placements
        prices = {cell: int(bound.shares[self._closed_table.rows_at(cell)].sum()) for cell in position.table.open_cells}
        culprits = tuple(sorted(cell for cell, price in prices.items() if price > CULPRIT_PRICE))
        goals = [kind for kind in position.mode.goals if not position.table.holds(kind)]
        task = "close every tunnel" + (f" and place the {' and the '.join(goals)} card" if goals else "")
        if culprits or bound.at_least > len(self._supply.cards) or most >= len(self._supply.cards):
            reason = f"the remaining cards cannot {task}, in any order"
        else:
            needed = max(bound.at_least, most + 1)
            reason = f"in any order it takes at least {needed} more cards to {task}, and at most {most} can be placed"
        if 0 < len(culprits) <= MOST_CULPRITS:
            reason += f"; the trouble is at {' and '.join(map(cell_name, culprits))}"
        elif culprits := tuple(cell for cell in sorted(prices, key=prices.__getitem__)[-1:] if prices[cell] > SCALE):
            reason += f"; the costliest tunnel is at {cell_name(culprits[0])}"
        return Result(
            verdict=Verdict.UNSOLVABLE, reason=reason, culprits=culprits, at_least=position.placed + 1, engine=ENGINE
        )
