"""The font for a line of a PNG. Ours has the Latin, Greek and Cyrillic letters; other scripts need the system's."""

import logging
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont
from PIL.ImageFont import FreeTypeFont

from solver.game.errors import quote

# Pillow looks for these names in the system's font folders.
_SYSTEM_FONTS = (
    "NotoSansCJK-Regular.ttc",
    "msyh.ttc",
    "malgun.ttf",
    "Arial Unicode.ttf",
    "DejaVuSans.ttf",
    "arial.ttf",
)
_NO_LETTER = "\uffff"  # no font has it, so it is drawn as that font's box
_log = logging.getLogger(__name__)


def font_for(text: str, size: int, *, bold: bool) -> FreeTypeFont:
    own = str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf")
    return _font(own if text.isascii() else _name_for(text, own), size)


@lru_cache(maxsize=64)
def _name_for(text: str, own: str) -> str:
    for name in (own, *_SYSTEM_FONTS):
        with suppress(OSError):
            font = _font(name, 16)
            if bytes(font.getmask(_NO_LETTER)) not in (bytes(font.getmask(letter)) for letter in set(text) - {" "}):
                return name
    _log.warning(
        "no font here has all the letters of %s, so the PNG shows boxes. An SVG picture would not.", quote(text)
    )
    return own


@lru_cache(maxsize=64)
def _font(name: str, size: int) -> FreeTypeFont:
    return ImageFont.truetype(name, size)
