"""A scene as the file that a name asks for."""

import math
import re

from puzzlegen.pictures.scene import Scene
from puzzlegen.pictures.svg import to_svg

MOST_PIXELS = 12_000_000


def picture_bytes(scene: Scene, name: str) -> bytes:
    """PNG if the name ends so, and else SVG. Nothing is written."""
    return to_png(scene) if name.lower().endswith(".png") else (to_svg(scene) + "\n").encode("ascii")


def to_png(scene: Scene) -> bytes:
    from importlib.resources import files  # only PNG pays for these imports

    import resvg_py

    svg, fonts = to_svg(scene), files("font_source_sans_pro") / "files"
    return resvg_py.svg_to_bytes(
        svg,
        zoom=min(scene.zoom, math.sqrt(MOST_PIXELS / (scene.width * scene.height))),
        font_files=[str(fonts / f"SourceSansPro-{weight}.ttf") for weight in ("Regular", "Bold")],
        # Reading the system's fonts can take longer than drawing, so only a script that our font lacks pays for it.
        skip_system_fonts=all(map(_in_our_font, map(int, re.findall("&#([0-9]+);", svg)))),
    )


def _in_our_font(code: int) -> bool:
    """The letters of Europe's Latin alphabets, and dashes, quotes and dots."""
    return code < 0x180 or chr(code) in "\u2013\u2014\u2018\u2019\u201c\u201d\u201e\u2026"
