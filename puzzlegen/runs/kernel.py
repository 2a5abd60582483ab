"""Getting the solver ready in this process, with a word to the user if that takes long."""

import gc
from functools import cache

from puzzlegen.runs.progress import note
from solver.engines.solve import prepare


@cache
def load_kernel() -> None:
    """Call it before any clock starts. It is free after the first time."""
    # Importing numba makes a great many objects that all stay. Looking through them for garbage, then and at each
    # later collection, takes longer than most games do.
    gc.disable()
    try:
        prepare(_on_compile)
        gc.freeze()
    finally:
        gc.enable()


def _on_compile() -> None:
    gc.enable()
    note("Compiling the search. This takes up to a minute, and is needed only once.")
