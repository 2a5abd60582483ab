"""Progress on standard error: one line that is redrawn on a terminal, and a line now and then in a log."""

import logging
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

TERMINAL_SECONDS = 0.5
LOG_SECONDS = 10.0

_screen = threading.RLock()
_drawn = 0  # the length of the progress line that is on the screen


class Progress:
    """`with Progress("deals", total) as progress:` and then `progress.advance()`. A short run shows nothing."""

    def __init__(self, noun: str, total: int | None = None, done: int = 0) -> None:
        self.noun, self.total, self.done = noun, total, done
        self.detail = ""  # said after the count
        self._done_before = done
        self._began = time.monotonic()
        self._over = threading.Event()
        self._clock = threading.Thread(target=self._tick, daemon=True)

    def __enter__(self) -> Self:
        self._clock.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._clock.join()
        with clear_screen_line():
            pass

    def advance(self, count: int = 1) -> None:
        self.done += count

    def __str__(self) -> str:
        seconds = time.monotonic() - self._began
        count = f"{self.noun}: {self.done:,}" + (f" of {self.total:,}" if self.total else "")
        parts = [count if self._counting else "working", self.detail, f"{_duration(seconds)} so far"]
        if self.total and self._done_before < self.done < self.total:
            parts.append(
                f"about {_duration(seconds * (self.total - self.done) / (self.done - self._done_before))} left"
            )
        return ", ".join(filter(None, parts))

    @property
    def _counting(self) -> bool:
        """Until then it may be a single game, whose log needs no progress."""
        return bool(self.done or self.total or self.detail)

    def _tick(self) -> None:
        global _drawn
        terminal = bool(sys.stderr) and sys.stderr.isatty()
        while not self._over.wait(TERMINAL_SECONDS if terminal else LOG_SECONDS):
            if not terminal and not self._counting:
                continue
            with clear_screen_line():
                line = str(self)[: shutil.get_terminal_size().columns - 1] if terminal else f"{self}\n"
                _write(line)
                _drawn = len(line) if terminal else 0


@contextmanager
def clear_screen_line() -> Iterator[None]:
    """Keep the progress line out of the way of what is printed inside."""
    global _drawn
    with _screen:
        if _drawn:
            _write("\r" + " " * _drawn + "\r")
            _drawn = 0
        yield


def note(message: str) -> None:
    """A line on standard error."""
    with clear_screen_line():
        _write(message + "\n")


def show_logs() -> None:
    """Print what the library logs at INFO and above as notes. For a process of our own, never for a caller's."""
    for package in ("solver", "puzzlegen"):
        logger = logging.getLogger(package)
        logger.setLevel(logging.INFO)
        logger.addHandler(_NOTES)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(("Warning: " if record.levelno >= logging.WARNING else "") + record.getMessage())


_NOTES = _Notes()


def _write(text: str) -> None:
    if sys.stderr:
        with suppress(OSError):  # a run must not fail because nobody is listening
            sys.stderr.write(text)
            sys.stderr.flush()


def _duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"
