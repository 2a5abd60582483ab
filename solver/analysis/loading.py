"""Which compiled code the analysis runs."""

from solver.core.slow_imports import import_whole
from solver.kernel import warm_up


def prepare(*, proofs: bool = True, playouts: bool = True, rescue: bool = False) -> None:
    """Load it in one go, so that what must be compiled is compiled side by side."""
    modules = ["solver.players.playouts"] * playouts + ["solver.analysis.rescue.search"] * rescue
    if proofs:
        import_whole("solver.engines.search.engine")
        from solver.engines.search.engine import ENTRY_MODULES

        modules += [*ENTRY_MODULES, "solver.analysis.repair_beam"]
    warm_up(*modules)
