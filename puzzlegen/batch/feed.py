"""The input side of a parallel map."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")

# One game can take a thousand times as long as the next, so this many results may wait behind it.
MOST_WAITING = 4096
SECOND_ITEM_SECONDS = 0.25  # how long a pipe gets to show whether it holds more than one item
POLL_SECONDS = 0.1  # on Windows, Ctrl-C is noticed only between waits


class Feed(Generic[T, R]):
    """Reads and submits items on a thread of its own, so that a silent pipe never holds back a finished result."""

    def __init__(self, items: Iterator[T]) -> None:
        self._changed = threading.Condition()
        self._held: list[T] = []  # read before there was anywhere to submit them
        self._submit: Callable[[T], Future[R]] | None = None
        self._futures: deque[Future[R]] = deque()
        self._unfinished = self._slots = 0
        self._ended = self._closed = False
        self._error: BaseException | None = None
        threading.Thread(target=self._read, args=(items,), daemon=True).start()

    def at_most_one(self) -> list[T] | None:
        """All the items if there are fewer than two, else None."""
        with self._changed:
            self._until(lambda: self._held or self._ended)
            self._changed.wait_for(lambda: len(self._held) > 1 or self._ended, SECOND_ITEM_SECONDS)
            return self._held if self._ended and len(self._held) < 2 and not self._error else None

    def start(self, submit: "Callable[[T], Future[R]]", slots: int) -> None:
        """Submit each item from now on, with at most `slots` of them unfinished."""
        with self._changed:
            self._submit, self._slots = submit, slots
            self._submit_held()

    def next_future(self) -> "Future[R] | None":
        """None after the last. An error in reading the items is raised in its turn."""
        with self._changed:
            self._until(lambda: self._futures or self._ended)
            if self._futures:
                if len(self._futures) == MOST_WAITING // 2:
                    self._changed.notify_all()
                return self._futures.popleft()
        if self._error:
            raise self._error
        return None

    def close(self) -> None:
        """Submit no more."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _until(self, condition: Callable[[], object]) -> None:
        while not self._changed.wait_for(condition, POLL_SECONDS):
            pass

    def _read(self, items: Iterator[T]) -> None:
        try:
            for item in items:
                with self._changed:
                    self._held.append(item)
                    self._submit_held()
                    if self._is_full():
                        # Until half empty, since to wake for each item costs as much as a small game does.
                        self._changed.wait_for(lambda: self._closed or not self._is_full(share=2))
                    if self._closed:
                        return
        except BaseException as error:
            self._error = error
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def _is_full(self, share: int = 1) -> bool:
        if not self._submit:
            return len(self._held) > 1
        return self._unfinished >= self._slots // share or len(self._futures) >= MOST_WAITING // share

    def _submit_held(self) -> None:
        while self._submit and self._held and not self._closed:
            self._futures.append(future := self._submit(self._held.pop(0)))
            self._unfinished += 1
            future.add_done_callback(self._finished)
        self._changed.notify_all()

    def _finished(self, _: "Future[Any]") -> None:
        with self._changed:
            self._unfinished -= 1
            if self._unfinished == self._slots // 2 - 1:
                self._changed.notify_all()
