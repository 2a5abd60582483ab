"""bandida hint"""

import click

from puzzlegen.cli import options
from puzzlegen.cli.output import say, say_json
from puzzlegen.render.text import draw_table
from puzzlegen.render.text_canvas import Style
from puzzlegen.render.text_game import card_numbers, draw_game, wrapped
from puzzlegen.report.loading import load_analysis
from puzzlegen.runs.sources import only_game
from solver.core.budget import Budget
from solver.game.moves import Place


@click.command()
@click.argument("file")
@click.option(
    "--step",
    type=click.IntRange(0, 2),
    default=1,
    show_default=True,
    help="How much to give away: 0 only whether it can be won, 1 the card, 2 the place too.",
)
@click.option("--fair", is_flag=True, help="Advise without looking at the order of the pile.")
@options.time_limit(10)
@options.jobs
@options.as_json
def command(file: str, step: int, fair: bool, time_limit: float, jobs: int, as_json: bool) -> None:
    """Say whether a game can still be won, and hint at a next move.

    FILE is a game file with the moves so far, or - for standard input. With --json, all steps are given.
    """
    game = only_game(file)
    load_analysis()
    from solver.analysis.hints import hint

    found = hint(game, Budget(time_limit), jobs, fair=fair)
    if as_json:
        say_json(found.to_json())
        return
    style = Style.of_terminal()
    say(wrapped(found.answer, style))
    if step and found.steps:
        label = "Hint" if found.proven else "Advice, not proven to win"
        say(wrapped(f"{label}, for player {game.position.mover + 1}: {' '.join(found.steps[:step])}", style))
    if step < len(found.steps):
        say(f"--step {step + 1} tells more.")
    elif found.culprits:
        say(f"\n{draw_game(game, style, marked=found.culprits)}")
    elif isinstance(found.move, Place):
        position = game.position
        numbers = card_numbers(game) | {found.move: position.placed + 1}
        say(f"\n{draw_table(position.table.lay(found.move), style, numbers=numbers)}")
