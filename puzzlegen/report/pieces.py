"""The drawings of the page. Each is drawn once and numbered, and a picture or a sentence lists the numbers."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeAlias

from markupsafe import Markup

from puzzlegen.pictures import scene as paint
from puzzlegen.pictures.scene import Box, Group, Scene, Shape, Text
from puzzlegen.pictures.table import CELL, card_shape, mark_shape, open_end_shape
from solver.game.cards import Card
from solver.game.grid import EAST, Cell, Direction, cell_name
from solver.game.moves import Place
from solver.game.table import Table

Json: TypeAlias = dict[str, Any]


class Pieces:
    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}
        self._shapes: list[Shape] = []

    def scene(self) -> Scene:
        return Scene(self._shapes, 0, 0, 1, 1, background=None)

    def picture(
        self,
        table: Table,
        numbers: Mapping[Place, int],
        caption: str = "",
        *,
        outlined: Collection[Place] = (),  # they need not lie on the table any more
        colour: str = paint.INK,  # of the outlines
        marked: Collection[Cell] = (),
        in_view: Collection[Place] = (),  # besides those that are outlined
    ) -> Json:
        """`whole` and `focus` are the bounds of all of it, and of what must be in view."""
        pieces = [self._piece(_open_end, *end) for end in sorted(table.open_cells.items())]
        pieces += [self._piece(_card, place, numbers.get(place), place is table.cards[0]) for place in table.cards]
        pieces += [self._piece(_outline, place, colour) for place in outlined]
        pieces += [self._piece(mark_shape, cell) for cell in marked]
        focus = [*(cell for place in (*outlined, *in_view) for cell in place.cells), *marked]
        return {
            "caption": caption,
            "pieces": pieces,
            "whole": _bounds([*table.mouths, *table.open_cells, *focus]),
            "focus": _bounds(focus or table.open_cells or table.mouths),
        }

    def card(self, card: Card, direction: Direction = EAST) -> Json:
        """A card on its own, with its first half on cell 0,0."""
        place = Place(card, (0, 0), direction)
        return {"piece": self._piece(_card, place, None, False), "box": _box(place.cells), "name": str(card)}

    def inline(self, place: Place) -> Markup:
        """A card as it lies, in a line of text. The page fills the picture in."""
        drawn = self.card(place.card, place.direction)
        template = Markup('<svg class="inline" role="img" aria-label="{}" data-piece="{}" viewBox="{} {} {} {}"></svg>')
        return template.format(drawn["name"], drawn["piece"], *drawn["box"])

    def _piece(self, draw: Callable[..., Shape], *arguments: object) -> int:
        if (key := (draw, *arguments)) not in self._numbers:
            self._numbers[key] = len(self._shapes)
            self._shapes.append(draw(*arguments))
        return self._numbers[key]


def _card(place: Place, number: int | None, start: bool) -> Shape:
    return card_shape(place, number=number, start=start)


def _open_end(cell: Cell, needed: int) -> Shape:
    """With its coordinates, which the sentences use. Rulers would be out of view once the table is zoomed."""
    left, top, width, height = _box([cell])
    return Group([open_end_shape(cell, needed), Text(left + width / 2, top + height / 2, cell_name(cell), 14)])


def _outline(place: Place, colour: str) -> Shape:
    return Group([Box(*_box(place.cells), radius=9, stroke=colour, line=6)], name="outline")


def _bounds(cells: Collection[Cell]) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, in cells."""
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs) + 1, max(ys) + 1


def _box(cells: Collection[Cell]) -> tuple[int, int, int, int]:
    """Left, top, width and height, in the units of the drawings."""
    left, top, right, bottom = _bounds(cells)
    return left * CELL, top * CELL, (right - left) * CELL, (bottom - top) * CELL
