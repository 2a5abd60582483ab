"""The solver in a process of its own, so that a move never waits for it and a question can always be ended."""

import contextlib
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, Self, TypeVar

from puzzlegen.runs.processes import ctrl_c_held_back
from puzzlegen.runs.progress import show_logs
from solver.core.budget import Budget
from solver.game.errors import BandidaError

T = TypeVar("T")

MOST_QUESTIONS = 3  # one is answered, and the others wait
GRACE_SECONDS = 20.0  # past its budget, after which the process is ended
POLL_SECONDS = 0.05
STOP = "stop"


class SolverError(RuntimeError):
    """The solver gave no answer. The message is fit to show to a player."""


class PreparingError(SolverError):
    """The kernel is still loading or compiling: ask again shortly."""


class BusyError(SolverError):
    pass


def _load_kernels() -> None:
    from solver.analysis.loading import prepare

    prepare()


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
        self._end()

    def ask(self, question: Callable[[Budget], T], seconds: float, abandoned: Callable[[], bool] = lambda: False) -> T:
        """What `question` returns in the solver's process. Its budget stops early once `abandoned()` is true."""
        if not self._seats.acquire(blocking=False):
            raise BusyError("the solver is busy with other questions; try again in a moment")
        try:
            with self._turn:
                answer: T = self._answer(question, seconds, abandoned)
                return answer
        finally:
            self._seats.release()

    def _answer(self, question: Callable[[Budget], T], seconds: float, abandoned: Callable[[], bool]) -> Any:
        if not self._process.is_alive() and not self._closed:
            self._start()
        try:
            if not self._ready:
                if not self._pipe.poll(1):
                    raise PreparingError("the solver is getting ready; the first time, that takes about a minute")
                if isinstance(failure := self._pipe.recv(), Exception):
                    self._end()
                    raise failure
                self._ready = True
            self._pipe.send((question, seconds))
            deadline = time.monotonic() + seconds + self._grace
            while not self._pipe.poll(POLL_SECONDS):
                if abandoned():
                    self._pipe.send(STOP)
                if time.monotonic() > deadline:
                    self._end()
                    raise SolverError("the solver took too long, and was stopped")
            answer = self._pipe.recv()
        except (EOFError, OSError):
            self._end()
            raise SolverError("the solver stopped unexpectedly; please ask again") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs, self._prepare), daemon=True)
        self._ready = False
        with ctrl_c_held_back():
            self._process.start()
        theirs.close()

    def _end(self) -> None:
        self._process.kill()
        self._process.join()


def _work(pipe: Connection, prepare: Callable[[], object]) -> None:
    """The main thread only listens, so that it hears a stop, or the server's death, in the middle of any work."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the server ends us
    show_logs()
    with contextlib.suppress(AttributeError, OSError):
        os.nice(5)

    def begin(question: Callable[[Budget], object], seconds: float | None) -> Budget:
        budget = Budget(seconds)
        threading.Thread(target=_reply, args=(pipe, question, budget), daemon=True).start()
        return budget

    budget = begin(lambda _: prepare(), None)
    with contextlib.suppress(EOFError, OSError):
        while True:
            if (message := pipe.recv()) == STOP:
                budget.stop.set()
            else:
                budget = begin(*message)
    os._exit(0)


def _reply(pipe: Connection, question: Callable[[Budget], object], budget: Budget) -> None:
    try:
        answer = question(budget)
    except BandidaError as error:
        answer = error
    except Exception as error:
        answer = SolverError(f"the solver failed: {type(error).__name__}: {error}")
    with contextlib.suppress(OSError):
        pipe.send(answer)
