"""Load the machine code of the analysis, so that no time limit pays for compiling it."""

from collections.abc import Callable
from functools import cache

from solver import solving
from solver.analysis import layers, players
from solver.search.compiling import load_together


def prepare(on_compile: Callable[[], None] | None = None) -> None:
    """Like `solver.solving.prepare`, which it includes. `on_compile` is called at most once."""
    once = on_compile and cache(on_compile)
    solving.prepare(once)
    load_together((layers.guess_moves, layers.make_moves, players.rate_moves, players.play_out), once)
