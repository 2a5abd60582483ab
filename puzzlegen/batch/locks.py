"""Locks that the system lifts when their process dies, and whose files are gone afterwards.

filelock is not used here because it leaves its files behind, and these lie among a user's results.
"""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


class LockedError(Exception):
    """Another process or thread holds the lock."""


@contextmanager
def held(lock_file: Path) -> Iterator[None]:
    """Hold the lock for the block, or raise LockedError at once."""
    descriptor = _acquire(lock_file)
    try:
        yield
    finally:
        if sys.platform == "win32":  # it cannot delete an open file, so also not one that the next holder has opened
            os.close(descriptor)
        with suppress(OSError):
            lock_file.unlink()
        if sys.platform != "win32":
            os.close(descriptor)


def _acquire(lock_file: Path) -> int:
    while True:
        descriptor = os.open(lock_file, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            _lock(descriptor)
            # The last holder may have deleted the file since we opened it. A lock on that file keeps nobody out.
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(descriptor), lock_file.stat()):
                    return descriptor
        except BaseException:
            os.close(descriptor)
            raise
        os.close(descriptor)


def _lock(descriptor: int) -> None:
    try:
        if sys.platform == "win32":
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise LockedError from None
    except OSError as error:
        if error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):  # a file system with no locks at all
            raise
