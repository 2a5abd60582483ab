"""Pictures with several parts: a whole position, and a deck."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from puzzlegen.render.drawing import CELL, card_scene, table_scene
from puzzlegen.render.scene import FAINT_INK, Scene, Shape, Text, text_width
from solver.game.cards import Card, Kind
from solver.game.grid import Cell
from solver.game.moves import Place
from solver.game.position import Position, Status

MARGIN = 20
LEAST_WIDTH = 640
LONGEST_TITLE = 80


def position_scene(
    position: Position,
    *,
    title: str = "",
    numbers: Mapping[Place, int] | None = None,
    marked: Collection[Cell] = (),
    highlighted: Collection[Place] = (),
    hide_pile: bool = False,
) -> Scene:
    """The table, with the hands and the pile below it while the game is not won."""
    picture = table_scene(position.table, numbers=numbers, marked=marked, highlighted=highlighted)
    parts = [_heading(title, 22)] if title else []
    parts.append(picture)
    if position.status is not Status.WON:
        width = max(picture.width, LEAST_WIDTH)
        parts.append(_flow(_hands(position), width, gap=28))
        if hide_pile or not position.pile:
            parts.append(_heading(f"Cards in the pile: {len(position.pile)}"))
        else:
            pile = [_captioned(card, f"{number}", 0.55) for number, card in enumerate(position.pile, 1)]
            parts.append(_stack([_heading("Pile, top first"), _flow(pile, width, gap=6)], gap=4))
    return _framed(_stack(parts, gap=14), title or picture.label)


def deck_scene(cards: Iterable[Card], *, title: str = "") -> Scene:
    """Each different card once, lying as its name is written, with that name and how many there are."""
    counts = Counter(cards)
    order = sorted(counts, key=deck_order)
    named = [_captioned(card, f"{card}  ({counts[card]})" if counts[card] > 1 else str(card), 1, 15) for card in order]
    grid = _flow(named, 7 * (2 * CELL + 24), gap=24)
    return _framed(_stack([_heading(title, 22), grid] if title else [grid], gap=14), title or "The deck")


def deck_order(card: Card) -> tuple[object, ...]:
    """An order in which a card is easy to find: dead ends, then by the number of mouths, and special cards last."""
    return list(Kind).index(card.kind), bool(card.second), card.mouths, str(card)


def _hands(position: Position) -> list[Scene]:
    def held(heading: str, cards: Sequence[Card]) -> Scene:
        shown = [_captioned(card, str(card), 0.75) for card in cards] or [_heading("no cards", 13)]
        return _stack([_heading(heading), _flow(shown, LEAST_WIDTH, gap=8)], gap=4)

    moving = position.mover if position.status is Status.PLAYING else None
    hands = [
        held(f"Player {seat + 1}" + (", to move" if seat == moving else ""), hand)
        for seat, hand in enumerate(position.hands)
    ]
    return [*hands, held("Just drawn", [position.alarm])] if position.alarm else hands


def _captioned(card: Card, caption: str, scale: float, size: float = 11) -> Scene:
    width, height = 2 * CELL * scale, CELL * scale
    shapes: list[Shape] = [card_scene(card).at(0, 0, scale), Text(width / 2, height + size, caption, size, FAINT_INK)]
    return Scene(shapes, 0, 0, width, height + 1.7 * size)


def _heading(text: str, size: float = 15) -> Scene:
    if len(text) > LONGEST_TITLE:
        text = text[:LONGEST_TITLE] + "..."
    return Scene([Text(0, 0.7 * size, text, size, anchor="start", bold=True)], 0, 0, text_width(text, size), 1.4 * size)


def _stack(parts: Sequence[Scene], *, gap: float) -> Scene:
    """The parts one below another."""
    return _flow(parts, 0, gap=gap)


def _flow(parts: Sequence[Scene], width: float, *, gap: float) -> Scene:
    """The parts from left to right, in as many rows as `width` needs."""
    shapes = []
    x = y = right = bottom = 0.0
    for part in parts:
        if x and x + part.width > width:
            x, y = 0, bottom + min(gap, 14)
        shapes.append(part.at(x, y))
        right, bottom = max(right, x + part.width), max(bottom, y + part.height)
        x += part.width + gap
    return Scene(shapes, 0, 0, right, bottom)


def _framed(inside: Scene, label: str) -> Scene:
    return Scene(inside.shapes, -MARGIN, -MARGIN, inside.width + 2 * MARGIN, inside.height + 2 * MARGIN, label)
