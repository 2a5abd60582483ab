"""A Dask cluster as a pool. Its workers need the same version of this package."""

import logging
import queue
import threading
import time
import uuid
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

from puzzlegen.runs.errors import RunError, WorkerLostError
from solver.game.errors import BandidaError, quote

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 60
LOOK_EVERY_SECONDS = 2
LEAST_SIZE = 2  # workers may join later


class ClusterPool:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise BandidaError("--scheduler needs Dask: install this package with its dask extra, '.[dask]'") from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs a traceback for what we report in a line
        self._dask: Any = distributed
        self._address = quote(address)
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (ValueError, TypeError) as error:
            raise BandidaError(f"{self._address} is not a scheduler address like tcp://host:8786: {error}") from None
        except OSError:
            raise RunError(f"no Dask scheduler answers at {self._address}") from None
        self.size = max(LEAST_SIZE, self._threads())
        self._looked = self._staffed = time.monotonic()
        self._pending: dict[Any, tuple[object, Future[Any]]] = {}  # Dask forgets a task whose future nobody holds
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        # Fetching a result can wait for ever once the scheduler is gone. In Dask's own callback thread, which is no
        # daemon, that would keep this process from ending.
        threading.Thread(target=self._fetch_results, daemon=True).start()

    def submit(self, work: Callable[[T], R], item: T) -> "Future[R]":
        try:
            # Wrapped, because Dask looks into arguments and would run a tuple that begins with a function.
            task = self._client.submit(_Task(work, item), key=f"bandida-{uuid.uuid4().hex}")
        except Exception as error:
            raise self._blame(error) from None
        outcome: Future[R] = Future()
        self._pending[task] = item, outcome
        task.add_done_callback(self._finished.put)
        return outcome

    def _fetch_results(self) -> None:
        while (task := self._finished.get()) is not None:
            item, outcome = self._pending.pop(task)
            try:
                outcome.set_result(task.result())
            except self._dask.KilledWorker:
                outcome.set_exception(WorkerLostError("each Dask worker that was given this died on it", item))
            except BaseException as error:
                outcome.set_exception(self._blame(error) if task.status == "error" else self._lost())

    def _blame(self, error: BaseException) -> BaseException:
        return error if self._client.status == "running" else self._lost()

    def check(self) -> None:
        if self._client.status != "running":
            raise self._lost()
        now = time.monotonic()
        if now - self._looked > LOOK_EVERY_SECONDS:
            if self._threads() or now - self._looked > NO_WORKER_SECONDS:
                self._staffed = now
            self._looked = now
            if now - self._staffed > NO_WORKER_SECONDS:
                raise RunError(f"the Dask scheduler at {self._address} has had no worker for {NO_WORKER_SECONDS} s")

    def interrupt(self) -> None:
        """Dask cannot interrupt a task that has begun."""

    def close(self) -> None:
        self._finished.put(None)
        with suppress(OSError):
            self._client.close(timeout=2)

    def _threads(self) -> int:
        try:
            return int(sum(self._client.nthreads().values()))
        except (OSError, AttributeError):  # the client drops its scheduler attribute when the connection breaks
            raise self._lost() from None

    def _lost(self) -> RunError:
        return RunError(f"the connection to the Dask scheduler at {self._address} was lost")


class _Task:
    def __init__(self, work: Callable[[Any], object], item: object) -> None:
        self.work, self.item = work, item

    def __call__(self) -> object:
        return self.work(self.item)
