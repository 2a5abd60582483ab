"""The folders in which machine code is kept. Each file begins with a checksum, since damaged code would crash."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def read(name: str) -> bytes | None:
    """What was written under this name, or None if it is missing or damaged. The folder may be read-only."""
    for place in _places():
        with contextlib.suppress(OSError):
            data = (place / name).read_bytes()
            checksum, code = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
            if checksum == _checksum(name, code):
                return code
    return None


def write(name: str, code: bytes) -> None:
    """A file that a kill or a full disk cuts short fails its checksum, so the next run just compiles again."""
    if root := folder():
        with contextlib.suppress(OSError):
            (root / name).write_bytes(_checksum(name, code) + code)


@contextlib.contextmanager
def locked(names: Iterable[str]) -> Iterator[None]:
    """Wait until no other process is compiling any of these. All lock in one order, so none waits for ever."""
    from filelock import FileLock  # only here, as its import would slow every later run

    with contextlib.ExitStack() as stack:
        if root := folder():
            for name in sorted(names):
                stack.enter_context(FileLock(root / f"{name}.lock"))
        yield


@cache
def folder() -> Path | None:
    """The first of the places that can be written."""
    return next(filter(_can_be_written, _places()), None)


def _can_be_written(place: Path) -> bool:
    try:
        place.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=place).close()
    except OSError:
        return False
    return True


def _checksum(name: str, code: bytes) -> bytes:
    return hashlib.sha256(name.encode() + code).digest()


def _places() -> Iterator[Path]:
    """A chosen folder comes alone if it can be written, so that a new or empty one means an empty cache."""
    if chosen := os.environ.get("BANDIDA_CACHE_DIR") or os.environ.get("NUMBA_CACHE_DIR"):
        yield (place := Path(chosen).absolute() / "kernel")
        if _can_be_written(place):
            return
    yield user_cache_path("bandida", appauthor=False) / "kernel"
