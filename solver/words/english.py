"""Small pieces of the sentences that results are given in."""

from collections.abc import Iterable

from solver.game.grid import Cell, cell_name


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(names: Iterable[str], separator: str = ", ") -> str:
    *others, last = names
    return f"{separator.join(others)} and {last}" if others else last


def listed_cells(cells: Iterable[Cell]) -> str:
    """As in `0,1; 2,0 and 3,-1`. A cell's name holds a comma itself."""
    return listing(map(cell_name, cells), "; ")
