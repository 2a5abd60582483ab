"""Which compiled code the analysis runs."""

from solver.engines.portfolio import load_search


def load_analysis(*, ratings: bool = True, rescue: bool = False) -> None:
    """Load that of the proofs, and of these stages, in one go: what must be compiled is then compiled side by side."""
    modules = ["solver.review.hindsight.repair_beam"]
    if ratings:
        modules += ["solver.players.playouts", "solver.players.ordinary.playouts"]
    if rescue:
        modules.append("solver.review.rescue.search")
    load_search(beside=modules)
