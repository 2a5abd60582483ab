"""One spawned process that does one task at a time for its parent, and never outlives it.

Tasks, their outcomes and the child's log records go through one pipe. Orders go through another, which a thread of
the child listens to, so that it hears them, and the parent's death, in the middle of any work.
"""

import _thread
import logging
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from puzzlegen.batch import LOGGED_PACKAGES
from solver.jit import own_this_process

CTRL_C = "ctrl-c"  # any other order is the number of a task to stop


class ChildDiedError(Exception):
    """It was killed, crashed, or ran out of memory."""


class Outcome(NamedTuple):
    value: Any
    error: Exception | None = None

    @staticmethod
    def of(task: Callable[[], object]) -> "Outcome":
        try:
            return Outcome(task())
        except Exception as error:
            error.add_note(traceback.format_exc())  # a traceback does not pickle
            return Outcome(None, error)

    def result(self) -> Any:
        if self.error:
            raise self.error
        return self.value


class Child:
    """`begin` a task, and then await its `outcome`. What the child logs meanwhile is logged here."""

    def __init__(self, niceness: int = 0) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._tasks, their_tasks = spawn.Pipe()
        their_orders, self._orders = spawn.Pipe(duplex=False)
        self._begun = 0
        self._process = spawn.Process(target=_serve, args=(their_tasks, their_orders, niceness), daemon=True)
        with _ctrl_c_held_back():
            self._process.start()
        their_tasks.close()
        their_orders.close()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def begin(self, task: Callable[[], object]) -> None:
        """`task` must pickle."""
        self._begun += 1
        with suppress(OSError):  # `outcome` tells of a death
            self._tasks.send(task)

    def outcome(self) -> Outcome:
        """Wait for the task to end. Raises ChildDiedError."""
        while (outcome := self._receive()) is None:
            pass
        return outcome

    def outcome_within(self, seconds: float) -> Outcome | None:
        """Like `outcome`, but None if the task goes on for longer."""
        deadline = time.monotonic() + seconds
        with _death_told():
            while self._tasks.poll(max(0, deadline - time.monotonic())):
                if outcome := self._receive():
                    return outcome
        return None

    def stop(self) -> None:
        """Set the `stop_event` of the task in hand. It is not heard before the task has begun, so repeat it."""
        with suppress(OSError):
            self._orders.send(self._begun)

    def interrupt(self) -> None:
        """Raise KeyboardInterrupt in the child. It ends, unless the task catches that."""
        with suppress(OSError):
            self._orders.send(CTRL_C)

    def kill(self) -> None:
        """Safe while another thread awaits the outcome, which `close` is not."""
        self._process.kill()
        self._process.join()

    def close(self) -> None:
        self.kill()
        self._tasks.close()
        self._orders.close()

    def _receive(self) -> Outcome | None:
        with _death_told():
            message: Outcome | logging.LogRecord = self._tasks.recv()
        if isinstance(message, Outcome):
            return message
        if (logger := logging.getLogger(message.name)).isEnabledFor(message.levelno):
            logger.handle(message)
        return None


@contextmanager
def _death_told() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise ChildDiedError from None


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A process inherits the mask, so Ctrl-C cannot give a traceback while it is still importing."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # its start would lift the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


# The rest runs in the child.

_in_hand = (0, threading.Event())  # the number of the task, and its stop event


def stop_event() -> threading.Event:
    """For a task to call: the event that `Child.stop` sets."""
    return _in_hand[1]


class _ToParent(QueueHandler):
    def __init__(self, pipe: "Connection[Any, Any]") -> None:
        logging.Handler.__init__(self)
        self._pipe, self._sending = pipe, threading.Lock()

    def enqueue(self, record: logging.LogRecord | Outcome) -> None:
        with self._sending, suppress(OSError):
            self._pipe.send(record)


def _serve(tasks: "Connection[Any, Any]", orders: "Connection[Any, Any]", niceness: int) -> None:
    """Ctrl-C from the terminal is ignored: the parent decides, and orders it."""
    global _in_hand
    ordered, parent = threading.Event(), _ToParent(tasks)

    def on_ctrl_c(*_: object) -> None:
        if ordered.is_set():
            ordered.clear()
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, on_ctrl_c)
    for logger in map(logging.getLogger, LOGGED_PACKAGES):
        logger.setLevel(logging.INFO)
        logger.handlers, logger.propagate = [parent], False
    with suppress(AttributeError, OSError):
        os.nice(niceness)
    own_this_process()
    threading.Thread(target=_obey, args=(orders, ordered), daemon=True).start()
    with suppress(EOFError, OSError, KeyboardInterrupt):
        if hasattr(signal, "pthread_sigmask"):
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        while True:
            task = tasks.recv()
            _in_hand = (_in_hand[0] + 1, threading.Event())
            parent.enqueue(Outcome.of(task))
    os._exit(0)


def _obey(orders: "Connection[Any, Any]", ordered: threading.Event) -> None:
    with suppress(EOFError, OSError):
        while True:
            order, (number, stop) = orders.recv(), _in_hand
            if order == number:
                stop.set()
            elif order == CTRL_C:
                _press_ctrl_c(ordered)
    os._exit(0)  # the parent is gone, however it went


def _press_ctrl_c(ordered: threading.Event) -> None:
    # Python prints a Ctrl-C that lands in a destructor or in a C module's import. The parent has the last word.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    ordered.set()
    if hasattr(signal, "pthread_kill"):
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)  # also ends a blocking wait
    else:
        _thread.interrupt_main()
