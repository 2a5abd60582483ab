"""Standard error: notes, the library's log, and progress as a bar on a terminal or a line now and then in a log."""

import logging
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

from puzzlegen.batch import LOGGED_PACKAGES

TERMINAL_SECONDS = 0.5
LOG_SECONDS = 10.0
WIDEST_LINE = 100

_screen = threading.RLock()
_running: list["Progress"] = []  # only the last is shown
_drawn = 0  # the length of the progress line that is on the screen


class Progress:
    """`with Progress("deals", total) as progress:` and then `progress.advance()`. A short run shows nothing.

    A thread draws it, so that the clock moves during one long game and a count costs no more than an addition.
    """

    def __init__(self, noun: str, total: int | None = None, done: int = 0) -> None:
        self.noun, self.total, self.done = noun, total, done
        self.detail = ""  # said after the count
        self._done_before = done
        self._began = time.monotonic()
        self._over = threading.Event()
        self._clock = threading.Thread(target=self._tick, daemon=True)

    def __enter__(self) -> Self:
        _running.append(self)
        self._clock.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._clock.join()
        with clear_screen_line():
            _running.remove(self)

    def advance(self, count: int = 1) -> None:
        self.done += count

    def _line(self, width: int | None) -> str:
        """With a bar, if a width is given."""
        from tqdm import tqdm  # only now, since it takes as long to import as a light command takes to run

        layout = "{desc}: {n:,}" if self.done or self.total else "working"
        if self.total:
            layout += " of {total:,} |{bar}|" if width else " of {total:,}"
        layout += "{postfix}, {elapsed} so far"
        if self.total and self._done_before < self.done < self.total:
            layout += ", about {remaining} left"
        return tqdm.format_meter(
            self.done,
            self.total or 0,
            time.monotonic() - self._began,
            ncols=width,
            prefix=self.noun,
            ascii=not (sys.stderr.encoding or "").lower().startswith("utf"),
            bar_format=layout,
            postfix=self.detail,
            initial=self._done_before,
        )

    def _tick(self) -> None:
        global _drawn
        terminal = bool(sys.stderr) and sys.stderr.isatty()
        while sys.stderr and not self._over.wait(TERMINAL_SECONDS if terminal else LOG_SECONDS):
            if _running[-1] is not self:
                continue
            if terminal:
                line = self._line(min(WIDEST_LINE, shutil.get_terminal_size().columns - 1))
                with clear_screen_line():
                    _write(line)
                    _drawn = len(line)
            elif self.done or self.total or self.detail:  # else it may be a single game, whose log needs no progress
                note(self._line(None))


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


def _write(text: str) -> None:
    if sys.stderr:
        with suppress(OSError):  # a run must not fail because nobody is listening
            sys.stderr.write(text)
            sys.stderr.flush()
