"""bandida show"""

import click

from puzzlegen.batch.files import write_file
from puzzlegen.batch.sources import only_game
from puzzlegen.cli import options
from puzzlegen.cli.output import print_text
from puzzlegen.pictures.draw import game_scene, shown_part
from puzzlegen.pictures.formats import picture_bytes
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.game import draw_position


@click.command()
@click.argument("file")
@click.option("--move", type=click.IntRange(min=0), metavar="K", help="After the first K moves.  [default: all]")
@options.picture
@options.force
def command(file: str, move: int | None, picture: str | None, force: bool) -> None:
    """Draw a position, in the terminal or as a picture."""
    game = shown_part(only_game(file), move)
    if picture is None:
        print_text(draw_position(game, Style.of_terminal()))
    else:
        write_file(picture, picture_bytes(game_scene(game), picture), force=force)
