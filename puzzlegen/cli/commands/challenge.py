"""bandida challenge"""

from typing import Any

import click

import puzzlegen
from puzzlegen.cli import options
from puzzlegen.cli.challenge_input import one_game
from puzzlegen.cli.output import print_json
from puzzlegen.cli.progress import note
from puzzlegen.cli.status import VERDICT_EXITS, Exit
from puzzlegen.terminal.challenge import summary
from solver.game.errors import printable


@click.command()
@click.argument("file")
@click.option("--date", metavar="YYYY-MM-DD", help="The day that it is for.  [default: the file's own]")
@click.option("--title", metavar="TEXT", help="[default: the file's own]")
@options.time_limit(60)
@click.option("--json", is_flag=True, expose_value=False, help="Changes nothing: the challenge is always JSON.")
def command(file: str, **labels: Any) -> Exit:
    """Make a challenge of a game of your own, and print its file.

    Its id, par, solution, themes and grade are worked out. The exit status is 1 if the game cannot be won, and 3 if
    the par is not proven in time.
    """
    from puzzlegen.generator.own_puzzle import NoChallengeError

    try:
        made = puzzlegen.challenge(one_game(file), **labels)
    except NoChallengeError as error:
        note(printable(f"{file}: {error}"))
        return VERDICT_EXITS[error.verdict]
    print_json(made.to_json())
    note(printable(f"{made.id}: {summary(made)}"))
    return Exit.OK
