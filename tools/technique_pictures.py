"""Draws the examples of docs/techniques.md, each from the tutorial's puzzle on that technique.

python -m tools.technique_pictures
"""

from pathlib import Path

from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import Challenge
from puzzlegen.pictures.scene import Scene
from puzzlegen.pictures.svg import to_svg
from puzzlegen.pictures.table import CELL, card_scene, table_scene
from solver.reasons.reasoner import Deduction, Technique, reason
from solver.words.squares import Squares
from tools.puzzles.beginners import LESSONS

FOLDER = Path(__file__).parent.parent / "docs" / "images" / "techniques"
SCALE = 0.5


def example(challenge: Challenge, steps: list[Deduction]) -> Scene:
    """The table before the last step, with its cells marked; the table after it; and the cards that come in time."""
    opening, step = challenge.game.opening, steps[-1]
    earlier = [each.place for each in steps[:-1] if each.place]
    before = opening.table.without(place for each in steps[:-1] for place in each.removed).lay(*earlier)
    squares = Squares.of(opening.table)
    tables = [table_scene(before, marked=step.cells, squares=squares)]
    if step.place:
        tables.append(table_scene(before.lay(step.place), numbers={step.place: len(earlier) + 1}, squares=squares))
    pile = [each.cards for each in steps if each.technique in (Technique.IN_TIME, Technique.EXCHANGE)][-1]
    rows = [list(cards) for cards in (*opening.hands, pile)]
    for place in earlier:
        next(row for row in rows if place.card.in_hand in row).remove(place.card.in_hand)
    shapes, x = [], 0.0
    for table in tables:
        shapes.append(table.at(x, 0))
        x += table.width
    for row, cards in enumerate(rows):
        shapes += (card_scene(card).at(x + 2.2 * CELL * n, CELL * (0.5 + 1.4 * row)) for n, card in enumerate(cards))
    height = max(CELL * (0.6 + 1.4 * len(rows)), *(table.height for table in tables))
    whole = Scene(shapes, 0, 0, x + 2.2 * CELL * max(map(len, rows)), height)
    return Scene([whole.at(0, 0, SCALE)], 0, 0, whole.width * SCALE, height * SCALE, str(step.technique))


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for lesson, challenge in zip(LESSONS, shipped.pack("tutorial").challenges, strict=True):
        if lesson.technique:
            steps = reason(challenge.game.opening).steps
            shown = next(number for number, step in enumerate(steps, 1) if step.technique is lesson.technique)
            (FOLDER / f"{lesson.technique}.svg").write_text(to_svg(example(challenge, steps[:shown])), encoding="utf-8")


if __name__ == "__main__":
    main()
