import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from puzzlegen.server.solver_process import MOST_QUESTIONS, BusyError, PreparingError, SolverError, SolverProcess
from solver.game.errors import BandidaError

LONG = 300


def process_id(_):
    return os.getpid()


def until_over(budget):
    while not budget.over:
        time.sleep(0.01)
    return "stopped" if budget.stopped else "out of time"


def never(_):
    time.sleep(LONG)


def crash(_):
    os._exit(1)


def refuse(_):
    raise BandidaError("bad input")


def ask(solver, *arguments):
    """As the page does: again, until the process is ready."""
    while True:
        try:
            return solver.ask(*arguments)
        except PreparingError:
            pass


@pytest.fixture(scope="module")
def solver():
    with SolverProcess(prepare=int) as started:
        yield started


def test_a_question_ends_with_its_time_or_when_nobody_waits(solver):
    assert ask(solver, until_over, 0.05) == "out of time"
    assert ask(solver, until_over, LONG, lambda: True) == "stopped"
    assert ask(solver, until_over, 0.05) == "out of time"


def test_too_many_questions_at_once_are_refused(solver):
    ask(solver, process_id, LONG)
    enough = threading.Event()
    with ThreadPoolExecutor(MOST_QUESTIONS + 1) as pool:
        asked = [pool.submit(solver.ask, until_over, LONG, enough.is_set) for _ in range(MOST_QUESTIONS + 1)]
        first = next(as_completed(asked))
        enough.set()
    assert isinstance(first.exception(), BusyError)
    assert [each.result() for each in asked if each is not first] == ["stopped"] * MOST_QUESTIONS


def test_after_a_crash_a_new_process_answers(solver):
    first = ask(solver, process_id, LONG)
    with pytest.raises(BandidaError, match="bad input"):
        ask(solver, refuse, LONG)
    with pytest.raises(SolverError, match="stopped unexpectedly"):
        ask(solver, crash, LONG)
    assert ask(solver, process_id, LONG) not in (first, os.getpid())


def test_a_question_that_ignores_its_budget_is_ended():
    with SolverProcess(prepare=int, grace=0.05) as solver, pytest.raises(SolverError, match="took too long"):
        ask(solver, never, 0.05)
