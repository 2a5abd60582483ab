"""The passes of the quick search: how wide each is, and what it values.

The weights were fitted by tools/fit_beam.py on seeded deals. score.py says what each one weighs.
"""

from threading import Lock

from solver.game.position import Position
from solver.game.splitmix import SplitMix64

# For the least work until any win, for short wins, and for short wins with no goal card to wait for.
_WEIGHTS = {
    "tunnel": (100, 100, 100),
    "cell": (138, 139, 162),
    "wall": (155, 34, -5),
    "dead_cell": (1109, 1193, 881),
    "tight_cell": (131, 111, -177),
    "cover": (280, 117, 192),
    "beside": (-43, -94, -152),
    "diagonal": (-159, -57, -107),
    "choice": (-3, 0, 0),
    "mouth_held": (153, 77, 87),
    "mouth_piled": (111, 0, 0),
    "card_held": (-206, -141, -256),
    "dead_end_held": (-36, 0, 0),
    "map_left": (523, 0, 0),
    "map_held": (99, 3, -60),
    "map_played": (345, -77, -108),
    "placed": (-59, 87, 54),
    "ladder": (-50, 104, 0),
    "bandido": (1290, 576, 0),
    "goal_depth": (84, 96, 0),
    "goal_buried": (203, 27, 0),
    "last_tunnel": (304, 264, 0),
    "noise": (81, 10, 10),
    "margin": (-412, 0, 0),
}
ANY_WIN, SHORT_WIN, SHORT_CATCH = ({name: row[column] for name, row in _WEIGHTS.items()} for column in range(3))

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
            usual, other = (self._short, ANY_WIN) if bound < self._longest else (ANY_WIN, self._short)
            weights = dict(other if self._count % 3 == 0 else usual)
            for name in _VARIED if self._count > 3 and self._count % 2 == 0 else ():
                weights[name] = weights[name] * (50 + self._dice.below(101)) // 100
            return max(1, int(self._width)), weights, self._count
