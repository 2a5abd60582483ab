"""A scene as SVG, which serves both as a file and inside an HTML page."""

from functools import lru_cache
from html import escape

from puzzlegen.pictures.scene import CAPITAL_MIDDLE, Box, Disc, Group, Path, Scene, Shape, Text, printable

FONTS = "Source Sans Pro, Helvetica, Arial, sans-serif"


def to_svg(scene: Scene) -> str:
    """Pure ASCII, with no ids, styles or scripts, so that any number of pictures can share a page."""
    frame = scene.left, scene.top, scene.width, scene.height
    backdrop = [Box(*frame, fill=scene.background)] if scene.background else []
    return _element(
        "svg",
        "".join(map(_markup, [*backdrop, *scene.shapes])),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(_value, frame)),
        width=scene.width,
        height=scene.height,
        role="img",
        aria_label=scene.label or None,
        fill="none",
        stroke_linejoin="round",
        font_family=FONTS,
    )


def _markup(shape: Shape) -> str:
    if not isinstance(shape, Group):
        return _leaf(shape)
    moved = f"translate({_value(shape.x)} {_value(shape.y)})" if shape.x or shape.y else ""
    scaled = f"scale({shape.scale:.4g})" if shape.scale != 1 else ""
    inside = "".join(map(_markup, shape.shapes))
    return _element("g", inside, transform=moved + scaled or None, class_=shape.name or None)


@lru_cache(maxsize=4096, typed=True)  # every card repeats a few tunnels
def _leaf(shape: Box | Disc | Path | Text) -> str:
    match shape:
        case Text(x, y, text, size, colour, anchor, bold):
            text, y, weight = _value(text), y + CAPITAL_MIDDLE * size, "bold" if bold else None
            return _element("text", text, x=x, y=y, font_size=size, fill=colour, text_anchor=anchor, font_weight=weight)
        case Box(x, y, width, height, radius):
            return _element("rect", "", x=x, y=y, width=width, height=height, rx=radius or None, **_paint(shape))
        case Disc(x, y, radius):
            return _element("circle", "", cx=x, cy=y, r=radius, **_paint(shape))
        case Path(steps):
            return _element("path", "", d=steps, stroke_linecap="round" if shape.round_ends else None, **_paint(shape))


def _paint(shape: Box | Disc | Path) -> dict[str, str | float | None]:
    return {"fill": shape.fill, "stroke": shape.stroke, "stroke_width": shape.line if shape.stroke else None}


def _element(tag: str, inside: str, /, **attributes: str | float | None) -> str:
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{inside}</{tag}>" if inside else f"<{tag}{written}/>"


@lru_cache(maxsize=4096)  # a table repeats a few colours, sizes and tunnels many times
def _value(value: str | float) -> str:
    if isinstance(value, str):
        return escape(printable(value)).encode("ascii", "xmlcharrefreplace").decode()
    return f"{value:.2f}".rstrip("0").rstrip(".")
