"""The solver in a process of its own, so that a move never waits for it and a question can always be ended."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Self, TypeVar

from puzzlegen.batch.child import Child, ChildDiedError, Outcome, stop_event
from solver.engines.budget import Budget
from solver.game.errors import BandidaError
from solver.kernel import warm_up

T = TypeVar("T")

MOST_QUESTIONS = 3  # one is answered, and the others wait
GRACE_SECONDS = 20.0  # past its budget, after which the process is ended
POLL_SECONDS = 0.05
READY_SECONDS = 1.0  # how long a question waits for the solver to get ready
NICENESS = 5  # the page must stay quick while the solver works


class SolverError(RuntimeError):
    """The solver gave no answer. The message is fit to show to a player."""


class PreparingError(SolverError):
    """The kernel is still loading or compiling: ask again shortly."""


class BusyError(SolverError):
    pass


def _load_kernels() -> None:
    from puzzlegen.batch.compiled_code import compiled_modules

    warm_up(*compiled_modules())


class SolverProcess:
    """Answers one question at a time. After a crash, the next question starts a new process."""

    def __init__(self, prepare: Callable[[], object] = _load_kernels, grace: float = GRACE_SECONDS) -> None:
        self._prepare, self._grace = prepare, grace
        self._seats = threading.BoundedSemaphore(MOST_QUESTIONS)
        self._turn = threading.Lock()
        self._closed = self._ready = False
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self._child.kill()

    def ask(self, question: Callable[[Budget], T], seconds: float, abandoned: Callable[[], bool] = lambda: False) -> T:
        """What `question` returns in the solver's process. Its budget stops early once `abandoned()` is true."""
        if not self._seats.acquire(blocking=False):
            raise BusyError("the solver is busy with other questions; try again in a moment")
        try:
            with self._turn:
                outcome = self._outcome(partial(_within, question, seconds), seconds, abandoned)
        except ChildDiedError:
            self._child.kill()
            raise SolverError("the solver stopped unexpectedly; please ask again") from None
        finally:
            self._seats.release()
        if outcome.error and not isinstance(outcome.error, BandidaError):
            raise SolverError(f"the solver failed: {type(outcome.error).__name__}: {outcome.error}")
        answer: T = outcome.result()
        return answer

    def _outcome(self, task: Callable[[], object], seconds: float, abandoned: Callable[[], bool]) -> Outcome:
        if not self._child.alive and not self._closed:
            self._child.close()
            self._start()
        if not self._ready:
            if (prepared := self._child.outcome_within(READY_SECONDS)) is None:
                raise PreparingError("the solver is getting ready; the first time, that takes about a minute")
            if prepared.error:
                self._child.kill()
                return prepared
            self._ready = True
        self._child.begin(task)
        deadline = time.monotonic() + seconds + self._grace
        while (outcome := self._child.outcome_within(POLL_SECONDS)) is None:
            if abandoned():
                self._child.stop()
            if time.monotonic() > deadline:
                self._child.kill()
                raise SolverError("the solver took too long, and was stopped")
        return outcome

    def _start(self) -> None:
        self._child, self._ready = Child(NICENESS), False
        self._child.begin(self._prepare)


def _within(question: Callable[[Budget], T], seconds: float) -> T:
    return question(Budget(seconds, stop=stop_event()))
