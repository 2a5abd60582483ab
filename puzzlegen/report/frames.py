"""The steps of the page: the game and each win beside it, position by position. Each shape is drawn only once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from puzzlegen.render.drawing import card_scene, table_scene
from puzzlegen.render.scene import Group, Scene
from puzzlegen.render.text_game import counted
from puzzlegen.report import story
from solver.analysis.review import Review
from solver.core.result import Verdict
from solver.game.cards import Card
from solver.game.grid import Cell
from solver.game.moves import Move, Place
from solver.game.position import Position, Status
from solver.game.table import Table

Json: TypeAlias = dict[str, Any]

MOST_LINES = 12
_LAYERS = ("grid", "open", "card", "marked", "coordinates")  # the groups of a table's scene, from back to front


@dataclass(frozen=True)
class Line:
    first: int  # the moves that it shares with the game
    moves: Sequence[Move]  # those that follow
    positions: Sequence[Position]  # after `first` moves, and after each of its own


class Frames:
    """`lines[0]` is the game. Each other line is a win in place of the move after its `first`."""

    def __init__(self, review: Review) -> None:
        self._review, findings = review, review.findings
        self.lines = [Line(0, findings.moves, findings.positions)]
        starts = [findings.winnable] if findings.wins and findings.wins[-1].moves else []
        starts += [mark.move - 1 for mark in review.marks]
        starts += [0] if findings.wins and findings.wins[0].cards < findings.wins[-1].cards else []
        for first in list(dict.fromkeys(starts))[:MOST_LINES]:
            positions = [findings.positions[first]]
            for move in findings.wins[first].moves:
                positions.append(positions[-1].play(move))
            self.lines.append(Line(first, findings.wins[first].moves, positions))
        self._pieces: dict[str, tuple[int, Group]] = {}
        self._drawn: dict[object, Json] = {}
        self._shown = findings.positions[story.shown_position(review)].table
        self._cards: dict[Card, int] = {}
        self.data = [{"first": line.first, "steps": list(self._steps(line))} for line in self.lines]

    def line_from(self, first: int) -> int | None:
        return next((index for index, line in enumerate(self.lines) if index and line.first == first), None)

    def board(self) -> Scene:
        """Every piece of every step, each in a group named after its number."""
        pieces = sorted(self._pieces.values(), key=lambda piece: _LAYERS.index(piece[1].name))
        named = [Group([shape], name=f"piece p{number}") for number, shape in pieces]
        return table_scene(self._shown)._replace(shapes=named, label="The table", background=None)

    def cards(self) -> list[Scene]:
        """By the numbers that the steps use for the hands."""
        return list(map(card_scene, self._cards))

    def _steps(self, line: Line) -> Iterator[Json]:
        played = zip(self.lines[0].moves[: line.first], self.lines[0].positions[1:], strict=False)
        numbers = {move: after.placed for move, after in played if isinstance(move, Place)}
        for index, position in enumerate(line.positions):
            number, move = line.first + index, line.moves[index - 1] if index else None
            if isinstance(move, Place):
                numbers[move] = position.placed
            marked = self._review.culprits(number) if line is self.lines[0] else ()
            title = f"After move {number}" if number else "The start"
            yield self._draw(position.table, numbers, move, marked) | {
                "title": f"Move {number}, player {line.positions[index - 1].mover + 1}: {move}" if move else title,
                "note": self._note(number) if line is self.lines[0] else _win_note(line, position),
                "hands": [[self._cards.setdefault(card, len(self._cards)) for card in hand] for hand in position.hands],
                "mover": position.mover if position.status is Status.PLAYING else None,
                "pile": f"Pile: {counted(len(position.pile), 'card')}",
            }

    def _draw(self, table: Table, numbers: dict[Place, int], move: Move | None, marked: tuple[Cell, ...]) -> Json:
        """The view takes in the table that the page opens with, so that it holds still around the key move."""
        fresh = (move,) if isinstance(move, Place) else ()
        key = id(table), fresh, marked  # exchanges and passes leave the very same table
        if key not in self._drawn:
            around = [*self._shown.mouths, *self._shown.open_cells]
            scene = table_scene(table, numbers=numbers, marked=marked, highlighted=fresh, including=around)
            groups = [shape for shape in scene.shapes if isinstance(shape, Group)]
            self._drawn[key] = {
                "pieces": [self._pieces.setdefault(repr(group), (len(self._pieces), group))[0] for group in groups],
                "view": [scene.left, scene.top, scene.width, scene.height],
            }
        return self._drawn[key]

    def _note(self, number: int) -> str:
        review, findings = self._review, self._review.findings
        position, key = findings.positions[number], review.key_move
        sentences = [f"It {key.effect.text}."] if key and key.number == number else []
        sentences += [f"It {story.mark_text(review, mark)}." for mark in review.marks if mark.move == number]
        if position.status is not Status.PLAYING:
            sentences.append(f"The game is {position.status}: {position.ending}.")
        elif findings.verdict(number) is Verdict.SOLVABLE:
            sentences.append(
                f"It can be won with {counted(findings.wins[number].cards - position.placed, 'more card')}."
            )
        elif findings.proof and number >= findings.lost:
            sentences.append(f"Proven lost: {findings.proof.reason}." if number == findings.lost else "Proven lost.")
        else:
            sentences.append("No win was found, and no proof that there is none.")
        if review.culprits(number):
            sentences.append("Brackets mark the cause.")
        return " ".join(sentences)


def _win_note(line: Line, position: Position) -> str:
    if position.status is Status.WON:
        return f"Won, with {counted(position.placed, 'card')}."
    return f"This win takes {counted(line.positions[-1].placed - position.placed, 'more card')}."
