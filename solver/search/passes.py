"""The passes of the quick search: how wide each is, and what it values.

The weights were fitted by benchmarks/fitting.py on seeded deals. scoring.py says what each one weighs.
"""

from threading import Lock

from solver.game.position import Position
from solver.game.splitmix import SplitMix64

# For the least work until any win, for short wins, and for short wins with no goal card to wait for.
ANY_WIN, SHORT_WIN, SHORT_CATCH = (
    dict(zip(names, column, strict=True))
    for table in [
        {
            "tunnel": (100, 100, 100),
            "cell": (90, 90, 90),
            "wall": (26, 26, 26),
            "dead_cell": (651, 651, 651),
            "tight_cell": (41, 41, 41),
            "cover": (39, 39, 39),
            "beside": (-69, -69, -69),
            "diagonal": (-56, -56, -56),
            "mouth_held": (72, 72, 72),
            "card_held": (-144, -144, -144),
            "map_held": (22, 22, 22),
            "map_played": (-412, -412, -412),
            "placed": (8, 60, 60),
            "ladder": (97, 97, 0),
            "bandido": (278, 278, 0),
            "goal_depth": (33, 50, 0),
            "goal_buried": (38, 38, 0),
            "last_tunnel": (160, 160, 0),
            "noise": (10, 10, 10),
            "margin": (0, 0, 0),
        }
    ]
    for names in [list(table)]
    for column in zip(*table.values(), strict=True)
)

_FIRST_WIDTH = 6
_GROWTH = 1.5
_VARIED = ("cell", "wall", "tight_cell", "diagonal", "mouth_held", "placed", "bandido", "goal_depth", "goal_buried")


class Passes:
    """Each pass that finds nothing is followed by a wider one. Times have a heavy tail, so the weights vary too."""

    def __init__(self, position: Position) -> None:
        waiting = any(not position.table.holds(goal) for goal in position.mode.goals)
        self._short = SHORT_WIN if waiting else SHORT_CATCH
        self._longest = position.placed + len(position.cards_left)
        self._width = _FIRST_WIDTH / _GROWTH
        self._bound: int | None = None
        self._count = 0
        self._dice = SplitMix64(0)
        self._lock = Lock()

    def next(self, bound: int, widest: int) -> tuple[int, dict[str, int], int]:
        """A width, weights and a salt for a pass that looks for a win of at most `bound` cards."""
        with self._lock:
            self._count += 1
            if self._bound in (None, bound):
                self._width = min(self._width * _GROWTH, widest)
            self._bound = bound
            weights = dict(self._short if bound < self._longest else ANY_WIN)
            for name in _VARIED if self._count > 3 and self._count % 2 == 0 else ():
                weights[name] = weights[name] * (50 + self._dice.below(101)) // 100
            return max(1, int(self._width)), weights, self._count
