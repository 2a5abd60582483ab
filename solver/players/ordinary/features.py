"""What the linear evaluation looks at. Each feature is the number of one weight.

Features that differ only by turning or mirroring the table share their weight.
"""

from collections.abc import Hashable, Iterable
from itertools import accumulate, product

import numpy as np

from solver.game.cards import Kind
from solver.game.grid import DIRECTIONS, STEPS
from solver.jit.records import Numbers
from solver.kernel.shapes import ROW
from solver.players.patterns import MOUTHS, SEVERAL, steps

_SYMMETRIES = [[(sign * side + turn) % 4 for side in DIRECTIONS] for sign in (1, -1) for turn in range(4)]


def _numbered(names: Iterable[Hashable]) -> Numbers:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int16)


# Around an open cell: what lies on each of its sides. HEMMED is an empty cell that touches only walls.
WALL, MOUTH, FREE, HEMMED, OPEN, JUNCTION = SIDES = range(6)
AROUND = _numbered(min(tuple(sides[side] for side in to) for to in _SYMMETRIES) for sides in product(SIDES, repeat=4))

# A pair of open cells: the way from one to the other, and the side on which a tunnel enters each.
SIGHT = 5  # in steps
FARTHEST = SIGHT * ROW  # the largest difference of two cell numbers in sight
WAYS = np.array([(x, y) for x, y in product(range(-SIGHT, SIGHT + 1), repeat=2) if 0 < abs(x) + abs(y) <= SIGHT])
WAY_OF = np.full(2 * FARTHEST + 1, -1, np.int8)  # by the difference of the cell numbers, plus FARTHEST
WAY_OF[FARTHEST + WAYS[:, 0] + ROW * WAYS[:, 1]] = range(len(WAYS))


def _pair(x: int, y: int, ours: int, theirs: int, to: list[int]) -> tuple[int, int, int, int]:
    (east_x, east_y), (south_x, south_y) = STEPS[to[1]], STEPS[to[2]]
    return x * east_x + y * south_x, x * east_y + y * south_y, [*to, SEVERAL][ours], [*to, SEVERAL][theirs]


PAIRS = _numbered(
    min(_pair(x, y, ours, theirs, to) for to in _SYMMETRIES)
    for x, y in WAYS.tolist()
    for ours, theirs in product(range(SEVERAL + 1), repeat=2)
).reshape(len(WAYS), SEVERAL + 1, SEVERAL + 1)
NO_PARTNER = 2 * (int(PAIRS.max()) + 1)  # each pair counts twice: with cards between the two, and with none

# The choice at an open cell: how many of the shapes that are left fit there, and how well the best one does.
HOW_MANY = steps(1, 3, 6, 12)
# By the edges of a slot that meet a mouth: the shapes that close two tunnels or more there, one or more, or open none.
CLOSING = np.array(
    [
        [((MOUTHS - 2 * joints <= most).astype(np.int64) << np.arange(64)).sum() for most in (-2, -1, 0)]
        for joints in MOUTHS
    ]
)

# The game as a whole.
TURNS = steps(2, 4, 8)  # that each player still has
PILE = steps(2, 4, 7, 10, 14, 19, 26, 36)
TUNNELS = steps(2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18)
DEAD_ENDS = steps(1, 2, 3, 4, 6)  # cards with a single mouth that are left

KINDS, TUNNEL_STEPS = len(Kind), int(TUNNELS.max()) + 1

GROUPS = {
    "around": int(AROUND.max()) + 1,
    "pair": NO_PARTNER,
    "partner": NO_PARTNER + 1,  # the pair that is best for a cell counts once more
    "choice": 2 * 5 * 4 * 4,  # junction or not, HOW_MANY, the best of all cards left, the best of those at hand
    "held": 4 * 64,  # TURNS, shape
    "kind": 4 * KINDS,  # TURNS, the kind of a held card; the first is for a map that has yet to remove
    "goals": 3 * 3 * TUNNEL_STEPS,  # goal cards in the pile, in the hands, TUNNELS
    "pile": 9 * TUNNEL_STEPS,  # PILE, TUNNELS
    "dead_ends": 6 * TUNNEL_STEPS,  # DEAD_ENDS, TUNNELS
    "finish": 4,  # a card that would close the table is nowhere, in the pile, in a hand, or with the next player
}
*_STARTS, FEATURES = accumulate(GROUPS.values(), initial=0)
AT_AROUND, AT_PAIR, AT_PARTNER, AT_CHOICE, AT_HELD, AT_KIND, AT_GOALS, AT_PILE, AT_DEAD_ENDS, AT_FINISH = _STARTS
