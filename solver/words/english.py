"""Small pieces of the sentences that results are given in."""

from collections.abc import Sequence

from solver.game.grid import Cell, cell_name


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed_cells(cells: Sequence[Cell]) -> str:
    """As in `0,1; 2,0 and 3,-1`. A cell's name holds a comma itself."""
    *others, last = map(cell_name, cells)
    return f"{'; '.join(others)} and {last}" if others else last
