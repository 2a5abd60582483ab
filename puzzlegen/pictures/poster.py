"""A challenge as a picture to post. It shows what a player is given, and neither the themes nor the solution."""

import textwrap

from puzzlegen.challenges.challenge import Challenge, Difficulty
from puzzlegen.challenges.visible_pile import ordinary_reach
from puzzlegen.pictures import scene as paint
from puzzlegen.pictures.arrangement import captioned, flow, line, stack
from puzzlegen.pictures.drawing import CELL, card_scene, table_scene
from puzzlegen.pictures.scene import Box, Group, Scene, Shape, Text, text_width
from solver.game.position import Position
from solver.words.rules import goal, house_rules

_WIDTH, _HEIGHT = 1200, 630  # what link previews use
_SHRUNK = 2 / 3  # a PNG has one and a half pixels for each unit of its scene
_BANNER, _TOP, _MARGIN = 104, 166, 24
_BODY = _HEIGHT - _TOP - _MARGIN
_WIDEST_TABLE, _LARGEST_TABLE_SCALE = 620, 1.6
_CARD_SCALES = (1.4, 1.25, 1.1, 1.0, 0.9, 0.8, 0.75, 0.7, 0.65, 0.6, 0.55, 0.5, 0.4, 0.3)
_CARD_GAP = 10
_GRADE_WIDTH = 190
_GRADE_COLOURS = dict(zip(Difficulty, (paint.GREEN, paint.MARK, paint.OPEN, paint.RED), strict=True))


def poster_scene(challenge: Challenge, title: str = "Bandida", number: int | None = None) -> Scene:
    """`title` is the publisher's, and `number` the puzzle's place in their series."""
    position = challenge.game.opening
    table = table_scene(position.table, coordinates=False)
    scale = min(_WIDEST_TABLE / table.width, _BODY / table.height, _LARGEST_TABLE_SCALE)
    for card_scale in _CARD_SCALES:  # the largest that fits
        panel = _panel(challenge, position, _WIDTH - table.width * scale - 3 * _MARGIN, card_scale)
        if panel.height <= _BODY and panel.width + table.width * scale + 3 * _MARGIN <= _WIDTH:
            break
    panel_scale = min(1, _BODY / panel.height)
    gap = (_WIDTH - table.width * scale - panel.width * panel_scale) / 3
    heading = title if number is None else f"{title} #{number}"
    shapes = [
        *_banner(challenge, heading),
        _fitted(goal(challenge.game), (_BANNER + _TOP) / 2 + 2, 30, _WIDTH - _MARGIN, paint.INK, bold=True),
        _centred(table, gap, scale),
        _centred(panel, 2 * gap + table.width * scale, panel_scale),
    ]
    label = f"{heading}. {challenge.difficulty.title()}. {goal(challenge.game)}"
    return Scene([Group(shapes, scale=_SHRUNK)], 0, 0, _WIDTH * _SHRUNK, _HEIGHT * _SHRUNK, label)


def _banner(challenge: Challenge, heading: str) -> list[Shape]:
    room, grade_left = _WIDTH - _GRADE_WIDTH - 3 * _MARGIN, _WIDTH - _MARGIN - _GRADE_WIDTH
    day = challenge.date
    when = f"{day:%A}, {day.day} {day:%B %Y}" if day else ""
    below = " · ".join(filter(None, (when, challenge.title))) or challenge.id
    return [
        Box(0, 0, _WIDTH, _BANNER, fill=paint.TUNNEL),
        _fitted(heading, 38, 40, room, paint.PAPER, bold=True),
        _fitted(below, 78, 23, room, paint.EARTH, bold=False),
        Box(grade_left, 26, _GRADE_WIDTH, 52, 26, _GRADE_COLOURS[challenge.difficulty]),
        Text(grade_left + _GRADE_WIDTH / 2, 52, challenge.difficulty.title(), 30, paint.PAPER, bold=True),
    ]


def _fitted(text: str, y: float, size: float, room: float, colour: str, *, bold: bool) -> Text:
    """A long line gets smaller letters, down to half the size, and is cut after that."""
    size = max(size / 2, min(size, room / max(1, text_width(text, 1))))
    while text_width(text, size) > room + 1:
        text = text[: min(len(text) - 2, int(room))] + "…"
    return Text(_MARGIN, y, text, size, colour, "start", bold)


def _panel(challenge: Challenge, position: Position, width: float, scale: float) -> Scene:
    """The hands, the pile and any house rules, with the cards drawn at this scale."""

    def titled(name: str, cards: list[Scene]) -> Scene:
        return stack([line(name, 19, colour=paint.FAINT_INK), flow(cards, width, gap=_CARD_GAP)], gap=2)

    small = 2 * CELL * scale, CELL * scale
    hands = [
        titled(
            f"Player {seat}" if len(position.hands) > 1 else "Your hand",
            [Scene([card_scene(card).at(0, 0, scale)], 0, 0, *small) for card in hand],
        )
        for seat, hand in enumerate(position.hands, 1)
    ]
    reach = ordinary_reach(position)
    pile = [captioned(card, str(number), scale * 0.85, 14) for number, card in enumerate(position.pile[:reach], 1)]
    folded = f" ({len(position.pile) - reach} more below)" if reach < len(position.pile) else ""
    wrapped = (part for rule in house_rules(challenge.game) for part in textwrap.wrap(rule, int(width / 10)))
    rules = [line(part, 18, bold=False) for part in wrapped]
    return stack([flow(hands, width, gap=30), titled(f"Pile, top first{folded}", pile), *rules], gap=12)


def _centred(part: Scene, left: float, scale: float) -> Shape:
    return part.at(left, _TOP + (_BODY - part.height * scale) / 2, scale)
