"""The square grid: cells, the four compass directions, and sets of mouths."""

from functools import lru_cache
from typing import TypeAlias

Cell: TypeAlias = tuple[int, int]  # x grows to the east, y to the south
Direction: TypeAlias = int  # clockwise from north
Mouths: TypeAlias = int  # bit d is set where the edge in direction d is a tunnel mouth

NORTH, EAST, SOUTH, WEST = DIRECTIONS = (0, 1, 2, 3)
LETTERS = "NESW"
DIRECTION_NAMES = ("north", "east", "south", "west")
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def neighbour(cell: Cell, direction: Direction) -> Cell:
    dx, dy = STEPS[direction]
    return cell[0] + dx, cell[1] + dy


def opposite(direction: Direction) -> Direction:
    return direction ^ 2


@lru_cache(maxsize=4096)
def surroundings(cell: Cell) -> tuple[tuple[Mouths, Cell, Mouths], ...]:
    """For each edge of the cell: its bit, the cell beyond it, and that cell's bit for the same edge."""
    return tuple((1 << side, neighbour(cell, side), 1 << opposite(side)) for side in DIRECTIONS)


def turned(mouths: Mouths, quarters: int) -> Mouths:
    """The mouths after so many quarter turns clockwise."""
    quarters %= 4
    return (mouths << quarters | mouths >> 4 - quarters) & 15


def cell_name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
