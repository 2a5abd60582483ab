"""A table or a row of cards, drawn in characters.

A cell is six columns by two rows, and shares its edges with its neighbours. Thin lines are the outlines of cards and
thick ones are tunnels. A card's label stands on the middle of it.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import ceil

from puzzlegen.terminal.canvas import Canvas, Ink, Style
from solver.game.cards import Card, Kind
from solver.game.grid import DIRECTIONS, EAST, NORTH, SOUTH, Cell, Mouths
from solver.game.moves import Place
from solver.game.table import Table
from solver.words.language import kind_name, say
from solver.words.squares import Squares

WIDTH, HEIGHT = 6, 2
OPEN_END = "?"
BLAMED = "[X]"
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
    table: Table,
    style: Style,
    *,
    numbers: Mapping[Place, int] | None = None,
    marked: Collection[Cell] = (),
    squares: Squares | None = None,
) -> str:
    """The table with a key. `numbers` labels cards, and `marked` are the cells to blame.

    Its edges bear x and y, or for a puzzle's players the names of its `squares`.
    """
    canvas = Canvas(style)
    for place in table.cards:
        _draw_card(canvas, place)
    for cell, needed in table.open_cells.items():
        _draw_tunnels(canvas, cell, needed, Ink.OPEN)
        canvas.write(*_centre(cell), OPEN_END, Ink.OPEN)
    for place in table.cards[1:]:
        _label(canvas, place, str((numbers or {}).get(place, "")))
    start = say("start")[: WIDTH - 1]  # a longer word would hide the junctions
    canvas.write(WIDTH - len(start) // 2, 1, start, Ink.OBJECT)
    for cell in marked:
        x, y = _centre(cell)
        canvas.write(x - 1, y, BLAMED, Ink.BLAME)
    strips = _with_axes(canvas, [*table.mouths, *table.open_cells, *marked], squares)
    key = [f"{OPEN_END} {say('open tunnel')}"] * bool(table.open_cells)
    key += [f"{BLAMED} {say('the cause')}"] * bool(marked)
    key += _letters_of(place.card for place in table.cards)
    return "\n".join(["\n\n".join(strips), *_key_lines(key, style)])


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
    return str(canvas) if cards else ""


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
    x, y = (x1 + x2) // 2, (y1 + y2) // 2
    if x1 == x2:  # on either side of the tunnel, which would look broken if they stood on it
        number_at, letter_at = x - min(len(number), 2), x + 1
    else:
        number_at = x - (len(number + letter) - 1) // 2
        letter_at = number_at + len(number)
    canvas.write(number_at, y, number, Ink.NUMBER)
    canvas.write(letter_at, y, letter, Ink.OBJECT)


def _letters_of(cards: Iterable[Card]) -> list[str]:
    kinds = {card.kind for card in cards}
    return [f"{letter} {kind_name(kind)}" for kind, letter in KIND_LETTERS.items() if kind in kinds]


def _key_lines(entries: Iterable[str], style: Style) -> list[str]:
    lines: list[str] = []
    for entry in entries:
        if lines and len(joined := f"{lines[-1]}   {entry}") <= style.width:
            lines[-1] = joined
        else:
            lines.append(entry)
    return lines


def _with_axes(canvas: Canvas, cells: Iterable[Cell], squares: Squares | None) -> Iterator[str]:
    """The picture with its coordinates, cut into strips from west to east if the terminal would wrap its lines."""
    xs, ys = zip(*cells, strict=True)
    columns, top = range(min(xs), max(xs) + 1), min(ys) * HEIGHT - 1
    column_name, row_name = (squares.column, squares.row) if squares else (str, str)
    for column in columns:
        canvas.write(_centre((column, 0))[0] - len(column_name(column)) // 2, top, column_name(column), Ink.OUTLINE)
    margin = max(len(row_name(y)) for y in ys) + 1
    most = max(1, (canvas.style.width - margin - 3) // WIDTH) if canvas.style.wraps else len(columns)
    across = ceil(len(columns) / ceil(len(columns) / most))  # of equal widths, so that none is a sliver
    for first in columns[::across]:
        # A label may stand on a cut, so each strip reaches one character past it.
        span = range(first * WIDTH - (first != columns.start), min(first + across, columns.stop) * WIDTH + 2)
        rows = {y: canvas.row(y, span) for y in range(top + 1, (max(ys) + 1) * HEIGHT + 1)}
        drawn = [y for y, row in rows.items() if row]
        lines = [" " * margin + canvas.row(top, span)]
        for y in range(min(drawn, default=0), max(drawn, default=-1) + 1):
            name = row_name(y // HEIGHT) if y % HEIGHT else ""
            lines.append(f"{canvas.style.paint(name.rjust(margin - 1), Ink.OUTLINE)} {rows[y]}".rstrip())
        yield "\n".join(lines)
