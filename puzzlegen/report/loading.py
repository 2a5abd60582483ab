"""Getting the analysis ready in this process, with a word to the user if that takes long."""

from puzzlegen.runs.kernel import load_kernel
from puzzlegen.runs.progress import note


def load_analysis() -> None:
    """Call it before any clock starts. It is free after the first time."""
    load_kernel()
    from solver.analysis.loading import prepare

    prepare(lambda: note("Compiling the analysis. This takes about half a minute, and is needed only once."))
