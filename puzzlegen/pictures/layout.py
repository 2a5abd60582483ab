"""Setting text, and putting small scenes together into a larger one."""

import re
from collections.abc import Sequence

from puzzlegen.pictures.scene import FAINT_INK, INK, Colour, Scene, Shape, Text, text_width
from puzzlegen.pictures.table import CELL, card_scene
from solver.game.cards import Card
from solver.words.language import Sentence

MARGIN = 20
LEAST_WIDTH = 640
LONGEST_LINE = 120
_BOLD = 1.07  # how much wider bold letters are
_WORD = re.compile("[^ ]{1,30} *")  # a longer run is a script without spaces, which may break anywhere


def line(text: str, size: float = 15, *, bold: bool = True, colour: Colour = INK, room: float | None = None) -> Scene:
    """A line that is too long for its `room` gets smaller letters, down to half the size, and is cut after that."""
    text = text if len(text) <= LONGEST_LINE else text[:LONGEST_LINE] + "…"
    weight, letters = _BOLD if bold else 1, size
    if room is not None:
        letters = max(size / 2, min(size, room / max(1, text_width(text, weight))))
        while len(text) > 1 and text_width(text, letters * weight) > room + 1:
            text = text[:-2] + "…"
    shape = Text(0, 0.7 * size, text, letters, colour, "start", bold)
    return Scene([shape], 0, 0, text_width(text, letters * weight), 1.4 * size)


def paragraph(sentence: str, width: float, size: float, *, bold: bool = False, colour: Colour = INK) -> Scene:
    """Text in as many lines as `width` needs, with each card that it speaks of drawn in its place."""
    parts = Sentence(sentence).parts
    height = size * (1.8 if any(isinstance(part, Card) for part in parts) else 1.25)
    shapes: list[Shape] = []
    x = y = right = 0.0
    for word in (each for part in parts for each in ([part] if isinstance(part, Card) else _words(part))):
        wide = 3.4 * size if isinstance(word, Card) else text_width(word, size * (_BOLD if bold else 1))
        if x and x + wide > width:
            x, y = 0, y + height
        if isinstance(word, Card):
            shapes.append(card_scene(word).at(x + 0.1 * size, y + 0.1 * size, 1.6 * size / CELL))
        elif x and isinstance(last := shapes[-1], Text):
            shapes[-1] = last._replace(text=last.text + word)
        else:
            indent = text_width(" ", size) * word.isspace()  # SVG drops a space that begins a text
            shapes.append(Text(x + indent, y + height / 2, word, size, colour, "start", bold))
        x += wide
        right = max(right, x)
    return Scene(shapes, 0, 0, right, y + height)


def _words(text: str) -> list[str]:
    return [" "] * text.startswith(" ") + _WORD.findall(text)


def captioned(picture: Scene, caption: str, size: float = 11) -> Scene:
    below = Text(picture.width / 2, picture.height + 0.65 * size, caption, size, FAINT_INK)
    return Scene([picture.at(0, 0), below], 0, 0, picture.width, picture.height + 1.3 * size)


def stack(parts: Sequence[Scene], *, gap: float) -> Scene:
    """The parts one below another."""
    return flow(parts, 0, gap=gap)


def flow(parts: Sequence[Scene], width: float, *, gap: float) -> Scene:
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


def framed(inside: Scene, label: str) -> Scene:
    return Scene(inside.shapes, -MARGIN, -MARGIN, inside.width + 2 * MARGIN, inside.height + 2 * MARGIN, label)
