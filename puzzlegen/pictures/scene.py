"""The shapes that every picture is made of. svg.py turns a scene of them into markup."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple, TypeAlias
from unicodedata import east_asian_width

Colour: TypeAlias = str  # "#rrggbb"

# Neighbouring colours also differ in lightness, so that a picture survives black and white.
PAPER = "#ffffff"
INK = "#2e2520"
FAINT_INK = "#756a60"
GRID = "#e9e4dc"
PENCIL_GRID = "#aaa298"  # dark enough to come out of a printer
EARTH = "#ecd7ae"
EARTH_EDGE = "#8a6f45"
TUNNEL = "#46362c"
STONE = "#bcc3c7"
FRESH_EARTH = "#fff3c9"
OPEN = "#c8500a"
OPEN_CELL = "#fdf0e3"
MARK = "#1558c0"
RED = "#c62f25"
GOLD = "#f4b731"
GREEN = "#3f9460"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    radius: float = 0
    fill: Colour | None = None
    stroke: Colour | None = None
    line: float = 1


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: Colour | None = None
    stroke: Colour | None = None
    line: float = 1


class Path(NamedTuple):
    """Lines with round joins. `steps` is SVG path data."""

    steps: str
    fill: Colour | None = None
    stroke: Colour | None = None
    line: float = 1
    round_ends: bool = True


class Text(NamedTuple):
    """One line of text. `y` is the middle of its capitals."""

    x: float
    y: float
    text: str
    size: float
    colour: Colour = INK
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False


class Group(NamedTuple):
    """Shapes that are scaled and then moved together. `name` becomes their class in SVG."""

    shapes: Sequence["Shape"]
    x: float = 0
    y: float = 0
    scale: float = 1
    name: str = ""


Shape: TypeAlias = Box | Disc | Path | Text | Group


class Scene(NamedTuple):
    """A picture: its shapes from back to front, and the rectangle of them that is shown."""

    shapes: Sequence[Shape]
    left: float
    top: float
    width: float
    height: float
    label: str = ""  # what a screen reader says
    background: Colour | None = PAPER
    zoom: float = 1.5  # the pixels of a PNG for each unit

    def at(self, x: float, y: float, scale: float = 1) -> Group:
        """The picture as part of a larger one, with its top left corner at x, y."""
        return Group(self.shapes, x - self.left * scale, y - self.top * scale, scale)


_JOINERS = "\u00a0\u202f\u200c\u200d"  # the no-break spaces of French, and what joins or parts letters in Persian
CAPITAL_MIDDLE = 0.35  # above the baseline, as a share of the font size


def text_width(text: str, size: float) -> float:
    """As in Arial, roughly. A viewer may show an SVG file in that, and the font of our PNG files is narrower."""
    return size * sum(map(_letter_width, text))


@cache
def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 1.06
    if letter in " .,:;!'()/-fijlrtīļI":
        return 0.3
    return 0.86 if letter in "mwMW…" else 0.7 if letter.isupper() else 0.56


def printable(text: str) -> str:
    """XML cannot hold control characters, and a line of a picture has no use for them."""
    return "".join(each if each.isprintable() or each in _JOINERS else " " for each in text)
