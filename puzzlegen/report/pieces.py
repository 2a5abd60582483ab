"""The drawings of the page. Each is drawn once and numbered, and a picture or a sentence lists the numbers."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from markupsafe import Markup, escape

from puzzlegen.pictures import scene as paint
from puzzlegen.pictures.drawing import CELL, card_shape, mark_shape, open_end_shape
from puzzlegen.pictures.scene import Box, Group, Scene, Shape, Text
from solver.game.cards import Card, parse_card
from solver.game.grid import EAST, Cell, Direction, cell_name
from solver.game.moves import Place, parse_move
from solver.game.table import Table
from solver.words.moves import listing

Json: TypeAlias = dict[str, Any]

_CARD = r"\b(?:[NSW]{1,3}|x)-(?:[NES]{1,3}|x)(?::[a-z0-9]+)?\b"
_NOTATION = re.compile(rf"({_CARD} -?\d+,-?\d+ [NESW])\b|({_CARD})")


@dataclass(frozen=True, kw_only=True)
class Picture:
    table: Table
    caption: str = ""
    numbers: Mapping[Place, int] = field(default_factory=dict)
    outlined: Collection[Place] = ()  # they need not lie on the table any more
    colour: str = paint.INK  # of the outlines
    marked: Collection[Cell] = ()
    in_view: Collection[Place] = ()  # besides those that are outlined


class Pieces:
    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}
        self._shapes: list[Shape] = []

    def scene(self) -> Scene:
        return Scene(self._shapes, 0, 0, 1, 1, background=None)

    def picture(self, picture: Picture) -> Json:
        """`whole` and `focus` are the boxes around all of it, and around what must be in view."""
        table = picture.table
        pieces = [self._piece(_open_end, *end) for end in sorted(table.open_cells.items())]
        for place in table.cards:
            pieces.append(self._piece(_card, place, picture.numbers.get(place), place is table.cards[0]))
        pieces += [self._piece(_outline, place, picture.colour) for place in picture.outlined]
        pieces += [self._piece(mark_shape, cell) for cell in picture.marked]
        outlined = [cell for place in (*picture.outlined, *picture.in_view) for cell in place.cells]
        return {
            "caption": picture.caption,
            "pieces": pieces,
            "whole": _box([*table.mouths, *table.open_cells, *outlined, *picture.marked]),
            "focus": _box([*outlined, *picture.marked] or table.open_cells or table.mouths),
        }

    def card(self, card: Card, direction: Direction = EAST) -> Json:
        """A card on its own, with its first half on cell 0,0."""
        place = Place(card, (0, 0), direction)
        return {"piece": self._piece(_card, place, None, False), "box": _box(place.cells), "name": str(card)}

    def pictured(self, sentence: str) -> Markup:
        """One of our own sentences as HTML, with a picture in place of each card's notation."""
        parts, done, sentence = [], 0, sentence.replace('"', "")  # quotes only set off notation
        for match in _NOTATION.finditer(sentence):
            parts.append(escape(sentence[done : match.start()]))
            done = match.end()
            if isinstance(place := match[1] and parse_move(match[1]), Place):
                cells = listing(map(cell_name, sorted(place.cells)))
                parts += [self._inline(place.card, place.direction), escape(f" on {cells}")]
            else:
                parts.append(self._inline(parse_card(match[2]), EAST))
        return Markup().join([*parts, escape(sentence[done:])])

    def _inline(self, card: Card, direction: Direction) -> Markup:
        drawn = self.card(card, direction)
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


def _box(cells: Collection[Cell]) -> tuple[int, int, int, int]:
    """Left, top, width and height."""
    xs, ys = zip(*cells, strict=True)
    return min(xs) * CELL, min(ys) * CELL, (max(xs) - min(xs) + 1) * CELL, (max(ys) - min(ys) + 1) * CELL
