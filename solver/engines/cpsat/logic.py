"""Literals, gates and choices, written into a CP-SAT model.

Whatever is known while the model is built stays a constant, and costs neither a variable nor a clause.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, TypeAlias, TypeVar

from ortools.sat.python.cp_model import CpModel

from solver.engines.budget import Budget

T = TypeVar("T")

Lit: TypeAlias = int  # as in CP-SAT's own format: a variable's index, or ~index for its negation
Choice: TypeAlias = Mapping[T, Lit]  # an unknown value: one literal for each that it may have, and exactly one holds

TRUE: Lit = 0
FALSE: Lit = ~TRUE

MOST_CONSTRAINTS = 500_000  # bounds the memory, and the time for which CP-SAT loads a model and cannot be stopped
CHECK_EVERY = 2048


class OutOfBudgetError(Exception):
    """The budget ended while a model was built or solved."""


class TooLargeError(Exception):
    """The model would have more than MOST_CONSTRAINTS."""


def known(value: T) -> Choice[T]:
    return {value: TRUE}


def constant(truth: bool) -> Lit:
    return TRUE if truth else FALSE


def equals(choice: Choice[T], value: T) -> Lit:
    return choice.get(value, FALSE)


class Logic:
    """A model that only grows. It writes to the proto: that is over twice as fast as CpModel's own methods."""

    def __init__(self, budget: Budget) -> None:
        self._model = CpModel()
        self.size = 0
        self._budget = budget
        self._variables = self._model.proto.variables
        self._constraints = self._model.proto.constraints
        self._count = 0
        self._gates: dict[frozenset[Lit], Lit] = {}
        self.number(1, 1)  # TRUE
        self._constraint().bool_and.literals.append(TRUE)  # see `posed`

    def posed(self, given: Iterable[Lit], minimise: Iterable[tuple[Lit, int]] = ()) -> CpModel:
        """The model for one question, which replaces the last: these literals hold, at the least weighted sum."""
        literals = self._constraints[0].bool_and.literals
        literals.clear()
        literals.extend([TRUE, *given])
        self._model.clear_objective()  # type: ignore[no-untyped-call]
        if weights := _as_sum(minimise)[0]:
            self._model.proto.objective.vars.extend(list(weights))
            self._model.proto.objective.coeffs.extend(list(weights.values()))
        return self._model

    def number(self, lowest: int, highest: int) -> int:
        self._variables.add().domain.extend((lowest, highest))
        self._count += 1
        return self._count - 1

    def new(self) -> Lit:
        return self.number(0, 1)

    def choose(self, values: Iterable[T]) -> Choice[T]:
        values = list(values)
        if len(values) == 1:
            return known(values[0])
        if len(values) == 2:
            first = self.new()
            return {values[0]: first, values[1]: ~first}
        choice = {value: self.new() for value in values}
        self._constraint().exactly_one.literals.extend(list(choice.values()))
        return choice

    # Constraints

    def clause(self, *lits: Lit) -> None:
        """One of these holds."""
        if TRUE not in lits:
            self._constraint().bool_or.literals.extend([lit for lit in lits if lit != FALSE] if FALSE in lits else lits)

    def same(self, one: Lit, other: Lit, *, when: Lit = TRUE) -> None:
        if one != other:
            self.clause(~when, ~one, other)
            self.clause(~when, one, ~other)

    def force(self, choice: Choice[T], to_be: Choice[T], *, when: Lit) -> None:
        if when != FALSE:
            for value, lit in to_be.items():
                self.clause(~when, ~lit, equals(choice, value))

    def at_most_one(self, lits: Iterable[Lit]) -> None:
        if len(possible := [lit for lit in lits if lit != FALSE]) > 1:
            self._constraint().at_most_one.literals.extend(possible)

    def count(self, lits: Iterable[Lit], lowest: int, highest: int, *, when: Lit = TRUE) -> None:
        """Between so many of these hold."""
        self.linear(((lit, 1) for lit in lits), lowest, highest, when=when)

    def linear(self, terms: Iterable[tuple[int, int]], lowest: int, highest: int, *, when: Lit = TRUE) -> None:
        """Bound a weighted sum of literals and numbers."""
        weights, offset = _as_sum(terms)
        constraint = self._constraint()
        constraint.enforcement_literal.append(when)
        constraint.linear.vars.extend(list(weights))
        constraint.linear.coeffs.extend(list(weights.values()))
        constraint.linear.domain.extend((lowest - offset, highest - offset))

    # Gates: each gives a literal or a choice that its inputs determine

    def all_of(self, *lits: Lit) -> Lit:
        if FALSE in lits:
            return FALSE
        inputs = frozenset(lits) - {TRUE}
        if len(inputs) <= 1:
            return next(iter(inputs), TRUE)
        if (gate := self._gates.get(inputs)) is None:
            gate = self._gates[inputs] = self.new()
            constraint = self._constraint()
            constraint.enforcement_literal.append(gate)
            constraint.bool_and.literals.extend(list(inputs))
            self.clause(gate, *[~lit for lit in inputs])
        return gate

    def any_of(self, *lits: Lit) -> Lit:
        return ~self.all_of(*[~lit for lit in lits])

    def where(self, choice: Choice[T], test: Callable[[T], object]) -> Lit:
        """Whether the value passes the test."""
        passing = [lit for value, lit in choice.items() if test(value)]
        failing = [lit for value, lit in choice.items() if not test(value)]
        return self.any_of(*passing) if len(passing) <= len(failing) else ~self.any_of(*failing)

    def apply(self, function: Callable[..., T | None], *inputs: Choice[Any] | Lit) -> Choice[T]:
        """The function's value, for inputs that are choices or literals. Where it gives None, they cannot occur."""
        cases: dict[T | None, list[list[Lit]]] = defaultdict(list)
        for case in product(*map(_options, inputs)):
            cases[function(*[value for value, _ in case])].append([~lit for _, lit in case])
        result = self.choose(value for value in cases if value is not None)
        for value, unless in cases.items():
            outcome = FALSE if value is None else result[value]
            for lits in unless:
                self.clause(*lits, outcome)
        return result

    def select(self, cases: Sequence[tuple[Lit, Choice[T]]], otherwise: Choice[T]) -> Choice[T]:
        """The choice beside the literal that holds. At most one may."""
        rest = ~self.any_of(*[when for when, _ in cases])
        possible = [(when, choice) for when, choice in (*cases, (rest, otherwise)) if when != FALSE]
        if len(possible) == 1:
            return possible[0][1]
        result = self.choose(dict.fromkeys(value for _, choice in possible for value in choice))
        for when, choice in possible:
            self.force(result, choice, when=when)
        return result

    def _constraint(self) -> Any:
        self.size += 1
        if not self.size % CHECK_EVERY:
            if self._budget.over:
                raise OutOfBudgetError
            if self.size > MOST_CONSTRAINTS:
                raise TooLargeError
        return self._constraints.add()


def _as_sum(terms: Iterable[tuple[int, int]]) -> tuple[dict[int, int], int]:
    """A weight for each variable, and a constant. In a sum CP-SAT reads ~x as -x, where we mean 1 - x."""
    weights: dict[int, int] = defaultdict(int)
    offset = 0
    for lit, weight in terms:
        if lit < 0:
            offset += weight
        weights[max(lit, ~lit)] += -weight if lit < 0 else weight
    return weights, offset + weights.pop(TRUE, 0)


def _options(given: Choice[Any] | Lit) -> list[tuple[Any, Lit]]:
    options = ((True, given), (False, ~given)) if isinstance(given, int) else given.items()
    return [(value, lit) for value, lit in options if lit != FALSE]
