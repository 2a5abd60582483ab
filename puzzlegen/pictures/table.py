"""A card and a table as scenes. Cell x,y is the square of side CELL whose top left corner is at CELL times x,y."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, lru_cache

from puzzlegen.pictures import scene as paint
from puzzlegen.pictures.icons import ICONS, PRISON
from puzzlegen.pictures.scene import Box, Disc, Group, Path, Scene, Shape, Text
from solver.game.cards import Card, Kind
from solver.game.grid import DIRECTIONS, EAST, STEPS, Cell, Direction, Mouths, opposite
from solver.game.moves import Place
from solver.game.table import Table
from solver.words.language import card_sign, say
from solver.words.squares import Squares

CELL = 60
HALF = CELL // 2
TUNNEL_WIDTH = 19
GAP = 2  # between a card and the edge of its cells, so that each card has an outline of its own
BEND = 17
RULER = 28  # room for the coordinates
_SLASH = 22  # between the two sides of one card
_ICON_DISC = Disc(0, 0, 20, paint.PAPER, paint.INK, 1.8)


def card_scene(card: Card, direction: Direction = EAST) -> Scene:
    """One card with its first half on cell 0,0, lying as written or turned to `direction`."""
    place = Place(card, (0, 0), direction)
    return Scene([card_shape(place)], *_bounds(place.cells), card_sign(card), background=None)


def held_scene(card: Card, scale: float = 1) -> Scene:
    """A card in a hand or in the pile. Bandido's shows both its sides, since a win may need either."""
    step = 2 * CELL + _SLASH
    faces = (card_shape(Place(face, (0, 0), EAST)) for face in card.faces)
    shapes: list[Shape] = [Group([face], index * step) for index, face in enumerate(faces)]
    width = len(shapes) * step - _SLASH
    if len(shapes) > 1:
        shapes.append(Path(f"M{step - _SLASH + 5} {CELL - 10} L{step - 5} 10", stroke=paint.INK, line=3))
    return Scene([Group(shapes, scale=scale)], 0, 0, width * scale, CELL * scale, card_sign(card), background=None)


def icon_scene(kind: Kind, size: float) -> Scene:
    """An icon by itself, for a key."""
    return Scene([Group([_ICON_DISC, *ICONS[kind]], size / 2, size / 2, size / 42)], 0, 0, size, size, background=None)


def table_scene(
    table: Table,
    *,
    numbers: Mapping[Place, int] | None = None,
    marked: Collection[Cell] = (),
    squares: Squares | None = None,
    including: Iterable[Cell] = (),
) -> Scene:
    """The cards and the open ends, on a grid that also spans the cells in `including`.

    `numbers` are written on their cards, and `marked` cells get brackets. The edges bear x and y. For a puzzle's
    readers they bear the names of its `squares` instead, and the numbered cards stand out, as they are the answer.
    """
    left, top, width, height = bounds = _bounds([*table.mouths, *table.open_cells, *marked, *including])
    shapes: list[Shape] = [_grid(*bounds, paint.PENCIL_GRID if squares else paint.GRID)]
    shapes += (open_end_shape(*end) for end in sorted(table.open_cells.items()))
    for place in table.cards:
        number = numbers.get(place) if numbers else None
        shapes.append(card_shape(place, number=number, start=place is table.cards[0], fresh=bool(squares and number)))
    shapes += map(mark_shape, marked)
    shapes.append(Group(list(_rulers(*bounds, squares)), name="coordinates"))
    return Scene(shapes, left - RULER, top - RULER, width + 2 * RULER, height + 2 * RULER, say("The table"))


@lru_cache(maxsize=4096)
def card_shape(place: Place, *, number: int | None = None, start: bool = False, fresh: bool = False) -> Group:
    """A card where it lies. Its icon and its number stay upright however it is turned."""
    left, top, width, height = _bounds(place.cells)
    earth = paint.STONE if start else paint.FRESH_EARTH if fresh else paint.EARTH
    edge, line = (paint.INK, 3.5) if fresh else (paint.EARTH_EDGE, 1.2)
    shapes: list[Shape] = [Box(left + GAP, top + GAP, width - 2 * GAP, height - 2 * GAP, 7, earth, edge, line)]
    for (cell, mouths), inward in zip(place.halves, (place.direction, opposite(place.direction)), strict=True):
        shapes.append(Group(_tunnels(mouths, inward), *_centre(cell)))
    icon = PRISON if start else ICONS.get(place.card.kind)
    # An icon goes where it hides no junction: in a dead end, or else between the halves.
    middle = left + width / 2, top + height / 2
    icon_at = middle if place.card.second else _centre(place.cells[1])
    if icon:
        shapes.append(Group([_ICON_DISC, *icon], *icon_at, scale=0.92))
    if number is not None:
        x, y = _centre(place.cell) if icon else middle
        size = 16 if number < 100 else 12
        shapes += [Disc(x, y, 12.5, paint.PAPER, paint.INK, 1.5), Text(x, y, str(number), size, bold=True)]
    return Group(shapes, name="card")


@cache
def _tunnels(mouths: Mouths, inward: Direction) -> list[Shape]:
    """The tunnels of one half, around its centre. `inward` points to the card's other half."""

    def towards(side: Direction, distance: float = HALF + 0.5) -> str:  # the overlap hides the seam between cells
        return "{:g} {:g}".format(*(step * distance for step in STEPS[side]))

    sides = [side for side in DIRECTIONS if mouths >> side & 1]
    if len(sides) == 1:
        bend = f"L{towards(inward, BEND)} Q0 0 {towards(sides[0], BEND)}"
        steps = f"M{towards(inward)} {bend} L{towards(sides[0])}"
    else:
        steps = " ".join(f"M{towards(side)} L{towards(side, -1)}" for side in (inward, *sides))
    shapes: list[Shape] = [Path(steps, stroke=paint.TUNNEL, line=TUNNEL_WIDTH, round_ends=False)]
    return shapes if sides else [*shapes, Disc(0, 0, 16, paint.TUNNEL)]


def open_end_shape(cell: Cell, needed: Mouths) -> Group:
    """An empty cell, with an arrowhead for each tunnel that runs into it."""
    shapes: list[Shape] = [Box(3 - HALF, 3 - HALF, CELL - 6, CELL - 6, 7, paint.OPEN_CELL)]
    for side, (dx, dy) in enumerate(STEPS):
        if needed >> side & 1:
            corners = (HALF - 3, -9), (HALF - 15, 0), (HALF - 3, 9)
            steps = " L".join(f"{dx * out + dy * across} {dy * out + dx * across}" for out, across in corners)
            shapes.append(Path(f"M{steps} Z", paint.OPEN, paint.OPEN, 2))
    return Group(shapes, *_centre(cell), name="open")


def mark_shape(cell: Cell) -> Group:
    """Brackets at the corners of a cell, which show on a card as well as on an empty cell."""
    steps = " ".join(f"M{x * 26} {y * 13} L{x * 26} {y * 26} L{x * 13} {y * 26}" for x in (-1, 1) for y in (-1, 1))
    shapes = [Path(steps, stroke=paint.PAPER, line=8), Path(steps, stroke=paint.MARK, line=4.5)]
    return Group(shapes, *_centre(cell), name="marked")


def _grid(left: int, top: int, width: int, height: int, colour: paint.Colour) -> Shape:
    columns = (f"M{x} {top} v{height}" for x in range(left, left + width + 1, CELL))
    rows = (f"M{left} {y} h{width}" for y in range(top, top + height + 1, CELL))
    return Group([Path(" ".join([*columns, *rows]), stroke=colour)], name="grid")


def _rulers(left: int, top: int, width: int, height: int, squares: Squares | None) -> Iterator[Text]:
    size, colour = (21, paint.INK) if squares else (14, paint.FAINT_INK)
    for x in range(left, left + width, CELL):
        name = squares.column(x // CELL) if squares else str(x // CELL)
        for y in (top - RULER / 2, top + height + RULER / 2):
            yield Text(x + HALF, y, name, size, colour)
    for y in range(top, top + height, CELL):
        name = squares.row(y // CELL) if squares else str(y // CELL)
        for beside in (left - RULER / 2, left + width + RULER / 2):
            yield Text(beside, y + HALF, name, size, colour)


def _centre(cell: Cell) -> tuple[float, float]:
    return cell[0] * CELL + HALF, cell[1] * CELL + HALF


def _bounds(cells: Iterable[Cell]) -> tuple[int, int, int, int]:
    """The left, top, width and height of the rectangle around these cells."""
    xs, ys = zip(*cells, strict=True)
    return min(xs) * CELL, min(ys) * CELL, (max(xs) - min(xs) + 1) * CELL, (max(ys) - min(ys) + 1) * CELL
