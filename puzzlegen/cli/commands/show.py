"""bandida show"""

import click

from puzzlegen.cli import options
from puzzlegen.cli.output import say
from puzzlegen.render.layouts import position_scene
from puzzlegen.render.pictures import picture_bytes
from puzzlegen.render.text_canvas import Style
from puzzlegen.render.text_game import card_numbers, counted, draw_position, standing
from puzzlegen.runs.files import write_file
from puzzlegen.runs.sources import only_game


@click.command()
@click.argument("file")
@click.option("--move", type=click.IntRange(min=0), metavar="K", help="After the first K moves.  [default: all]")
@options.picture
@options.force
def command(file: str, move: int | None, picture: str | None, force: bool) -> None:
    """Draw a position, in the terminal or as a picture."""
    game = only_game(file)
    if move is not None:
        if move > len(game.moves):
            raise click.UsageError(f"--move {move} is past the end: the game has {counted(len(game.moves), 'move')}.")
        game = game.after(move)
    if picture is None:
        say(draw_position(game, Style.of_terminal()))
    else:
        scene = position_scene(game.position, title=standing(game.position), numbers=card_numbers(game))
        write_file(picture, picture_bytes(scene, picture), force=force)
