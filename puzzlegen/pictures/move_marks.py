"""The picture of `solve --each-move`: the table with a mark where each move goes, and the moves drawn below it."""

from collections.abc import Sequence

from puzzlegen.pictures import scene as paint
from puzzlegen.pictures.layout import LEAST_WIDTH, flow, framed, line, stack
from puzzlegen.pictures.scene import Box, Disc, Group, Scene, Shape, Text
from puzzlegen.pictures.table import CELL, HALF, card_scene, table_scene
from solver.engines.result import MoveResult, Result, Verdict
from solver.game.grid import Cell
from solver.game.history import card_numbers
from solver.game.moves import Place
from solver.game.record import Game
from solver.words.verdicts import cards_range, headline

MOST_DRAWN = 60  # a map or a large hand can give thousands of moves
_CARD_SCALE = 0.6
_ENTRY_WIDTH = 150
_MARK_RADIUS = 14
_COLOURS = {Verdict.SOLVABLE: paint.GREEN, Verdict.UNKNOWN: paint.FAINT_INK, Verdict.UNSOLVABLE: paint.RED}
_KEY = (
    "A mark joins a move's two cells, and gives the length of the best win there.",
    "X: every move there loses.   ?: not known.",
)


def each_move_scene(game: Game, result: Result) -> Scene:
    ranked = result.each_move or ()
    best_in_slot: dict[tuple[Cell, ...], MoveResult] = {}
    for each in ranked:
        if isinstance(each.move, Place):
            best_in_slot.setdefault(tuple(sorted(each.move.cells)), each)
    cells = [cell for slot in best_in_slot for cell in slot]
    table = table_scene(game.position.table, numbers=card_numbers(game), marked=result.culprits, including=cells)
    marks = [_slot_mark(slot, each) for slot, each in best_in_slot.items()]
    parts = [line(headline(result), 22), table._replace(shapes=[*table.shapes, *marks])]
    if marks:
        parts.append(stack([line(words, 12, bold=False, colour=paint.FAINT_INK) for words in _KEY], gap=0))
    parts += [line("Each move, best first"), _entries(ranked, max(table.width, LEAST_WIDTH))]
    return framed(stack(parts, gap=10), headline(result))


def _slot_mark(slot: tuple[Cell, ...], best: MoveResult) -> Group:
    """A disc on the edge between the two cells, so that moves which share a cell keep their marks apart."""
    (x, y), (far_x, far_y) = slot
    half_width, half_height = (24, 3) if y == far_y else (3, 24)
    bar = Box(-half_width, -half_height, 2 * half_width, 2 * half_height, 3, _COLOURS[best.verdict])
    return Group([bar, *_badge(best)], (x + far_x) * HALF + HALF, (y + far_y) * HALF + HALF, name="move")


def _badge(result: MoveResult) -> list[Shape]:
    """A win is filled and the others are hollow, so that they differ in black and white too."""
    colour, wins = _COLOURS[result.verdict], result.verdict is Verdict.SOLVABLE
    sign = str(result.cards) if wins else "X" if result.verdict is Verdict.UNSOLVABLE else "?"
    disc = Disc(0, 0, _MARK_RADIUS, colour if wins else paint.PAPER, colour, 2)
    return [disc, Text(0, 0, sign, 15, paint.PAPER if wins else colour, bold=True)]


def _entries(ranked: Sequence[MoveResult], width: float) -> Scene:
    entries = list(map(_entry, ranked[:MOST_DRAWN]))
    if rest := len(ranked) - len(entries):
        entries.append(line(f"and {rest:,} more", 13, bold=False))
    return flow(entries, width, gap=12)


def _entry(result: MoveResult) -> Scene:
    """The card as it would lie, its notation, and its verdict."""
    words = f"wins in {cards_range(result)}" if result.cards else "loses" if result.settled else "not known"
    parts = [line(str(result.move), 11, bold=False), line(words, 13, colour=_COLOURS[result.verdict])]
    if isinstance(result.move, Place):
        card, side = card_scene(result.move.card, result.move.direction), 2 * CELL * _CARD_SCALE
        parts.insert(0, Scene([card.at(0, side - card.height * _CARD_SCALE, _CARD_SCALE)], 0, 0, side, side))
    entry = stack(parts, gap=2)
    return entry._replace(width=max(entry.width, _ENTRY_WIDTH))
