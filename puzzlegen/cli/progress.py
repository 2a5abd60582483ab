"""Standard error: notes, the library's log, and a progress bar if it is a terminal."""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Self

from puzzlegen.batch import LOGGED_PACKAGES

REDRAW_SECONDS = 0.5


class Progress:
    """`with Progress("deals", total) as progress:` and then `progress.advance()`. A short run shows nothing.

    A thread draws it, so that the clock moves during one long game.
    """

    def __init__(self, noun: str, total: int | None = None, done: int = 0) -> None:
        self.noun, self.total, self.done = noun, total, done
        self.detail = ""  # said after the count
        self._over = threading.Event()
        self._drawer = threading.Thread(target=self._draw, daemon=True)

    def __enter__(self) -> Self:
        self._drawer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._drawer.join()

    def advance(self) -> None:
        self.done += 1

    def reach(self, done: int) -> None:
        """An `on_progress` for the API."""
        self.done = done

    def _draw(self) -> None:
        if self._over.wait(REDRAW_SECONDS):
            return
        from tqdm import tqdm  # only now, since it takes as long to import as a light command takes to run

        with tqdm(desc=self.noun, total=self.total, initial=self.done, unit="", leave=False, disable=None) as bar:
            while not self._over.wait(REDRAW_SECONDS):
                bar.n, bar.total = self.done, self.total
                bar.set_postfix_str(self.detail)


def above_progress() -> AbstractContextManager[None]:
    """Keep any progress bar out of the way of what is printed inside."""
    bars = getattr(sys.modules.get("tqdm"), "tqdm", None)
    return bars.external_write_mode() if bars else nullcontext()


def note(message: str) -> None:
    """A line on standard error. A run must not fail because nobody is listening."""
    if sys.stderr:
        with suppress(OSError), above_progress():
            print(message, file=sys.stderr, flush=True)


@contextmanager
def logs_shown() -> Iterator[None]:
    """Print what the library logs at INFO and above as notes."""
    loggers = [logging.getLogger(package) for package in LOGGED_PACKAGES]
    levels, notes = [logger.level for logger in loggers], _Notes()
    for logger in loggers:
        logger.setLevel(logging.INFO)
        logger.addHandler(notes)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)
            logger.removeHandler(notes)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(("Warning: " if record.levelno >= logging.WARNING else "") + record.getMessage())
