"""The passes of the beam: how wide each is, and what it values."""

import json
from pathlib import Path
from threading import Lock

from solver.engines.search.beam.score import Weights
from solver.game.position import Position
from solver.game.splitmix import SplitMix64

# tools/fit_beam.py fits each set of weights to a job: the shortest win with a `goal` card to wait for or with
# `no_goal`, and the least work until any win of a pile that is `stacked` against the players.
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, dict[str, int]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
NAMES = Weights.dtype.names or ()

_FIRST_WIDTH = 6
_GROWTH = 1.5
# A first win that a pass this wide has missed comes sooner from many more passes than from a few far wider ones.
_WIDE, _SLOW_GROWTH = 200, 1.06
_PLAIN_PASSES = 3


class Passes:
    """Each pass that finds nothing is followed by a wider one. Times have a heavy tail, so the weights vary too."""

    def __init__(self, position: Position, seed: int = 0) -> None:
        is_waiting = any(not position.table.holds(goal) for goal in position.mode.goals)
        short = "goal" if is_waiting else "no_goal"
        self._jobs = self._for_a_first_win = short, short, short, "stacked"
        if position.pile and position.pile[-1].kind in position.mode.goals:  # only `stacked` steers for the exchange
            self._for_a_first_win = short, "stacked", "stacked", "stacked"
        self._is_limited = position.max_cards is not None
        self._width = _FIRST_WIDTH / _GROWTH
        self._bound: int | None = None
        self._count = seed
        self._dice = SplitMix64(seed)
        self._lock = Lock()

    def next(self, bound: int, widest: int) -> tuple[int, tuple[int, ...], int]:
        """A width, weights and a salt for a pass that looks for a win of at most `bound` cards."""
        with self._lock:
            if self._bound in (None, bound):
                growth = _GROWTH if self._is_limited or self._width < _WIDE else _SLOW_GROWTH
                self._width = min(self._width * growth, widest)
            else:  # a win has been found, and the next must be shorter
                self._is_limited = True
            self._bound = bound
            jobs = self._jobs if self._is_limited else self._for_a_first_win
            weights = tuple(map(WEIGHTS[jobs[self._count % len(jobs)]].__getitem__, NAMES))
            if self._count >= _PLAIN_PASSES and self._dice.below(2):
                weights = tuple(weight * (70 + self._dice.below(61)) // 100 for weight in weights)
            self._count += 1
            return max(1, int(self._width)), weights, self._count
