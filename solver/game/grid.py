"""The square grid: cells, the four compass directions, and sets of mouths."""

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


def turned(mouths: Mouths, quarters: int) -> Mouths:
    """The mouths after so many quarter turns clockwise."""
    quarters %= 4
    return (mouths << quarters | mouths >> 4 - quarters) & 15


def cell_name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
