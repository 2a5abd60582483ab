"""An ordered, streaming map: in this process, on spawned processes, or on a Dask cluster."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from functools import cached_property, partial
from typing import Protocol, Self, TypeVar

from puzzlegen.batch.errors import WorkerLostError
from puzzlegen.batch.feed import POLL_SECONDS, Feed
from solver.jit.threads import all_cores

T = TypeVar("T")
R = TypeVar("R")

SLOTS_A_WORKER = 16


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
        feed: Feed[T, R] = Feed(iter(items))
        try:
            if not self.scheduler and (few := feed.at_most_one()) is not None:
                yield from map(alone or work, few)
            else:
                yield from self._in_pool(work, feed, if_lost)
        finally:
            feed.close()

    def _in_pool(
        self, work: Callable[[T], R], feed: "Feed[T, R]", if_lost: Callable[[T, WorkerLostError], R] | None
    ) -> Iterator[R]:
        pool = self._pool = self._pool or self._open_pool()
        try:
            feed.start(partial(pool.submit, work), slots=SLOTS_A_WORKER * pool.size)
            while awaited := feed.next_future():
                while not awaited.done() and not wait([awaited], POLL_SECONDS).done:
                    pool.check()
                lost = awaited.exception()
                yield if_lost(lost.item, lost) if if_lost and isinstance(lost, WorkerLostError) else awaited.result()
        except BaseException:
            feed.close()
            self.close()  # the work in hand is no longer wanted
            raise

    def _open_pool(self) -> Pool:
        if self.scheduler:
            from puzzlegen.batch.cluster import ClusterPool

            return ClusterPool(self.scheduler)
        from puzzlegen.batch.processes import ProcessPool

        return ProcessPool(self.jobs)
