"""What a long run has done so far, kept so that the same command goes on from there after a kill."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, Self

from puzzlegen.batch.files import check_free, sole_writer, writing
from solver.game.errors import BandidaError, printable


class Journal:
    """One JSON value a line, after a first line with the run's settings. A line that a kill cut short is dropped.

    A journal that another run has open is refused. So is one of other settings or of another version, whose results
    may differ, unless `force` is given: then it is started again.
    """

    def __init__(self, path: str | os.PathLike[str], settings: object, *, force: bool = False) -> None:
        self.path = Path(path)
        from importlib.metadata import version  # only here, as its import is slow

        self._heading = _line({"version": version("bandida"), "settings": settings})
        with ExitStack() as stack, writing(path):
            stack.enter_context(sole_writer(path))
            self._file = stack.enter_context(open(path, "ab", buffering=0))
            with open(path, "rb") as file:
                heading = file.readline(len(self._heading))
            if heading != self._heading:
                if not force and not self._heading.startswith(heading):
                    same_version = heading.startswith(self._heading.partition(b'"settings"')[0])
                    other = "a run with other settings" if same_version else "another version of bandida"
                    name = printable(os.fspath(path))
                    raise BandidaError(f"{name} is from {other}: finish it with that, or add --force to start again")
                self._file.truncate(0)
                self._write(self._heading)
            self.keep()
            self._open = stack.pop_all()

    @classmethod
    def of_output(cls, out: str | os.PathLike[str], settings: object, *, force: bool = False) -> Self:
        """The journal OUT.partial of a run that ends by writing `out`. A file in the way is refused now."""
        check_free(out, force=force)
        journal = cls(f"{os.fspath(out)}.partial", settings, force=force)
        if os.path.isfile(out) and os.access(out, os.W_OK):
            shutil.copymode(out, journal.path)  # the results of a private file stay private
        return journal

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def keep(self, count: int | None = None) -> None:
        """Drop all but the first `count` entries, and any that is not whole."""
        with writing(self.path), open(self.path, "rb") as file:
            size, self._count = len(file.readline()), 0
            for line in takewhile(_whole, islice(file, count)):
                size += len(line)
                self._count += 1
            self._file.truncate(size)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Any]:
        with open(self.path, "rb") as file:
            file.readline()
            yield from map(json.loads, file)

    def append(self, entry: object) -> None:
        self._write(_line(entry))
        self._count += 1

    def remove(self) -> None:
        """For when the run is finished."""
        self._file.close()
        self.path.unlink(missing_ok=True)

    def _write(self, line: bytes) -> None:
        with writing(self.path):
            while line:
                line = line[self._file.write(line) :]


def _line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _whole(line: bytes) -> bool:
    try:
        json.loads(line)
    except ValueError:
        return False
    return line.endswith(b"\n")
