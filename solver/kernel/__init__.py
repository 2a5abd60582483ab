"""The rules in compiled code, and how any compiled code of the project is built and cached.

Compiled code elsewhere imports what it needs from `solver.kernel.interface`. That imports numba, which is slow, so
this file holds only `warm_up` and `cache_folder`, and may be imported anywhere.
"""

import gc
import sys
from pathlib import Path

from solver.core.slow_imports import import_whole

_warm: set[str] = set()


def cache_folder() -> Path | None:
    """Where the machine code is kept, or None if no folder can be written."""
    from solver.kernel.cache import folder

    return folder()


def warm_up(*modules: str) -> None:
    """Import these modules and load the machine code of their entries, so that no time limit pays for it.

    What the cache lacks is compiled first, on all cores, and the log says so. A second call costs nothing.
    """
    if _warm.issuperset(modules):
        return
    names = ("solver.kernel.encoding", *modules)
    # Importing numba makes a great many objects that all stay. Looking through them for garbage takes longer than
    # most games do.
    collecting = gc.isenabled()
    gc.disable()
    try:
        for name in names:
            import_whole(name)
        from solver.kernel.compiler import entries_of, load

        load([entry for name in names for entry in entries_of(sys.modules[name])])
        if gc.get_freeze_count():  # a program that freezes its lasting objects, as the commands do, wants these too
            gc.freeze()
    finally:
        if collecting:
            gc.enable()
    _warm.update(names)
