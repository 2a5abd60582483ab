"""The rules in compiled code. Each file here but this one loads numba. docs/kernel.md says how to write such code."""

from solver.jit import load_modules


def warm_up(*modules: str) -> None:
    """Get the compiled code of the rules and of these modules ready, so that no time limit pays for it."""
    load_modules("solver.kernel.encoding", *modules)
