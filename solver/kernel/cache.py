"""The folder in which machine code is kept. Each file begins with a checksum, since damaged code would crash."""

import contextlib
import hashlib
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def read(name: str) -> bytes | None:
    """What was written under this name, or None if it is missing or damaged."""
    if not (root := folder()):
        return None
    try:
        data = (root / name).read_bytes()
    except OSError:
        return None
    checksum, code = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    return code if checksum == _checksum(name, code) else None


def write(name: str, code: bytes) -> None:
    """Keep it if that is possible. A full disk only means that the next run compiles again."""
    if root := folder():
        draft = root / f"{name}.{os.getpid()}.draft"
        with contextlib.suppress(OSError):
            try:
                draft.write_bytes(_checksum(name, code) + code)
                draft.replace(root / name)
            finally:
                draft.unlink(missing_ok=True)


@contextlib.contextmanager
def locked(names: Iterable[str]) -> Iterator[None]:
    """Wait until no other process is compiling any of these. All lock in one order, so none waits for ever."""
    from filelock import FileLock  # only here, as its import would slow every later run

    with contextlib.ExitStack() as stack:
        for name in sorted(names):
            with contextlib.suppress(OSError, NotImplementedError):  # without a lock each run compiles for itself
                if root := folder():
                    stack.enter_context(FileLock(root / f"{name}.lock"))
        yield


@cache
def folder() -> Path | None:
    """The first of the usual places that can be written."""
    for root in _places():
        with contextlib.suppress(OSError):
            (place := root.absolute() / "kernel").mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=place).close()
            return place
    return None


def _checksum(name: str, code: bytes) -> bytes:
    return hashlib.sha256(name.encode() + code).digest()


def _places() -> Iterator[Path]:
    if chosen := os.environ.get("BANDIDA_CACHE_DIR") or os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    from platformdirs import user_cache_path

    # The XDG specification says to ignore a relative XDG_CACHE_HOME, which would put a cache in every working folder.
    with contextlib.suppress(RuntimeError):
        if (usual := user_cache_path("bandida", appauthor=False)).is_absolute():
            yield usual
        yield Path.home() / ".cache" / "bandida"
    yield Path(__file__).parent / "__pycache__"
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            # The cache holds code that gets run, so in a shared folder it must be this user's alone.
            private = Path(tempfile.gettempdir()) / f"bandida-{os.getuid()}"
            private.mkdir(mode=0o700, exist_ok=True)
            if (status := private.lstat()).st_uid == os.getuid() and not status.st_mode & 0o077:
                yield private
