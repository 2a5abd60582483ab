"""Which compiled code the analysis runs."""

from solver.core.slow_imports import import_whole
from solver.kernel import warm_up


def prepare(*, ratings: bool = True, rescue: bool = False) -> None:
    """Load that of the proofs, and of these stages, in one go: what must be compiled is then compiled side by side."""
    import_whole("solver.engines.search.engine")
    from solver.engines.search.engine import ENTRY_MODULES

    modules = [*ENTRY_MODULES, "solver.analysis.repair_beam"]
    if ratings:
        modules += ["solver.players.playouts", "solver.players.ordinary.playouts"]
    if rescue:
        modules.append("solver.analysis.rescue.search")
    warm_up(*modules)
