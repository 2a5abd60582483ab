"""Pictures in a notebook. This package cannot draw, so `puzzlegen` gives it a drawer when that is imported."""

from collections.abc import Callable
from typing import Any

drawer: Callable[[Any], str] | None = None


def picture(subject: object) -> str | None:
    """SVG, for a `_repr_svg_` method. With None a notebook shows the `repr`."""
    return drawer(subject) if drawer else None
