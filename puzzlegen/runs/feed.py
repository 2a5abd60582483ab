"""The input side of a parallel map."""

import queue
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")
Entry = TypeVar("Entry")

# One game can take a thousand times as long as the next, so this many results may wait behind it.
MOST_WAITING = 4096
SECOND_ITEM_SECONDS = 0.25  # how long a pipe gets to show whether it holds more than one item
POLL_SECONDS = 0.1


class Feed(Generic[T, R]):
    """Reads and submits items on threads of its own, so that a silent pipe never holds back a finished result."""

    def __init__(self, items: Iterator[T]) -> None:
        self._closed = threading.Event()
        self._items: queue.Queue[tuple[T] | BaseException | None] = queue.Queue(2)  # None ends both queues
        self._futures: queue.Queue[Future[R] | None] = queue.Queue(MOST_WAITING)
        self._peeked: list[tuple[T] | BaseException | None] = []
        threading.Thread(target=self._read, args=(items,), daemon=True).start()

    def at_most_one(self) -> tuple[T, ...] | None:
        """All the items if there are fewer than two, else None."""
        self._peeked.append(first := self._get(self._items))
        if first is None:
            return ()
        with suppress(queue.Empty):
            self._peeked.append(second := self._items.get(timeout=SECOND_ITEM_SECONDS))
            if second is None and isinstance(first, tuple):
                return first
        return None

    def start(self, submit: "Callable[[T], Future[R]]", slots: int) -> None:
        threading.Thread(target=self._submit_all, args=(submit, threading.Semaphore(slots)), daemon=True).start()

    def next_future(self) -> "Future[R] | None":
        return self._get(self._futures)

    def submitted(self) -> "list[Future[R]]":
        return [future for _ in range(self._futures.qsize()) if (future := self._futures.get())]

    def close(self) -> None:
        self._closed.set()

    def _read(self, items: Iterator[T]) -> None:
        try:
            for item in items:
                if not self._put(self._items, (item,)):
                    return
        except BaseException as error:
            self._put(self._items, error)
        else:
            self._put(self._items, None)

    def _submit_all(self, submit: "Callable[[T], Future[R]]", slots: threading.Semaphore) -> None:
        try:
            while entry := self._peeked.pop(0) if self._peeked else self._get(self._items):
                if isinstance(entry, BaseException):
                    raise entry
                slots.acquire()
                if self._closed.is_set():
                    return
                future = submit(entry[0])
                future.add_done_callback(lambda _: slots.release())
                self._put(self._futures, future)
        except BaseException as error:
            failed: Future[R] = Future()
            failed.set_exception(error)
            self._put(self._futures, failed)
        self._put(self._futures, None)

    def _put(self, line: "queue.Queue[Any]", entry: object) -> bool:
        while not self._closed.is_set():
            with suppress(queue.Full):
                line.put(entry, timeout=POLL_SECONDS)
                return True
        return False

    def _get(self, line: "queue.Queue[Entry]") -> "Entry | None":
        while not self._closed.is_set():
            with suppress(queue.Empty):
                return line.get(timeout=POLL_SECONDS)
        return None
