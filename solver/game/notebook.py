"""Pictures in a notebook. This package cannot draw, so it asks whatever is installed as its drawer."""

from collections.abc import Callable

_GROUP = "bandida.notebook"  # an entry point, declared in pyproject.toml


def picture(subject: object) -> str | None:
    """SVG, for a `_repr_svg_` method. With None a notebook shows the `repr`."""
    from importlib.metadata import entry_points

    for drawer in entry_points(group=_GROUP):
        draw: Callable[[object], str] = drawer.load()
        return draw(subject)
    return None
