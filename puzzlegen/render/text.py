"""A table or a row of cards, drawn in characters.

A cell is six columns by two rows, and shares its edges with its neighbours. Thin lines are the outlines of cards and
thick ones are tunnels. A card's label stands on the middle of it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from puzzlegen.render.text_canvas import Canvas, Ink, Style
from solver.game.cards import Card, Kind
from solver.game.grid import DIRECTIONS, EAST, NORTH, SOUTH, Cell, Mouths
from solver.game.moves import Place
from solver.game.table import Table

WIDTH, HEIGHT = 6, 2
START_LABEL = "start"
KIND_LETTERS = {
    Kind.BACKPACK: "P",
    Kind.DYNAMITE: "D",
    Kind.SHOVEL: "S",
    Kind.MAP: "M",
    Kind.BOTTLE: "W",
    Kind.ALARM1: "A",
    Kind.ALARM5: "F",
    Kind.LADDER: "L",
    Kind.BANDIDO: "B",
}


def draw_table(
    table: Table, style: Style, *, numbers: Mapping[Place, int] | None = None, marked: Collection[Cell] = ()
) -> str:
    """The table with its coordinates and a key. `numbers` labels cards, and `marked` are the cells to blame."""
    canvas = Canvas(style)
    for place in table.cards:
        _draw_card(canvas, place)
    for cell, needed in table.open_cells.items():
        _draw_tunnels(canvas, cell, needed, Ink.OPEN)
        canvas.write(*_centre(cell), style.open_end, Ink.OPEN)
    for place in table.cards[1:]:
        _label(canvas, place, str((numbers or {}).get(place, "")))
    canvas.write(WIDTH - len(START_LABEL) // 2, 1, START_LABEL, Ink.OBJECT)
    for cell in marked:
        x, y = _centre(cell)
        canvas.write(x - 1, y, "[X]", Ink.BLAME)
    _draw_axes(canvas, [*table.mouths, *table.open_cells, *marked])
    key = [f"{style.open_end} open tunnel"] * bool(table.open_cells) + ["[X] the cause"] * bool(marked)
    key += [f"{letter} {kind}" for kind, letter in KIND_LETTERS.items() if table.holds(kind)]
    return "\n".join([str(canvas), *(["   ".join(key)] if key else [])])


def draw_cards(cards: Sequence[Card], style: Style, captions: Sequence[str] | None = None) -> str:
    """Cards side by side as they are written, each above its name, in as many rows as the width needs."""
    names = list(captions or map(str, cards))
    step = max(2 * WIDTH + 1, *map(len, names), 0) + 2
    across = max(1, (style.width + 2) // step)
    canvas = Canvas(style)
    for index, (card, name) in enumerate(zip(cards, names, strict=True)):
        canvas.origin = (index % across * step, index // across * (HEIGHT + 3))
        place = Place(card, (0, 0), EAST)
        _draw_card(canvas, place)
        _label(canvas, place, "")
        canvas.write(0, HEIGHT + 1, name, Ink.PLAIN)
    return str(canvas)


def _centre(cell: Cell) -> tuple[int, int]:
    return cell[0] * WIDTH + WIDTH // 2, cell[1] * HEIGHT + HEIGHT // 2


def _draw_card(canvas: Canvas, place: Place) -> None:
    (x1, y1), (x2, y2) = sorted(place.cells)
    left, top, right, bottom = x1 * WIDTH, y1 * HEIGHT, (x2 + 1) * WIDTH, (y2 + 1) * HEIGHT
    for y in (top, bottom):
        canvas.line((left, y), EAST, right - left, Ink.OUTLINE)
    for x in (left, right):
        canvas.line((x, top), SOUTH, bottom - top, Ink.OUTLINE)
    across = x2 > x1
    canvas.line(_centre((x1, y1)), EAST if across else SOUTH, WIDTH if across else HEIGHT, Ink.TUNNEL)
    for cell, mouths in place.halves:
        _draw_tunnels(canvas, cell, mouths, Ink.TUNNEL)
        if not mouths:
            canvas.write(*_centre(cell), canvas.style.dead_end, Ink.TUNNEL)


def _draw_tunnels(canvas: Canvas, cell: Cell, mouths: Mouths, ink: Ink) -> None:
    for side in DIRECTIONS:
        if mouths >> side & 1:
            reach = HEIGHT // 2 if side in (NORTH, SOUTH) else WIDTH // 2
            canvas.line(_centre(cell), side, reach, ink)


def _label(canvas: Canvas, place: Place, number: str) -> None:
    letter = KIND_LETTERS.get(place.card.kind, "")
    (x1, y1), (x2, y2) = map(_centre, place.cells)
    x, y = (x1 + x2) // 2 - (len(number + letter) - 1) // 2, (y1 + y2) // 2
    canvas.write(x, y, number, Ink.NUMBER)
    canvas.write(x + len(number), y, letter, Ink.OBJECT)


def _draw_axes(canvas: Canvas, cells: Iterable[Cell]) -> None:
    columns, rows = zip(*cells, strict=True)
    for column in range(min(columns), max(columns) + 1):
        canvas.write(_centre((column, 0))[0] - len(str(column)) // 2, min(rows) * HEIGHT - 1, str(column), Ink.OUTLINE)
    for row in range(min(rows), max(rows) + 1):
        canvas.write(min(columns) * WIDTH - 1 - len(str(row)), _centre((0, row))[1], str(row), Ink.OUTLINE)
