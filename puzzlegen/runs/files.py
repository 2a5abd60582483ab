"""Files that are either whole or absent, and that replace nothing unasked."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from puzzlegen.runs.errors import RunError
from solver.game.errors import BandidaError, printable


class ExistsError(BandidaError):
    """A file is in the way, and nobody asked to replace it."""


def write_file(path: str | os.PathLike[str], data: str | bytes, *, force: bool = False) -> None:
    """Text is written as UTF-8 with its line ends as they are. A file that already holds the same bytes is fine."""
    data = data.encode() if isinstance(data, str) else data
    with suppress(OSError):
        if os.path.isfile(path) and os.path.getsize(path) == len(data) and Path(path).read_bytes() == data:
            return
    with atomic_file(path, force=force) as file:
        file.write(data)


@contextmanager
def atomic_file(path: str | os.PathLike[str], *, force: bool = False) -> Iterator[BinaryIO]:
    """A file that gets its name only when the block ends well. Missing folders are made."""
    check_free(path, force=force)
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe must be written to, not replaced
        with writing(path), open(path, "wb") as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        with writing(path):
            target.parent.mkdir(parents=True, exist_ok=True)
            with open(draft, "xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if force or not _linked(draft, target):
                check_free(path, force=force)
                os.replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def check_free(path: str | os.PathLike[str], *, force: bool = False) -> None:
    """Call it before long work, so that a file in the way is named at once."""
    if os.path.isdir(path):
        raise BandidaError(f"{printable(os.fspath(path))} is a folder: name a file")
    if not force and os.path.isfile(path):
        raise ExistsError(f"{printable(os.fspath(path))} already exists: add --force to replace it")


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[None]:
    """Name the file in any failure of the disk."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RunError(f"{printable(os.fspath(path))} cannot be written: {error.strerror or error}") from None


def _linked(draft: Path, target: Path) -> bool:
    """Unlike a rename, a link fails if the name was taken meanwhile. Not every file system has links."""
    try:
        os.link(draft, target)
    except OSError:
        return False
    return True
