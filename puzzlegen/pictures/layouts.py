"""Pictures with several parts: a whole position, and a deck."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from puzzlegen.challenges.visible_pile import ordinary_reach
from puzzlegen.pictures.arrangement import captioned, flow, line, stack
from puzzlegen.pictures.drawing import CELL, table_scene
from puzzlegen.pictures.scene import FAINT_INK, Scene
from solver.game.cards import Card, Kind
from solver.game.grid import Cell
from solver.game.moves import Place
from solver.game.position import Position, Status

MARGIN = 20
LEAST_WIDTH = 640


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
    parts = [line(title, 22)] if title else []
    parts.append(picture)
    if position.status is not Status.WON:
        width = max(picture.width, LEAST_WIDTH)
        parts.append(flow(_hands(position), width, gap=28))
        if hide_pile or not position.pile:
            parts.append(line(f"Cards in the pile: {len(position.pile)}"))
        else:
            parts.append(_pile(position, width))
    return _framed(stack(parts, gap=14), title or picture.label)


def deck_scene(cards: Iterable[Card], *, title: str = "") -> Scene:
    """Each different card once, lying as its name is written, with that name and how many there are."""
    counts = Counter(cards)
    order = sorted(counts, key=deck_order)
    named = [captioned(card, f"{card}  ({counts[card]})" if counts[card] > 1 else str(card), 1, 15) for card in order]
    grid = flow(named, 7 * (2 * CELL + 24), gap=24)
    return _framed(stack([line(title, 22), grid] if title else [grid], gap=14), title or "The deck")


def deck_order(card: Card) -> tuple[object, ...]:
    """An order in which a card is easy to find: dead ends, then by the number of mouths, and special cards last."""
    return list(Kind).index(card.kind), bool(card.second), card.mouths, str(card)


def _hands(position: Position) -> list[Scene]:
    def held(heading: str, cards: Sequence[Card]) -> Scene:
        shown = [captioned(card, str(card), 0.75) for card in cards] or [line("no cards", 13)]
        return stack([line(heading), flow(shown, LEAST_WIDTH, gap=8)], gap=4)

    moving = position.mover if position.status is Status.PLAYING else None
    hands = [
        held(f"Player {seat + 1}" + (", to move" if seat == moving else ""), hand)
        for seat, hand in enumerate(position.hands)
    ]
    return [*hands, held("Just drawn", [position.alarm])] if position.alarm else hands


def _pile(position: Position, width: float) -> Scene:
    """The cards in ordinary reach are drawn, and the rest only named."""
    reach = ordinary_reach(position)
    drawn = [captioned(card, f"{number}", 0.55) for number, card in enumerate(position.pile[:reach], 1)]
    parts = [line("Pile, top first"), flow(drawn, width, gap=6)]
    if rest := position.pile[reach:]:
        names = [line(str(card), 10, bold=False, colour=FAINT_INK) for card in rest]
        parts += [line(f"Beyond ordinary reach ({len(rest)})", 11, colour=FAINT_INK), flow(names, width, gap=5)]
    return stack(parts, gap=4)


def _framed(inside: Scene, label: str) -> Scene:
    return Scene(inside.shapes, -MARGIN, -MARGIN, inside.width + 2 * MARGIN, inside.height + 2 * MARGIN, label)
