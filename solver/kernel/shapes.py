"""Shapes, slots and placements as integers, with the lookup tables that make fitting a matter of masks.

A slot is two neighbouring cells: `cell` and the one east of it, or south of it if the slot is vertical.
A shape is the six outer edges of a slot, a bit for each mouth. A vertical slot is this picture turned clockwise.

      0   1
    +---+---+
  5 |cell   | 2       There are 64 shapes, so a set of shapes is one integer.
    +---+---+
      4   3
"""

from collections.abc import Iterable

import numpy as np

from solver.game.cards import Card
from solver.game.grid import EAST, NORTH, SOUTH, WEST, opposite
from solver.jit.compiler import inlined
from solver.kernel.integers import CellIndex, Placement, Shape, ShapeSet

MAX_CARDS = 160
# Wide enough for every card in one straight line in any direction. Modulo 64 it is 27, which cell_bitset.py relies on.
ROW = 667
ORIGIN = ROW // 2 * ROW + ROW // 2
STEP = (-ROW, 1, ROW, -1)

# What the grid holds for a cell: the sides that meet a mouth, those that touch a card, and whether a card covers it.
NEEDS, TOUCHING, COVERED = 0x00F, 0x0F0, 0x100
NEEDS_NORTH, TOUCHING_NORTH = 0x01, 0x10  # shift left by a direction for the other sides
EDGES = 6

_EDGES = ((0, NORTH), (1, NORTH), (1, EAST), (1, SOUTH), (0, SOUTH), (0, WEST))  # the half and the side of each
FIRST_HALF = sum(1 << edge for edge, (half, _) in enumerate(_EDGES) if half == 0)
_SIDES = [[(half, (side + vertical) % 4) for half, side in _EDGES] for vertical in (0, 1)]

# By slot direction and edge: the way from `cell` to the cell beyond that edge, and that cell's side of the edge.
BEYOND = np.array([[half * STEP[EAST + v] + STEP[side] for half, side in _SIDES[v]] for v in (0, 1)], np.int64)
FACING = np.array([[opposite(side) for _, side in _SIDES[v]] for v in (0, 1)], np.int64)


def shape_of(card: Card) -> Shape:
    """The shape of a card that lies as it is written."""
    halves = card.first, card.second
    return sum((halves[half] >> side & 1) << edge for edge, (half, side) in enumerate(_EDGES))


def shape_set(cards: Iterable[Card]) -> ShapeSet:
    """Every shape that one of the cards can show, as a signed integer."""
    shapes = {shape_of(way) for card in cards for face in card.faces for way in (face, face.half_turned())}
    return sum(-(1 << 63) if shape == 63 else 1 << shape for shape in shapes)


def _tables() -> tuple[np.ndarray, np.ndarray]:
    shapes, contents = np.arange(64), np.arange(2 * COVERED)
    fits = np.zeros((2, 2, 2 * COVERED), np.int64)
    joints = np.zeros((2, 2, 16), np.int64)
    for vertical, half in np.ndindex(2, 2):
        own = [(edge, side) for edge, (which, side) in enumerate(_SIDES[vertical]) if which == half]
        mouths = sum((shapes >> edge & 1) << side for edge, side in own)
        matching = (mouths & contents[:, None] >> 4 == contents[:, None] & NEEDS) & (contents[:, None] < COVERED)
        fits[vertical, half] = (matching.astype(np.int64) << shapes).sum(axis=1)
        joints[vertical, half] = sum((contents[:16] >> side & 1) << edge for edge, side in own)
    return fits, joints


# By slot direction, half and a cell's contents: the shapes that match there, and the edges that meet a mouth.
FITS, JOINTS = _tables()

# A placement: bits 0-5 the shape, 6 vertical, 7-26 the cell, 27-28 the goal that the card is, if any.
PLACEMENT = (1 << 29) - 1
LADDER_GOAL, BANDIDO_GOAL = 1, 2


@inlined
def half_turned(shape: Shape) -> Shape:
    return shape >> 3 | (shape & 7) << 3


@inlined
def placement(cell: CellIndex, vertical: int, shape: Shape, goal: int) -> Placement:
    return shape | vertical << 6 | cell << 7 | goal << 27


@inlined
def shape_in(place: Placement) -> Shape:
    return place & 63


@inlined
def is_vertical(place: Placement) -> int:
    return place >> 6 & 1


@inlined
def first_cell(place: Placement) -> CellIndex:
    return place >> 7 & 0xFFFFF


@inlined
def second_cell(place: Placement) -> CellIndex:
    return first_cell(place) + (ROW if is_vertical(place) else 1)


@inlined
def goal_in(place: Placement) -> int:
    return place >> 27 & 3
