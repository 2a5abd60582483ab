"""A challenge as a picture to post, and its answer as a small one for the next day."""

from puzzlegen.challenges.challenge import Challenge, Difficulty
from puzzlegen.challenges.explain import solved
from puzzlegen.pictures import scene as paint
from puzzlegen.pictures.handout import Handout, Row, caption, handout
from puzzlegen.pictures.layout import captioned, flow, framed, line, paragraph, stack
from puzzlegen.pictures.scene import Box, Scene, Shape, Text, text_width
from puzzlegen.pictures.table import held_scene, icon_scene, table_scene
from solver.game.history import card_numbers
from solver.game.moves import Place
from solver.words.language import say
from solver.words.rules import difficulty_name, tell_move
from solver.words.squares import Squares

_WIDTH, _HEIGHT = 1200, 630  # what link previews use
_BANNER, _MARGIN = 64, 14
_BODY = _HEIGHT - _BANNER - 2 * _MARGIN
_WIDEST_TABLE, _WIDEST_TABLE_OF_A_DECK = 600, 440
_GRADE_WIDTH = 150
_GRADE_COLOURS = dict(zip(Difficulty, (paint.GREEN, paint.MARK, paint.OPEN, paint.RED), strict=True))
_ANSWER_WIDTH, _ANSWER_TABLE = 330, 300


def poster_scene(
    challenge: Challenge, title: str = "Bandida", number: int | None = None, *, solution: bool = False
) -> Scene:
    """`title` is the publisher's, and `number` the puzzle's place in their series. `solution` asks for the answer."""
    heading = title if number is None else say("{title} #{number}", title=title, number=number)
    if solution:
        return _answer(challenge, heading)
    given = handout(challenge)
    table, whole_deck = given.table, sum(len(row.cards) for row in given.pile) > 30
    scale = min((_WIDEST_TABLE_OF_A_DECK if whole_deck else _WIDEST_TABLE) / table.width, _BODY / table.height)
    left = table.width * scale + 2.5 * _MARGIN
    panel_scale = 1.25
    while (panel := _panel(given, (_WIDTH - left - _MARGIN) / panel_scale)).height * panel_scale > _BODY:
        panel_scale *= min(0.96, (_BODY / panel.height / panel_scale) ** 0.5)
    shapes = [*_banner(challenge, heading), _centred(table, _MARGIN, scale), _centred(panel, left, panel_scale)]
    label = f"{heading}. {difficulty_name(challenge.difficulty)}. {given.goal}"
    return Scene(shapes, 0, 0, _WIDTH, _HEIGHT, label, zoom=1)


def _banner(challenge: Challenge, heading: str) -> list[Shape]:
    grade_left = _WIDTH - _MARGIN - _GRADE_WIDTH
    title = line(heading, 32, colour=paint.PAPER, room=550)
    name_left = title.width + 3 * _MARGIN
    name = line(caption(challenge), 22, bold=False, colour=paint.EARTH, room=grade_left - name_left - _MARGIN)
    grade = difficulty_name(challenge.difficulty)
    size = min(24, (_GRADE_WIDTH - 2 * _MARGIN) / text_width(grade, 1))
    return [
        Box(0, 0, _WIDTH, _BANNER, fill=paint.TUNNEL),
        title.at(1.5 * _MARGIN, (_BANNER - title.height) / 2),
        name.at(name_left, (_BANNER - name.height) / 2 + 3),
        Box(grade_left, 12, _GRADE_WIDTH, _BANNER - 24, 20, _GRADE_COLOURS[challenge.difficulty]),
        Text(grade_left + _GRADE_WIDTH / 2, _BANNER / 2, grade, size, paint.PAPER, bold=True),
    ]


def _panel(given: Handout, width: float) -> Scene:
    key = [
        flow([icon_scene(kind, 18), paragraph(text, width - 24, 14)], width + 1, gap=6)
        for kind, text in given.key.items()
    ]
    parts = [
        paragraph(given.goal, width, 22, bold=True),
        flow([_row(hand, width) for hand in given.hands], width, gap=22),
        *(_row(row, width) for row in given.pile),
        stack([paragraph(given.rules, width, 14), *key], gap=3),
    ]
    return stack(parts, gap=9)


def _row(row: Row, width: float) -> Scene:
    cards = [held_scene(card, 0.35 if row.small else 0.66) for card in row.cards]
    if row.first:
        cards = [captioned(card, str(number), 9 if row.small else 12) for number, card in enumerate(cards, row.first)]
    heading = line(row.heading, 15, colour=paint.FAINT_INK, room=width)
    return stack([heading, flow(cards, width, gap=5 if row.small else 8)], gap=0)


def _centred(part: Scene, left: float, scale: float) -> Shape:
    return part.at(left, _BANNER + _MARGIN + (_BODY - part.height * scale) / 2, scale)


def _answer(challenge: Challenge, heading: str) -> Scene:
    """The closed table, and beside it the moves: the table cannot show an exchange, or what a map took."""
    won = solved(challenge)
    squares, numbers = Squares.of(won.opening.table), card_numbers(won)
    table = table_scene(won.position.table, numbers=numbers, squares=squares)
    scale = _ANSWER_TABLE / max(table.width, table.height)
    moves = []
    for position, move in zip(won.positions(), won.moves, strict=False):
        number = line(str(position.placed + 1) if isinstance(move, Place) else "", 15)._replace(width=16)
        told = paragraph(tell_move(position, move, squares), _ANSWER_WIDTH, 13)
        moves.append(flow([number, told], _WIDTH, gap=4))
    small = Scene([table.at(0, 0, scale)], 0, 0, table.width * scale, table.height * scale)
    body = flow([small, stack(moves, gap=2)], _WIDTH, gap=_MARGIN)
    answer = say("{title}: the answer", title=heading)
    top = [line(answer, 20, room=body.width), line(caption(challenge), 14, bold=False, room=body.width)]
    return framed(stack([*top, body], gap=2), answer)
