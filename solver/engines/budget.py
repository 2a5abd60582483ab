"""When a search must give up."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event


class Budget:
    """A limit in seconds, in positions searched, or both, and a way to stop early from another thread.

    Whatever decides what gets published must use positions alone: only they repeat on another machine.
    """

    def __init__(self, seconds: float | None = None, positions: int | None = None, stop: Event | None = None) -> None:
        self._began = time.monotonic()
        self.deadline = math.inf if seconds is None else self._began + seconds
        self.positions = math.inf if positions is None else positions
        self.stop = stop or Event()
        self.spent = 0
        self.paused_seconds = 0.0
        self._whole: Budget | None = None

    def part(self, seconds: float | None = None, positions: int | None = None) -> "Budget":
        """A share of this budget. It ends when this one does, and what it spends is spent here too."""
        part = Budget(seconds, positions)
        part._whole = self
        return part

    def share(self, fraction: float) -> "Budget":
        """A part with this fraction of the seconds and of the positions that are left."""
        positions = self.positions_left
        return self.part(
            fraction * self.seconds_left, None if math.isinf(positions) else math.ceil(fraction * positions)
        )

    def spend(self, positions: int) -> None:
        self.spent += positions
        if self._whole:
            self._whole.spend(positions)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Time spent inside, as on compiling, counts neither here nor in the budgets that this is a part of."""
        began = time.monotonic()
        try:
            yield
        finally:
            self._extend(time.monotonic() - began)

    def _extend(self, seconds: float) -> None:
        self.deadline += seconds
        self.paused_seconds += seconds
        if self._whole:
            self._whole._extend(seconds)

    @property
    def seconds_spent(self) -> float:
        """Since this budget was made, without its pauses."""
        return time.monotonic() - self._began - self.paused_seconds

    @property
    def seconds_left(self) -> float:
        own = max(0.0, self.deadline - time.monotonic())
        return min(own, self._whole.seconds_left) if self._whole else own

    @property
    def positions_left(self) -> float:
        own = max(0, self.positions - self.spent)
        return min(own, self._whole.positions_left) if self._whole else own

    @property
    def stopped(self) -> bool:
        return self.stop.is_set() or (self._whole is not None and self._whole.stopped)

    @property
    def over(self) -> bool:
        return self.stopped or not self.seconds_left or not self.positions_left
