"""A scene as PNG."""

import math
import re
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageDraw

from puzzlegen.pictures.fonts import font_for
from puzzlegen.pictures.scene import CAPITAL_MIDDLE, Box, Disc, Group, Path, Scene, Shape, Text, printable

Point: TypeAlias = tuple[float, float]

ZOOM = 1.5
OVERSAMPLING = 2  # Pillow draws hard edges, so we draw large and shrink
MOST_PIXELS = 12_000_000
CURVE_STEPS = 12
FONT_SCALE = 1.06  # the font's capitals are smaller than those that a scene reckons with


class _View(NamedTuple):
    """From a group's coordinates to pixels."""

    x: float
    y: float
    scale: float

    def point(self, x: float, y: float) -> Point:
        return self.x + x * self.scale, self.y + y * self.scale


def to_png(scene: Scene) -> bytes:
    zoom = min(ZOOM, math.sqrt(MOST_PIXELS / (scene.width * scene.height)))
    size = math.ceil(scene.width * zoom) * OVERSAMPLING, math.ceil(scene.height * zoom) * OVERSAMPLING
    image = Image.new("RGB", size, scene.background) if scene.background else Image.new("RGBA", size)
    _draw(ImageDraw.Draw(image), scene.at(0, 0), _View(0, 0, zoom * OVERSAMPLING))
    file = BytesIO()
    image.reduce(OVERSAMPLING).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, view: _View) -> None:
    match shape:
        case Group(shapes, x, y, scale):
            inner = _View(*view.point(x, y), view.scale * scale)
            for part in shapes:
                _draw(pen, part, inner)
        case Box(x, y, width, height, radius, fill, stroke, line):
            # SVG centres an outline on the edge; Pillow draws it inside.
            rim = line / 2 if stroke else 0
            corners = view.point(x - rim, y - rim), view.point(x + width + rim, y + height + rim)
            pen.rounded_rectangle(corners, round((radius + rim) * view.scale), fill, stroke, _pixels(line, view))
        case Disc(x, y, radius, fill, stroke, line):
            rim = line / 2 if stroke else 0
            pen.circle(view.point(x, y), (radius + rim) * view.scale, fill, stroke, _pixels(line, view))
        case Path():
            _draw_path(pen, shape, view)
        case Text(x, y, text, size, colour, anchor, bold):
            pen.text(
                view.point(x, y + CAPITAL_MIDDLE * size),
                printable(text),
                colour,
                font_for(printable(text), _pixels(size * FONT_SCALE, view), bold=bold),
                anchor={"start": "ls", "middle": "ms", "end": "rs"}[anchor],
            )


def _draw_path(pen: ImageDraw.ImageDraw, path: Path, view: _View) -> None:
    for run in _runs(path.steps):
        points = [view.point(*point) for point in run]
        if path.fill:
            pen.polygon(points, path.fill)
        if path.stroke:
            half = path.line * view.scale / 2
            for start, end in pairwise(points):
                pen.polygon(_band(start, end, half), path.stroke)
            for point in points if path.round_ends else _joints(points, half):
                pen.circle(point, max(half - 0.5, 0), path.stroke)


def _band(start: Point, end: Point, half: float) -> list[Point]:
    """The corners of a thick line."""
    length = math.dist(start, end) or 1
    dx, dy = (start[1] - end[1]) * half / length, (end[0] - start[0]) * half / length
    return [(x + side * dx, y + side * dy) for (x, y), side in ((start, 1), (end, 1), (end, -1), (start, -1))]


def _joints(points: list[Point], half: float) -> list[Point]:
    """The bends that can be rounded without spilling over a flat end."""
    return [point for point in points if min(math.dist(point, points[0]), math.dist(point, points[-1])) >= half]


def _runs(steps: str) -> Iterator[list[Point]]:
    """Each unbroken part of a path as points, with curves cut into short lines."""
    for part in steps.split("M")[1:]:
        run: list[Point] = []
        for command, arguments in re.findall(r"([LQZ])([^LQZ]*)", "L" + part):
            numbers = list(map(float, arguments.split()))
            points = list(zip(numbers[::2], numbers[1::2], strict=True))
            run += _curve(run[-1], *points) if command == "Q" else points or run[:1]
        yield run


def _curve(start: Point, control: Point, end: Point) -> list[Point]:
    def along(axis: int, t: float) -> float:
        return (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t**2 * end[axis]

    return [(along(0, step / CURVE_STEPS), along(1, step / CURVE_STEPS)) for step in range(1, CURVE_STEPS + 1)]


def _pixels(length: float, view: _View) -> int:
    return max(1, round(length * view.scale))
