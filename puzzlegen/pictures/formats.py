"""A scene as the file that a name asks for."""

from os import PathLike
from pathlib import Path

from puzzlegen.pictures.scene import Scene
from puzzlegen.pictures.svg import to_svg
from solver.game.errors import BandidaError, quote


def picture_bytes(scene: Scene, path: str | PathLike[str]) -> bytes:
    """SVG or PNG, by the ending of `path`. Nothing is written."""
    match Path(path).suffix.lower():
        case ".svg":
            return (to_svg(scene) + "\n").encode("ascii")
        case ".png":
            from puzzlegen.pictures.png import to_png  # only PNG pays for importing Pillow

            return to_png(scene)
    raise BandidaError(f"{quote(Path(path).name)}: a picture's name must end in .svg or .png")
