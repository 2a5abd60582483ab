"""Files that are either whole or absent, that replace nothing unasked, and that have one writer at a time."""

import os
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from puzzlegen.batch.errors import RunError
from solver.game.errors import BandidaError, printable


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
    from boltons.fileutils import atomic_save  # only here, as its import would slow the commands that write nothing

    check_free(path, force=force)
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe must be written to, not replaced
        with writing(path), open(path, "wb") as file:
            yield file
        return
    target, draft = os.path.realpath(path), _beside(path, ".part")
    # Only the holder of the lock writes the draft, so one that is there already is a killed run's.
    with writing(path), sole_writer(path), atomic_save(target, part_file=draft.name, overwrite_part=True) as file:
        yield file
        file.flush()  # a full disk shows here, where the draft is still cleared away
        check_free(path, force=force)


def sole_writer(path: str | os.PathLike[str]) -> AbstractContextManager[None]:
    """Refuse any other writer of this file during the block."""
    return _locked(_beside(path, ".lock"), path)


def sole_folder_writer(path: str | os.PathLike[str]) -> AbstractContextManager[None]:
    """Make the folder, and refuse any other run that wants it during the block."""
    if os.path.exists(path) and not os.path.isdir(path):
        raise BandidaError(f"{printable(os.fspath(path))} is a file: name a folder")
    return _locked(Path(path, ".bandida.lock"), path)


def check_free(path: str | os.PathLike[str], *, force: bool = False) -> None:
    """Call it before long work, so that a file in the way is named at once."""
    if not os.fspath(path):  # as from a shell variable that is not set
        raise BandidaError("the name of the file to write is empty")
    if os.fspath(path) == "-":
        raise BandidaError("this cannot be written to standard output: name a file")
    if os.path.isdir(path):
        raise BandidaError(f"{printable(os.fspath(path))} is a folder: name a file")
    if not force and os.path.isfile(path):
        raise BandidaError(f"{printable(os.fspath(path))} already exists: add --force to replace it")


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[None]:
    """Name the file in any failure of the disk."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RunError(f"{printable(os.fspath(path))} cannot be written: {error.strerror or error}") from None


def _beside(path: str | os.PathLike[str], suffix: str) -> Path:
    """A hidden name that goes with this file, and is short however long the file's own is."""
    target = Path(os.path.realpath(path))
    return target.with_name(f".bandida-{zlib.crc32(os.fsencode(target.name)):08x}{suffix}")


@contextmanager
def _locked(lock_file: Path, path: str | os.PathLike[str]) -> Iterator[None]:
    """The system lifts the lock if its process dies."""
    from filelock import FileLock, Timeout  # likewise slow to import

    with writing(path):
        lock_file.parent.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(lock_file, thread_local=False).acquire(blocking=False)
        except Timeout:
            name = printable(os.fspath(path))
            raise BandidaError(f"another run is writing {name}: wait for it to end, or write elsewhere") from None
    with held:
        try:
            yield
        finally:
            with suppress(OSError):
                lock_file.unlink()  # it lies among a user's results
