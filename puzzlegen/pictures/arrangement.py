"""Putting small scenes together into a larger one."""

from collections.abc import Sequence

from puzzlegen.pictures.drawing import CELL, card_scene
from puzzlegen.pictures.scene import FAINT_INK, INK, Colour, Scene, Shape, Text, text_width
from solver.game.cards import Card

LONGEST_LINE = 80


def line(text: str, size: float = 15, *, bold: bool = True, colour: Colour = INK) -> Scene:
    if len(text) > LONGEST_LINE:
        text = text[:LONGEST_LINE] + "..."
    return Scene([Text(0, 0.7 * size, text, size, colour, "start", bold)], 0, 0, text_width(text, size), 1.4 * size)


def captioned(card: Card, caption: str, scale: float, size: float = 11) -> Scene:
    width, height = 2 * CELL * scale, CELL * scale
    shapes: list[Shape] = [card_scene(card).at(0, 0, scale), Text(width / 2, height + size, caption, size, FAINT_INK)]
    return Scene(shapes, 0, 0, width, height + 1.7 * size)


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
