"""A linear program whose lower bound is checked in whole numbers, so that no rounding error can make a proof."""

import time
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from ortools.linear_solver import linear_solver_pb2, pywraplp  # type: ignore[import-untyped]

from solver.engines.budget import Budget

Ints: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]

NO_ROW = -1
SCALE = 1 << 20  # prices, the dual values of the rows, are rounded to multiples of 1 / SCALE
HIGHEST_PRICE = 1e5  # and cut off here, so that no sum of them overflows
PENALTY = 500  # for missing a row. It keeps the program solvable, so that there always are prices.
POSITIONS_A_COLUMN = 20  # what one solve takes from a budget; the search needs about as long for so many
FIRST_SLICE = 0.25  # seconds between two looks at the budget
SLICE_GROWTH = 1.2  # so that a solve ends at last, even if it starts afresh in each slice


class Program:
    """Choose each column 0 to `most` times at the least cost, so that each row's sum is at least, or just, its need."""

    def __init__(self) -> None:
        self.cost: list[int] = []
        self.most: list[int] = []
        self.need: list[int] = []
        self.exact: list[bool] = []
        self.terms: list[Ints] = []  # each has three lines: rows, columns and factors

    def columns(self, count: int, *, cost: int, most: int = 1) -> Ints:
        self.cost += [cost] * count
        self.most += [most] * count
        return np.arange(len(self.cost) - count, len(self.cost))

    def rows(self, needs: ArrayLike, *, exact: bool = False) -> Ints:
        added = np.atleast_1d(needs).tolist()
        self.need += added
        self.exact += [exact] * len(added)
        return np.arange(len(self.need) - len(added), len(self.need))

    def add(self, rows: ArrayLike, columns: ArrayLike, factors: ArrayLike = 1) -> None:
        """Put terms into rows, but for those into NO_ROW. A column stands in a row at most once."""
        terms = np.array(np.broadcast_arrays(rows, columns, factors), np.int64).reshape(3, -1)
        self.terms.append(terms[:, (terms[0] != NO_ROW) & (terms[2] != 0)])


@dataclass(frozen=True)
class Bound:
    """All in units of 1 / SCALE."""

    floor: int  # no choice costs less
    surcharges: Ints  # reduced costs: a choice that has a column costs at least that much more than the floor
    shares: Ints  # what each row adds to the floor

    @property
    def at_least(self) -> int:
        return -(-self.floor // SCALE)

    def too_dear(self, limit: int) -> Flags:
        """The columns that no choice within this cost has."""
        return self.floor + self.surcharges > limit * SCALE


class Relaxation:
    """A program with fractions allowed. Columns may be shut and opened again between two calls of `solve`."""

    def __init__(self, program: Program) -> None:
        self._cost, self._need, self._exact = np.array(program.cost), np.array(program.need), np.array(program.exact)
        self._most = np.array(program.most)
        terms = np.concatenate(program.terms, axis=1)
        self._terms = terms[:, np.argsort(terms[0], kind="stable")]
        self.open: Flags = np.ones(len(self._cost), np.bool_)
        self._glop = pywraplp.Solver.CreateSolver("GLOP")
        if error := self._glop.LoadModelFromProto(self._model()):
            raise RuntimeError(f"the linear program is malformed: {error}")
        self._glop.SetSolverSpecificParametersAsString("use_dual_simplex:true use_preprocessing:false")
        self._variables = self._glop.variables()

    def restrict(self, wanted: Flags) -> None:
        """From now on only these columns may be chosen."""
        for column in np.flatnonzero(wanted != self.open).tolist():
            self._variables[column].SetUb(int(self._most[column] * wanted[column]))
        self.open = wanted

    def solve(self, budget: Budget) -> tuple[Bound, Floats] | None:
        """The bound and the cheapest fractional choice, or None if the budget ends first."""
        seconds = FIRST_SLICE
        while not budget.over:
            allowed, started = min(seconds, budget.seconds_left), time.monotonic()
            self._glop.SetTimeLimit(1 + int(1000 * allowed))
            if self._glop.Solve() == pywraplp.Solver.OPTIMAL:
                budget.spend(POSITIONS_A_COLUMN * len(self._cost))
                answer = linear_solver_pb2.MPSolutionResponse()
                self._glop.FillSolutionResponseProto(answer)
                return self.bound(np.array(answer.dual_value)), np.array(answer.variable_value)[: len(self._cost)]
            if time.monotonic() - started < allowed / 2:  # not for lack of time, so trying again will not help
                break
            seconds *= SLICE_GROWTH
        return None

    def bound(self, prices: Floats) -> Bound:
        """What any prices of the rows prove. Good prices make the bound high, but bad ones cannot make it wrong.

        For a choice x that meets the rows, cost x = prices (A x) + (cost - prices A) x. The first part is at least
        prices need, if no inequality has a negative price. The second is least when each column whose net cost is
        negative is chosen as often as it may be.
        """
        whole = np.rint(np.clip(np.nan_to_num(prices), -HIGHEST_PRICE, HIGHEST_PRICE) * SCALE).astype(np.int64)
        whole = np.where(self._exact, whole, np.maximum(whole, 0))
        rows, columns, factors = self._terms
        net = self._cost * SCALE
        np.subtract.at(net, columns, whole[rows] * factors)
        shares = whole * self._need
        return Bound(int(shares.sum() + np.minimum(net, 0) @ (self._most * self.open)), np.maximum(net, 0), shares)

    def _model(self) -> linear_solver_pb2.MPModelProto:
        model = linear_solver_pb2.MPModelProto()
        for cost, most in zip(self._cost.tolist(), self._most.tolist(), strict=True):
            model.variable.add(lower_bound=0, upper_bound=most, objective_coefficient=cost)
        rows, columns, factors = self._terms
        starts = np.searchsorted(rows, np.arange(len(self._need) + 1))
        for row, (need, exact) in enumerate(zip(self._need.tolist(), self._exact.tolist(), strict=True)):
            span = slice(starts[row], starts[row + 1])
            indices, weights = columns[span].tolist(), factors[span].tolist()
            if need > 0 or (exact and need):
                indices.append(len(model.variable))
                weights.append(need)
                model.variable.add(lower_bound=0, objective_coefficient=PENALTY)
            upper = need if exact else np.inf
            model.constraint.add(lower_bound=need, upper_bound=upper, var_index=indices, coefficient=weights)
        return model
