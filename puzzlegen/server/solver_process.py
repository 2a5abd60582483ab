"""The solver in a process of its own, so that a move never waits for it and a question can always be ended."""

import operator
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from functools import partial
from typing import Any, Self, TypeVar

from puzzlegen.batch.errors import RunError
from puzzlegen.batch.processes import SPAWN, ProcessPool
from solver.engines.budget import Budget
from solver.game.errors import BandidaError
from solver.kernel import warm_up

T = TypeVar("T")

MOST_QUESTIONS = 3  # one is answered, and the others wait
GRACE_SECONDS = 20.0  # past its budget, after which the process is ended
POLL_SECONDS = 0.05
READY_SECONDS = 1.0  # how long a question waits for the solver to get ready

_stop: Any = None  # in the solver's process: the event that ends the question in hand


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
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()

    def ask(self, question: Callable[[Budget], T], seconds: float, abandoned: Callable[[], bool] = lambda: False) -> T:
        """What `question` returns in the solver's process. Its budget stops early once `abandoned()` is true."""
        if not self._seats.acquire(blocking=False):
            raise BusyError("the solver is busy with other questions; try again in a moment")
        try:
            with self._turn:
                return self._answer(question, seconds, abandoned)
        except (BandidaError, SolverError):
            raise
        except RunError:
            raise SolverError("the solver stopped unexpectedly; please ask again") from None
        except Exception as error:
            raise SolverError(f"the solver failed: {type(error).__name__}: {error}") from None
        finally:
            self._seats.release()

    def _start(self) -> None:
        self._stop, self._spent = SPAWN.Event(), False
        self._pool = ProcessPool(1, attempts=1, prepare=partial(_listen_to, self._stop))
        self._ready = self._pool.submit(operator.call, self._prepare)

    def _answer(self, question: Callable[[Budget], T], seconds: float, abandoned: Callable[[], bool]) -> T:
        if self._spent:
            self._pool.close()
            self._start()
        self._pool.check()
        if not wait([self._ready], READY_SECONDS).done:
            raise PreparingError("the solver is getting ready; the first time, that takes about a minute")
        self._spent = True  # until it has answered
        self._ready.result()
        self._stop.clear()
        answer = self._pool.submit(partial(_within, question), seconds)
        deadline = time.monotonic() + seconds + self._grace
        while not wait([answer], POLL_SECONDS).done:
            self._pool.check()
            if abandoned():
                self._stop.set()
            if time.monotonic() > deadline:
                self._pool.close()
                raise SolverError("the solver took too long, and was stopped")
        self._spent = isinstance(answer.exception(), RunError)
        return answer.result()


def _listen_to(stop: Any) -> None:
    global _stop
    _stop = stop


def _within(question: Callable[[Budget], T], seconds: float) -> T:
    return question(Budget(seconds, stop=_stop))
