"""Files that are either whole or absent, that replace nothing unasked, and that have one writer at a time."""

import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from puzzlegen.batch.errors import RunError
from puzzlegen.batch.locks import LockedError, held
from solver.game.errors import BandidaError, printable

LONGEST_NAME = 255  # bytes, on all common file systems
LOCK_SUFFIX = ".bandida-lock"
DRAFT_SUFFIX = ".bandida-part"  # as long as LOCK_SUFFIX, so that one name fits if the other does


class ExistsError(BandidaError):
    """A file is in the way, and nobody asked to replace it."""


class InUseError(BandidaError):
    """Another run is writing the file or folder."""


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
    with writing(path), sole_writer(path) as draft:
        with open(draft, "xb") as file:
            copy_access(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if force or not _linked(draft, target):
            check_free(path, force=force)
            os.replace(draft, target)


@contextmanager
def sole_writer(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Refuse any other writer of this file during the block. Gives a free name for a draft, which goes at the end."""
    target = Path(os.path.realpath(path))
    lock_file = target.with_name(fitting_name(f".{target.name}", LOCK_SUFFIX))
    with _claimed(lock_file, path):
        yield lock_file.with_suffix(DRAFT_SUFFIX)


@contextmanager
def sole_folder_writer(path: str | os.PathLike[str]) -> Iterator[None]:
    """Make the folder, refuse any other run that wants it during the block, and clear away a killed run's drafts."""
    folder = Path(path)
    if folder.exists() and not folder.is_dir():
        raise BandidaError(f"{printable(os.fspath(path))} is a file: name a folder")
    with _claimed(folder / f".{LOCK_SUFFIX}", path):
        for lock_file in list(folder.rglob(f".?*{LOCK_SUFFIX}")):
            with suppress(InUseError, RunError), _claimed(lock_file, lock_file):
                pass
        yield


@contextmanager
def _claimed(lock_file: Path, path: str | os.PathLike[str]) -> Iterator[None]:
    """Only a lock's holder writes the draft beside it, so a draft that is there already is a killed run's."""
    draft = lock_file.with_suffix(DRAFT_SUFFIX)
    with ExitStack() as stack:
        with writing(path):
            lock_file.parent.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(held(lock_file))
            except LockedError:
                name = printable(os.fspath(path))
                raise InUseError(f"another run is writing {name}: wait for it to end, or write elsewhere") from None
            draft.unlink(missing_ok=True)
        try:
            yield
        finally:
            with suppress(OSError):
                draft.unlink()


def fitting_name(stem: str, suffix: str) -> str:
    """`stem + suffix`, with a stem that is too long for the file system cut short and told apart by a checksum."""
    most = LONGEST_NAME - len(suffix)
    if len(whole := os.fsencode(stem)) > most:
        checksum = f"-{zlib.crc32(whole):08x}"
        stem = whole[: most - len(checksum)].decode(errors="ignore") + checksum
    return stem + suffix


def copy_access(old: str | os.PathLike[str], new: str | os.PathLike[str]) -> None:
    """Let the same people read and write a new file as may the one it replaces, if there is one."""
    with suppress(OSError):
        shutil.copymode(old, new)
        if hasattr(os, "chown"):
            os.chown(new, -1, os.stat(old).st_gid)
            os.chown(new, os.stat(old).st_uid, -1)  # only root may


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
