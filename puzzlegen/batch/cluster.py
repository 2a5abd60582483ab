"""A Dask cluster as a pool. The scheduler and each worker must have the same code as this machine."""

import logging
import pickle
import pkgutil
import queue
import threading
import time
import uuid
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from puzzlegen.batch.digest import DIGEST
from puzzlegen.batch.errors import RunError, WorkerLostError
from solver.game.errors import BandidaError, printable, quote

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 60
LOOK_EVERY_SECONDS = 2
LEAST_SIZE = 2  # workers may join later
# These log a traceback for what we report in a line. Dask gives each a level of its own.
NOISY_LOGGERS = ("distributed", "distributed.client", "tornado.application", "asyncio")
# Asked for through the standard library, so that a machine without the package can still answer.
DIGEST_NAME = "puzzlegen.batch.digest:DIGEST"


class ClusterPool:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise BandidaError("--scheduler needs Dask: install this package with its dask extra, '.[dask]'") from None
        for name in NOISY_LOGGERS:
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._dask: Any = distributed
        self._address = quote(address)
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (ValueError, TypeError) as error:
            raise BandidaError(f"{self._address} is not a scheduler address like tcp://host:8786: {error}") from None
        except OSError:
            raise RunError(f"no Dask scheduler answers at {self._address}") from None
        self._looked = self._staffed = time.monotonic()
        self._pending: dict[Any, tuple[object, Future[Any]]] = {}  # Dask forgets a task whose future nobody holds
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        try:
            self._compare_code()
            self.size = max(LEAST_SIZE, self._threads())
        except BaseException:
            self.close()
            raise
        # Fetching a result can wait for ever once the scheduler is gone. In Dask's own callback thread, which is no
        # daemon, that would keep this process from ending.
        threading.Thread(target=self._fetch_results, daemon=True).start()

    def submit(self, work: Callable[[T], R], item: T) -> "Future[R]":
        try:
            task = self._client.submit(
                pickle.loads, pickle.dumps(_Sealed(partial(work, item))), key=f"bandida-{uuid.uuid4().hex}"
            )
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
                outcome.set_result(self._fetch(task, item))
            except BaseException as error:
                outcome.set_exception(error)

    def _fetch(self, task: Any, item: object) -> Any:
        try:
            sealed = task.result()
        except self._dask.KilledWorker:
            raise WorkerLostError("each Dask worker that was given this died on it", item) from None
        except BaseException as error:
            if task.status != "error":
                raise self._lost() from None
            # An error of the work itself comes back as its result. So this is likely an odd worker that joined late.
            self._compare_code()
            raise self._blame(RunError(f"a Dask worker could not run a task: {printable(repr(error))}")) from None
        result, failure = pickle.loads(sealed)
        if failure:
            raise failure
        return result

    def _compare_code(self) -> None:
        """Raises RunError, naming each machine whose code is not ours."""
        try:
            try:
                scheduler = self._client.run_on_scheduler(pkgutil.resolve_name, DIGEST_NAME)
            except (ImportError, AttributeError) as error:
                scheduler = error
            workers = self._client.run(pkgutil.resolve_name, DIGEST_NAME, on_error="return")
        except Exception as error:
            raise self._lost() if isinstance(error, OSError) else self._blame(error) from None
        answers = {f"scheduler at {self._address}": scheduler}
        answers |= {f"worker at {quote(address)}": answer for address, answer in sorted(workers.items())}
        if odd := [f"the Dask {name} {fault}" for name, answer in answers.items() if (fault := _fault(answer))]:
            raise self._blame(
                RunError(f"{'; '.join(odd)}. Install the same code as here (digest {DIGEST}), and restart")
            )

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


def _fault(answer: object) -> str | None:
    """What is wrong with a machine that gave this when asked for its digest."""
    if answer == DIGEST or isinstance(answer, OSError):  # one that cannot be reached gets no work either
        return None
    if isinstance(answer, ModuleNotFoundError) and "'puzzlegen'" in str(answer):
        return "lacks the bandida package"
    return f"has other code (digest {printable(answer)})" if isinstance(answer, str) else "has another release"


class _Sealed:
    """A task that runs when it is unpickled, so that Dask sees only bytes.

    A worker that cannot unpickle a task dies of that, and takes a minute to be given up. This way it gives an error.
    """

    def __init__(self, task: Callable[[], object]) -> None:
        self._task = pickle.dumps(task)

    def __reduce__(self) -> tuple[Any, ...]:
        return _run, (DIGEST, self._task)


def _run(digest: str, task: bytes) -> bytes:
    if digest != DIGEST:
        raise RunError("it has other code")
    work = pickle.loads(task)
    try:
        return pickle.dumps((work(), None))
    except Exception as error:
        return pickle.dumps((None, error))
