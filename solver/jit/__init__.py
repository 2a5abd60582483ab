"""How compiled code is declared, compiled and cached. See docs/kernel.md.

This file does not import numba, which is slow, so it may be imported anywhere.
"""

import gc
import sys

from solver.jit.slow_imports import import_whole

_loaded: set[str] = set()
_owns_process = False


def own_this_process() -> None:
    """Allow numba's many objects to be kept out of garbage collections.

    That freezes every object of the process, so only our own commands and workers ask for it, never the library.
    """
    global _owns_process
    _owns_process = True


def load_modules(*modules: str) -> None:
    """Import these modules and load the machine code of their entries. A second call costs nothing.

    What the cache lacks is compiled first, on all cores, and the log says so.
    """
    if _loaded.issuperset(modules):
        return
    # Importing numba makes a great many objects that all stay. Looking through them for garbage takes longer than
    # most games do.
    collecting = gc.isenabled()
    gc.disable()
    try:
        for name in modules:
            import_whole(name)
        from solver.jit.compiler import entries_of, load

        load([entry for name in modules for entry in entries_of(sys.modules[name])])
        if _owns_process:
            gc.freeze()
    finally:
        if collecting:
            gc.enable()
    _loaded.update(modules)
