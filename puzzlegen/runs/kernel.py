"""Getting the solver ready in this process, with a word to the user if that takes long."""

from puzzlegen.runs.progress import note


def load_kernel() -> None:
    """Call it before any clock starts. It is free after the first time."""
    from solver.solving import prepare

    prepare(lambda: note("Compiling the search. This takes up to a minute, and is needed only once."))
