"""Compiling everything ahead of its first use."""

import errno
import re
from pathlib import Path

import solver
from solver.jit import cache
from solver.kernel import warm_up

_ENTRY = re.compile(rb"^@entry\b", re.MULTILINE)


def prepare() -> Path:
    """Compile all that the product will ever compile, on all cores, as `bandida prepare` does.

    Returns:
        The folder that holds the machine code. It serves every install of this version with the same Python, numba
        and kind of processor.

    Raises:
        OSError: No cache folder can be written, so the work would be lost.
    """
    if (folder := cache.folder()) is None:
        raise OSError(errno.EACCES, "no folder for the compiled code can be written: set BANDIDA_CACHE_DIR to one")
    warm_up(*compiled_modules())
    return folder


def compiled_modules() -> list[str]:
    """The modules that define an entry. They are found in the source, so that no list can miss a new one."""
    packages = Path(solver.__file__).parent, Path(__file__).parents[1]
    return [
        ".".join(path.relative_to(package.parent).with_suffix("").parts)
        for package in packages
        for path in sorted(package.rglob("*.py"))
        if _ENTRY.search(path.read_bytes())
    ]
