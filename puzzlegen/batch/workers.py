"""An ordered, streaming map: in this process, on spawned processes, or on a Dask cluster."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cached_property
from itertools import chain, count, islice
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread
from typing import Protocol, Self, TypeVar

from puzzlegen.batch.errors import WorkerLostError
from solver.jit.threads import all_cores

T = TypeVar("T")
R = TypeVar("R")

SLOTS_A_WORKER = 16
MOST_WAITING = 4096  # one game can take a thousand times as long as the next, so many results may wait behind it
SECOND_ITEM_SECONDS = 0.25  # how long a pipe gets to show whether it holds more than one item
POLL_SECONDS = 0.1  # on Windows, Ctrl-C is noticed only between waits


class Pool(Protocol):
    size: int  # how many items it works on at once

    def submit(self, work: Callable[[T], R], item: T) -> "Future[R]": ...

    def check(self) -> None:
        """Called while a result is awaited. Raises RunError if none can come."""

    def close(self) -> None:
        """Stop at once, whatever is in hand."""


class Workers:
    """`with Workers(jobs, scheduler) as workers:` and then `workers.map(...)`, any number of times.

    Processes start when they are first needed, and end with the block.
    """

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        self._jobs = jobs
        self.scheduler = scheduler
        self._pool: Pool | None = None

    @cached_property
    def jobs(self) -> int:
        """Counted late, since one item needs no workers and the count takes as long as a light command."""
        return self._jobs or all_cores()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.close()

    def map(
        self,
        work: Callable[[T], R],
        items: Iterable[T],
        *,
        alone: Callable[[T], R] | None = None,
        if_lost: Callable[[T, WorkerLostError], R] | None = None,
    ) -> Generator[R, None, None]:
        """`work(item)` for each item, in order, each as soon as it and those before it are known.

        `work` must pickle, and may run twice for an item if a worker dies. `items` may be endless, and is read ahead
        by another thread. A single item is done in this process, by `alone` if given. An exception from `work` is
        raised in its turn. So is WorkerLostError, unless `if_lost` gives a result in its place.
        """
        if self._jobs == 1 and not self.scheduler:
            yield from map(work, items)
            return
        items = rest = iter(items)
        if not self.scheduler:
            first = list(islice(rest, 1))
            second = _on_a_thread(lambda: list(islice(rest, 1)))
            if wait([second], SECOND_ITEM_SECONDS).done and not second.exception() and not second.result():
                yield from map(alone or work, first)
                return
            items = chain(first, chain.from_iterable(map(Future.result, [second])), rest)
        yield from self._in_pool(work, items, if_lost)

    def _in_pool(
        self, work: Callable[[T], R], items: Iterator[T], if_lost: Callable[[T, WorkerLostError], R] | None
    ) -> Iterator[R]:
        """Items are read and submitted on a thread, so that a silent pipe never holds back a finished result."""
        pool = self._pool = self._pool or self._open_pool()
        submitted: SimpleQueue[Future[R] | None] = SimpleQueue()
        half, finished = SLOTS_A_WORKER * pool.size // 2, count(1)
        slots, room = Semaphore(2 * half), Semaphore(MOST_WAITING)

        def free_slots(_: object) -> None:
            if next(finished) % half == 0:  # to wake the feeding thread for each item costs as much as a small game
                slots.release(half)

        def feed() -> None:
            for item in items:
                slots.acquire()
                room.acquire()
                if self._pool is not pool:
                    return
                submitted.put(future := pool.submit(work, item))
                future.add_done_callback(free_slots)

        try:
            feeding = _on_a_thread(feed)
            feeding.add_done_callback(lambda _: submitted.put(None))
            while awaited := _next(submitted):
                while not awaited.done() and not wait([awaited], POLL_SECONDS).done:
                    pool.check()
                room.release()
                lost = awaited.exception()
                yield if_lost(lost.item, lost) if if_lost and isinstance(lost, WorkerLostError) else awaited.result()
            feeding.result()  # an error in reading the items is raised in its turn
        except BaseException:
            self.close()  # the work in hand is no longer wanted
            slots.release()  # so that the feeding thread sees that
            room.release()
            raise

    def _open_pool(self) -> Pool:
        if self.scheduler:
            from puzzlegen.batch.cluster import ClusterPool

            return ClusterPool(self.scheduler)
        from puzzlegen.batch.processes import ProcessPool

        return ProcessPool(self.jobs)


def _on_a_thread(work: Callable[[], T]) -> "Future[T]":
    """A silent pipe may never let the work end, and an executor's thread would then keep the process alive."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return outcome


def _next(queue: SimpleQueue[T]) -> T:
    while True:
        with suppress(Empty):
            return queue.get(timeout=POLL_SECONDS)
