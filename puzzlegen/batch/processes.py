"""Pools of spawned processes, which log through their parent and never outlive it."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import partial
from logging.handlers import QueueHandler
from multiprocessing.connection import Connection
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar, cast

import pebble

from puzzlegen.batch import LOGGED_PACKAGES
from puzzlegen.batch.errors import WorkerLostError
from solver.jit import own_this_process

T = TypeVar("T")
R = TypeVar("R")

ATTEMPTS = 2
SPAWN = multiprocessing.get_context("spawn")


class _Task(NamedTuple):
    work: Callable[[Any], Any]
    item: Any
    attempts: int  # how many it has left


class ProcessPool:
    """A worker that dies is replaced, and its item is tried once more."""

    def __init__(self, size: int, *, attempts: int = ATTEMPTS, prepare: Callable[[], object] = int) -> None:
        """`prepare` runs in each worker before its first item."""
        self.size, self._attempts = size, attempts
        records, self._log = SPAWN.Pipe(duplex=False)
        threading.Thread(target=_log_here, args=(records,), daemon=True).start()
        self._new_pool = partial(pebble.ProcessPool, size, 0, _begin, (self._log, prepare), SPAWN)
        self._pool: Any = self._new_pool()
        self._unfinished: dict[Future[Any], _Task] = {}
        self._lock = threading.RLock()

    def submit(self, work: Callable[[T], R], item: T) -> "Future[R]":
        outcome: Future[R] = Future()
        self._try(outcome, _Task(work, item, self._attempts))
        return outcome

    def check(self) -> None:
        """pebble gives up if all its workers die while idle. What was left goes to a new pool."""
        if not self._pool.active:
            self._pool.join()
            with self._lock:
                self._pool = self._new_pool()
                for outcome, task in list(self._unfinished.items()):
                    self._try(outcome, task)

    def close(self) -> None:
        self._pool.stop()
        self._pool.join()
        self._log.close()

    def _try(self, outcome: "Future[Any]", task: _Task) -> None:
        with self._lock, suppress(RuntimeError):  # the pool has given up, which `check` mends
            if not task.attempts:
                del self._unfinished[outcome]
                message = "its workers died: they were killed, or ran out of memory"
                outcome.set_exception(WorkerLostError(message, task.item))
                return
            self._unfinished[outcome] = task._replace(attempts=task.attempts - 1)
            self._pool.schedule(task.work, [task.item]).add_done_callback(partial(self._ended, outcome))

    def _ended(self, outcome: "Future[Any]", attempt: "Future[Any]") -> None:
        match attempt.exception():
            case pebble.ProcessExpired():
                self._try(outcome, self._unfinished[outcome])
            case BrokenExecutor():
                pass  # `check` mends it
            case error:
                del self._unfinished[outcome]
                if error:
                    outcome.set_exception(error)
                else:
                    outcome.set_result(attempt.result())


def _log_here(records: "Connection[Any, Any]") -> None:
    with records, suppress(EOFError, OSError):
        while record := records.recv():
            if (logger := logging.getLogger(record.name)).isEnabledFor(record.levelno):
                logger.handle(record)


def _begin(log: "Connection[Any, Any]", prepare: Callable[[], object]) -> None:
    """In a new worker."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # so that closing the pool ends compiled code at once
    threading.Thread(target=_end_with_parent, daemon=True).start()
    to_parent = QueueHandler(cast(Any, SimpleNamespace(put_nowait=log.send)))
    for logger in map(logging.getLogger, LOGGED_PACKAGES):
        logger.setLevel(logging.INFO)
        logger.handlers, logger.propagate = [to_parent], False
    own_this_process()
    prepare()


def _end_with_parent() -> None:
    cast(Any, multiprocessing.parent_process()).join()
    os._exit(0)
