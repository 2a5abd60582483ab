"""The names by which players know the cells of a puzzle, such as C4."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import NamedTuple

from solver.game.grid import Cell
from solver.game.table import Table

ROOM = 3  # squares beyond each open cell; over 99 in 100 of our answers stay within them


class Squares(NamedTuple):
    """The grid that a puzzle is drawn on. A1 is its top left cell, letters run east and numbers south.

    Play may leave the grid. The columns west of A are -A, -B and so on, and the rows north of 1 are 0, -1 and so on.
    """

    left: int
    top: int
    columns: int
    rows: int

    @staticmethod
    def of(opening: Table) -> "Squares":
        """It depends on the opening table alone, so it gives nothing of the answer away."""
        room = [(x + step, y + step) for x, y in opening.open_cells for step in (-ROOM, ROOM)]
        xs, ys = zip(*opening.mouths, *room, strict=True)
        return Squares(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.left < self.columns and 0 <= cell[1] - self.top < self.rows

    def name(self, cell: Cell) -> str:
        return self.column(cell[0]) + self.row(cell[1])

    def names(self, cells: Iterable[Cell]) -> list[str]:
        return [self.name(cell) for cell in sorted(cells)]

    def column(self, x: int) -> str:
        return _letters(x - self.left) if x >= self.left else "-" + _letters(self.left - x - 1)

    def row(self, y: int) -> str:
        return str(y - self.top + 1)


def _letters(index: int) -> str:
    """A to Z, and then AA, AB and so on, as in a spreadsheet."""
    before, last = divmod(index, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]
