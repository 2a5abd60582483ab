"""A grid of characters on which lines join up, in what the terminal can show."""

import locale
import os
import shutil
import sys
from dataclasses import dataclass
from enum import Enum
from itertools import groupby

from solver.game.grid import STEPS, Direction, opposite
from solver.words.language import Sentence

# Indexed by the directions in which a line leaves the character, as bits: north 1, east 2, south 4, west 8.
THIN = " │─└││┌├─┘─┴┐┤┬┼"
THICK = " ┃━┗┃┃┏┣━┛━┻┓┫┳╋"
THIN_ASCII = " |-+||++-+-+++++"


class Ink(Enum):
    """Each value is the ANSI code of its colour. Nothing is told by colour alone."""

    PLAIN = ""
    OUTLINE = "2"
    TUNNEL = "33"
    OPEN = "1;31"
    NUMBER = "1"
    OBJECT = "1;36"
    BLAME = "1;7;31"


@dataclass(frozen=True)
class Style:
    unicode: bool = True
    colour: bool = False
    width: int = 100
    wraps: bool = False  # whether a longer line would be broken, as on a screen

    @staticmethod
    def of_terminal() -> "Style":
        """What standard output can show. Take it in the main process, and hand it to workers."""
        dumb = os.environ.get("TERM") == "dumb"
        # In the C locale Python writes UTF-8 all the same, so the locale has a say too.
        encodings = [getattr(sys.stdout, "encoding", None) or "ascii"]
        if os.name == "posix" and not {"PYTHONIOENCODING", "PYTHONUTF8"} & os.environ.keys():
            encodings.append(locale.getencoding())
        unicode = not dumb and all(b"?" not in THICK.encode(encoding, "replace") for encoding in encodings)
        screen = bool(sys.stdout) and sys.stdout.isatty()
        colour = (bool(os.environ.get("FORCE_COLOR")) or (screen and not dumb)) and not os.environ.get("NO_COLOR")
        return Style(unicode, colour, shutil.get_terminal_size((100, 24)).columns, wraps=screen)

    @property
    def dead_end(self) -> str:
        return "●" if self.unicode else "@"

    def spell(self, sentence: Sentence) -> str:
        """A terminal that lacks the lines of a card's sign gets the card's notation."""
        return sentence if self.unicode else "".join(map(str, sentence.parts))

    def paint(self, text: str, ink: Ink) -> str:
        return f"\x1b[{ink.value}m{text}\x1b[0m" if self.colour and ink.value else text


class Canvas:
    """Text lies over tunnels, and tunnels over outlines."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self.origin = (0, 0)  # added to every position
        self._outlines: dict[tuple[int, int], int] = {}
        self._tunnels: dict[tuple[int, int], int] = {}
        self._inks: dict[tuple[int, int], Ink] = {}
        self._text: dict[tuple[int, int], str] = {}

    def line(self, start: tuple[int, int], direction: Direction, length: int, ink: Ink) -> None:
        layer = self._outlines if ink is Ink.OUTLINE else self._tunnels
        dx, dy = STEPS[direction]
        for step in range(length + 1):
            at = self.origin[0] + start[0] + dx * step, self.origin[1] + start[1] + dy * step
            layer[at] = layer.get(at, 0) | (step < length) << direction | (step > 0) << opposite(direction)
            if ink is not Ink.OUTLINE:
                self._inks[at] = ink

    def write(self, x: int, y: int, text: str, ink: Ink) -> None:
        for offset, character in enumerate(text):
            at = self.origin[0] + x + offset, self.origin[1] + y
            self._text[at], self._inks[at] = character, ink

    def __str__(self) -> str:
        xs, ys = zip(*self._outlines, *self._inks, strict=True)
        return "\n".join(self.row(y, range(min(xs), max(xs) + 1)) for y in range(min(ys), max(ys) + 1))

    def row(self, y: int, columns: range) -> str:
        runs = groupby((self._at((x, y)) for x in columns), key=lambda drawn: drawn[1])
        return "".join(self.style.paint("".join(each for each, _ in run), ink) for ink, run in runs).rstrip()

    def _at(self, at: tuple[int, int]) -> tuple[str, Ink]:
        if at in self._text:
            return self._text[at], self._inks[at]
        if at in self._tunnels:
            return THICK[self._tunnels[at]] if self.style.unicode else "#", self._inks[at]
        if at in self._outlines:
            return (THIN if self.style.unicode else THIN_ASCII)[self._outlines[at]], Ink.OUTLINE
        return " ", Ink.PLAIN
