"""Load the machine code of the analysis, so that no time limit pays for compiling it."""

from collections.abc import Callable
from functools import cache

from solver.analysis import repair_beam
from solver.engines import solve as solving
from solver.kernel.compiler import load_together
from solver.players import playouts


def prepare(on_compile: Callable[[], None] | None = None) -> None:
    """Like `solver.engines.solve.prepare`, which it includes. `on_compile` is called at most once."""
    once = on_compile and cache(on_compile)
    solving.prepare(once)
    load_together((repair_beam.guess_moves, repair_beam.make_moves, playouts.rate_moves, playouts.play_out), once)
