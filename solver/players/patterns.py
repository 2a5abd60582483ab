"""Lookup tables that turn what lies around a cell into small numbers, the same however the table is turned."""

import math
from itertools import product

import numpy as np

from solver.game.grid import DIRECTIONS, STEPS, opposite
from solver.jit.records import Numbers
from solver.kernel.shapes import COVERED, EDGES, MAX_CARDS, NEEDS, ROW


class Layout:
    """Numbers the weights of one group of facts after another. A change of layout needs a new training."""

    def __init__(self) -> None:
        self.size = 0

    def group(self, *counts: int) -> int:
        """Make room for each combination of some facts, given how many values each has. Returns the first number."""
        self.size += math.prod(counts)
        return self.size - math.prod(counts)


def steps(*limits: int) -> Numbers:
    """For each count of cards or tunnels, how many of the limits it reaches."""
    return np.searchsorted(limits, np.arange(4 * MAX_CARDS + 16), side="right").astype(np.int8)


_CONTENTS = np.arange(COVERED)  # of an empty cell
_FREE, _WALL, _MOUTH = range(3)
_EDGE = np.array([(_CONTENTS >> 4 + side & 1) + (_CONTENTS >> side & 1) for side in DIRECTIONS])  # by side and contents

# A cell's front, looking in a direction: what its left, far and right edges meet. Two fronts, back to back, are a slot.
FRONTS = 3**3
FRONT = np.array([_EDGE[(way - 1) % 4] + 3 * _EDGE[way] + 9 * _EDGE[(way + 1) % 4] for way in DIRECTIONS], np.int8)
SLOTS = FRONTS * FRONTS

# A cell's frame is the direction that counts as its north, so that cells which differ only by a turn look alike.
_TURNED = np.array([3 * FRONT[way].astype(int) + _EDGE[opposite(way)] for way in DIRECTIONS])
FRAME = _TURNED.argmin(axis=0).astype(np.int8)
_kinds, _kind_of = np.unique(_TURNED.min(axis=0), return_inverse=True)
CELL_KIND, CELL_KINDS = _kind_of.astype(np.int8), len(_kinds)

# A card's grade in a slot: it fits, and then it leaves at most one more tunnel open, none more, one fewer, two fewer.
_MOST_OPENED = (EDGES, 1, 0, -1, -2)
GRADES = 1 + len(_MOST_OPENED)  # with 0 for a card that does not fit
_SHAPES = np.arange(1 << EDGES)
HALF_TURNED = (_SHAPES >> 3 | _SHAPES << 3 & 63).astype(np.int8)
MOUTHS = np.array([shape.bit_count() for shape in range(1 << EDGES)])
DEAD_ENDS = sum(1 << (1 << edge) for edge in range(EDGES))  # the shapes with a single mouth


def _graded() -> np.ndarray:
    back, front = np.divmod(np.arange(SLOTS), FRONTS)
    edges = [back // 9, front % 3, front // 3 % 3, front // 9, back % 3, back // 3 % 3]  # in the order of shapes.py
    touching = sum((edge != _FREE) << bit for bit, edge in enumerate(edges))
    joints = sum((edge == _MOUTH) << bit for bit, edge in enumerate(edges))
    fits = _SHAPES & np.c_[touching] == np.c_[joints]
    opened = MOUTHS - 2 * np.c_[MOUTHS[joints]]
    grades = np.stack([fits & (opened <= most) for most in _MOST_OPENED], axis=1)
    return np.asarray(((grades | grades[:, :, HALF_TURNED]).astype(np.int64) << _SHAPES).sum(axis=2))


GRADED = _graded()  # by slot and grade, from 1: the cards that reach it, as a set of shapes

# A pair of open cells: the way from one to the other, and the side on which a tunnel enters the other.
SIGHT = 4  # in steps
FARTHEST = SIGHT * ROW  # the largest difference of two cell numbers in sight
_WAYS = [(x, y) for x, y in product(range(-SIGHT, SIGHT + 1), repeat=2) if 0 < abs(x) + abs(y) <= SIGHT]
WAY = np.full(2 * FARTHEST + 1, -1, np.int8)  # by the difference of the cell numbers, plus FARTHEST
WAY[[FARTHEST + x + ROW * y for x, y in _WAYS]] = range(len(_WAYS))
SEVERAL = len(DIRECTIONS)  # in place of a side, where more than one tunnel enters
ENTRANCE = np.array([n.bit_length() - 1 if n.bit_count() == 1 else SEVERAL for n in range(NEEDS + 1)], np.int8)
PAIRS = len(_WAYS) * (SEVERAL + 1)


def _pair(frame: int, x: int, y: int, entrance: int) -> int:
    (east_x, east_y), (south_x, south_y) = STEPS[(frame + 1) % 4], STEPS[(frame + 2) % 4]
    way = _WAYS.index((x * east_x + y * east_y, x * south_x + y * south_y))
    return way * (SEVERAL + 1) + (entrance if entrance == SEVERAL else (entrance - frame) % 4)


PAIR = np.array(
    [[[_pair(frame, *way, entrance) for entrance in range(SEVERAL + 1)] for way in _WAYS] for frame in DIRECTIONS],
    np.int16,
)


def _path(*legs: tuple[int, int]) -> list[int]:
    cells = np.cumsum([step * np.sign(count) for count, step in legs for _ in range(abs(count))])
    return [*cells[:-1], *[0] * (SIGHT - len(cells))]


# By way: the cells in between on its two L-shaped paths, padded with 0, which is the empty cell at the start.
PATHS = np.array([[_path((x, 1), (y, ROW)), _path((y, ROW), (x, 1))] for x, y in _WAYS], np.int16)
