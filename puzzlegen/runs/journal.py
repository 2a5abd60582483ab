"""What a long run has done so far, kept so that the same command goes on from there after a kill."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from puzzlegen.runs.files import ExistsError, writing
from solver.game.errors import printable


class Journal:
    """One JSON value a line, after a first line with the run's settings. A line that a kill cut short is dropped.

    A journal of other settings is refused, unless `force` is given: then it is started again.
    """

    def __init__(self, path: str | os.PathLike[str], settings: object, *, force: bool = False) -> None:
        self.path = Path(path)
        self._heading = _line({"journal": 1, "settings": settings})
        with writing(path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch()
            with open(path, "rb") as file:
                heading = file.readline(len(self._heading))
                kept = [len(heading), 0]
                if heading == self._heading:
                    for line in file:
                        if not _whole(line):
                            break
                        kept = [kept[0] + len(line), kept[1] + 1]
                elif force or self._heading.startswith(heading):
                    kept = [0, 0]
                else:
                    raise ExistsError(
                        f"{printable(os.fspath(path))} is not from a run with these settings: "
                        "repeat that run's command to finish it, or add --force to start again"
                    )
            size, self._count = kept
            os.truncate(path, size)
            self._file = open(path, "ab", buffering=0)  # noqa: SIM115 - it is closed by __exit__
        if not size:
            self._write(self._heading)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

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
