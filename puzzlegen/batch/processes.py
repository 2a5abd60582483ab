"""Pools of spawned processes, which log through their parent and never outlive it."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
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
FILES_A_WORKER = 8  # its pipes and locks
OTHER_FILES = 128
SPAWN = multiprocessing.get_context("spawn")


class _Task(NamedTuple):
    work: Callable[[Any], Any]
    item: Any
    outcome: "Future[Any]"
    attempts: int  # how many it has left, with the one in hand


class ProcessPool:
    """A worker that dies is replaced, and its item is tried once more.

    Each worker is a pebble pool of one process, with one item in hand. In a pool of several, pebble may notice a death
    before it has read which item that process took, and the item then never ends.
    """

    def __init__(self, size: int, *, attempts: int = ATTEMPTS, prepare: Callable[[], object] = int) -> None:
        """`prepare` runs in each worker before its first item."""
        self.size, self._attempts = size, attempts
        _allow_open_files(OTHER_FILES + FILES_A_WORKER * size)
        records, self._log = SPAWN.Pipe(duplex=False)
        threading.Thread(target=_log_here, args=(records,), daemon=True).start()
        self._new_worker = partial(pebble.ProcessPool, 1, 0, _begin, (self._log, prepare), SPAWN)
        self._in_hand: dict[Any, _Task | None] = {self._new_worker(): None for _ in range(size)}
        self._waiting: deque[_Task] = deque()
        self._lock = threading.RLock()

    def submit(self, work: Callable[[T], R], item: T) -> "Future[R]":
        outcome: Future[R] = Future()
        with self._lock:
            self._waiting.append(_Task(work, item, outcome, self._attempts))
            if idle := next((worker for worker, task in self._in_hand.items() if not task), None):
                self._give_next(idle)
        return outcome

    def check(self) -> None:
        """Replace each worker that has died."""
        for dead in [worker for worker in list(self._in_hand) if not worker.active]:
            dead.join()  # outside the lock, which its last callback may be waiting for
            with self._lock:
                task = self._in_hand.pop(dead)
                if task and task.attempts > 1:
                    self._waiting.appendleft(task._replace(attempts=task.attempts - 1))
                elif task:
                    message = "its workers died: they were killed, or ran out of memory"
                    task.outcome.set_exception(WorkerLostError(message, task.item))
                self._give_next(self._new_worker())

    def close(self) -> None:
        workers = list(self._in_hand)
        for worker in workers:
            worker.stop()
        for worker in workers:
            worker.join()
        self._log.close()

    def _give_next(self, worker: Any) -> None:
        with self._lock, suppress(RuntimeError):  # it has died, which `check` mends
            task = self._in_hand[worker] = self._waiting.popleft() if self._waiting else None
            if task:
                worker.schedule(task.work, [task.item]).add_done_callback(partial(self._ended, worker, task.outcome))

    def _ended(self, worker: Any, outcome: "Future[Any]", attempt: "Future[Any]") -> None:
        error = attempt.exception()
        if isinstance(error, pebble.ProcessExpired) or (error and not worker.active):
            worker.stop()  # for `check` to replace: the dead process may hold the lock on its pipes
            return
        self._give_next(worker)
        if error:
            outcome.set_exception(error)
        else:
            outcome.set_result(attempt.result())


def _allow_open_files(count: int) -> None:
    """The default limit can be as low as 256, too few for the workers of a large machine."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(count, most)), most))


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
