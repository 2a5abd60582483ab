"""What can go wrong in a run whose input is good."""

from typing import Any


class RunError(RuntimeError):
    """A worker, a cluster or a disk failed. The message is fit to show to a user."""


class WorkerLostError(RunError):
    """Each worker that was given one item died on it."""

    def __init__(self, message: str, item: Any = None) -> None:
        super().__init__(message)
        self.item = item
