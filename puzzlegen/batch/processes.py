"""A pool of spawned processes.

ProcessPoolExecutor breaks as a whole when one worker dies, and cannot stop work in hand. Here each worker has a thread
that waits on it, so a death costs one retry, and Ctrl-C reaches the work.
"""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from puzzlegen.batch.child import Child, ChildDiedError
from puzzlegen.batch.errors import RunError, WorkerLostError

T = TypeVar("T")
R = TypeVar("R")

ATTEMPTS = 2


class ProcessPool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size)
        self._idle: queue.SimpleQueue[Child] = queue.SimpleQueue()
        self._workers: set[Child] = set()
        self._lock = threading.Lock()  # no worker may start unseen while the pool stops
        self._stopping = False

    def submit(self, work: Callable[[T], R], item: T) -> "Future[R]":
        return self._threads.submit(self._call, work, item)

    def check(self) -> None:
        """A dead worker is noticed by the thread that waits on it."""

    def interrupt(self) -> None:
        for worker in self._stop():
            worker.interrupt()

    def close(self) -> None:
        workers = self._stop()
        for worker in workers:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()

    def _stop(self) -> list[Child]:
        with self._lock:
            self._stopping = True
            return list(self._workers)

    def _call(self, work: Callable[[T], R], item: T) -> R:
        for attempt in range(ATTEMPTS):
            worker = self._take(fresh=attempt > 0)
            try:
                worker.begin(partial(work, item))
                outcome = worker.outcome()
            except ChildDiedError:
                self._bury(worker)
                continue
            self._idle.put(worker)
            result: R = outcome.result()
            return result
        raise WorkerLostError(f"a worker died on this {ATTEMPTS} times: it was killed, or ran out of memory", item)

    def _take(self, fresh: bool) -> Child:
        with self._lock:
            if self._stopping:
                raise RunError("the run was stopped")
            if not fresh and not self._idle.empty():
                return self._idle.get()
            self._workers.add(worker := Child())
            return worker

    def _bury(self, worker: Child) -> None:
        with self._lock:
            if not self._stopping:
                self._workers.remove(worker)
                worker.close()
