"""Run CP-SAT on a model within a budget, so that Ctrl-C and a stop request are heard."""

import math
import time
from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from threading import Thread
from typing import TypeVar

from ortools.sat.python import cp_model

from solver.engines.budget import Budget
from solver.engines.cpsat.logic import Choice, Lit, OutOfBudgetError
from solver.engines.result import EngineError

T = TypeVar("T")

POLL_SECONDS = 0.02
LOAD_SECONDS = 2e-6  # for each constraint. CP-SAT cannot be stopped while it loads a model
STOP_SECONDS = 2.0  # for CP-SAT to heed a request to stop. After that it is taken to hang, and is left behind


@dataclass(frozen=True)
class Assignment:
    """A solution of a model."""

    values: Sequence[int]

    def holds(self, lit: Lit) -> bool:
        return bool(self.values[lit]) if lit >= 0 else not self.values[~lit]

    def value(self, choice: Choice[T]) -> T:
        return next(value for value, lit in choice.items() if self.holds(lit))


def run(model: cp_model.CpModel, budget: Budget) -> Assignment | None:
    """A solution, or None if it is proven that there is none.

    Raises OutOfBudgetError if neither is known in time. Each conflict counts as a position of the budget.
    """
    if budget.over or budget.seconds_left < LOAD_SECONDS * len(model.proto.constraints):
        raise OutOfBudgetError
    solver = _solver(budget)
    status = _solve_on_a_thread(solver, model, budget)
    budget.spend(1 + solver.num_conflicts)
    if status == cp_model.MODEL_INVALID:
        raise EngineError(f"CP-SAT refuses the model: {solver.solution_info()}")
    if status == cp_model.UNKNOWN:
        raise OutOfBudgetError
    return None if status == cp_model.INFEASIBLE else Assignment(list(solver.response_proto.solution))


def _solve_on_a_thread(solver: cp_model.CpSolver, model: cp_model.CpModel, budget: Budget) -> object:
    """Python hears no signal in a thread that is inside CP-SAT."""
    solving: Future[object] = Future()

    def solve() -> None:
        if solving.set_running_or_notify_cancel():
            try:
                solving.set_result(solver.solve(model))
            except BaseException as error:
                solving.set_exception(error)

    try:
        Thread(target=solve, name="cpsat", daemon=True).start()
        while not budget.over and not solving.done():
            wait([solving], POLL_SECONDS)
    finally:
        # A request to stop is lost if it comes before the solver has started, so it is repeated.
        patience = time.monotonic() + STOP_SECONDS
        while not solving.cancel() and not solving.done() and time.monotonic() < patience:
            solver.stop_search()
            wait([solving], POLL_SECONDS)
    if solving.cancelled() or not solving.done():
        raise OutOfBudgetError
    return solving.result()


def _solver(budget: Budget) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    # A second worker gains little on these models, and on macOS it deadlocks if pyarrow is installed:
    # https://github.com/google/or-tools/issues/5119
    parameters.num_workers = 1
    parameters.catch_sigint_signal = False  # its handler would outlast the solve, and then kill the process
    if math.isfinite(budget.positions_left):
        parameters.max_number_of_conflicts = int(budget.positions_left)
    # The models are large and their proofs short, so these cost more than they save.
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.linearization_level = 0
    parameters.symmetry_level = 0
    parameters.use_sat_inprocessing = False
    return solver
