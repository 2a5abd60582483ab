"""bandida hint"""

from collections.abc import Iterator

import click

import solver
from puzzlegen.batch.sources import only_game
from puzzlegen.cli import options
from puzzlegen.cli.output import print_json, print_text
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.game import draw_game, wrapped
from puzzlegen.terminal.table import draw_table
from solver.game.history import card_numbers
from solver.game.moves import Place
from solver.game.record import Game
from solver.jit.threads import all_cores
from solver.players.view import Hands
from solver.review.hints import Hint
from solver.words.verdicts import set_up


@click.command()
@click.argument("file")
@click.option(
    "--step",
    type=click.IntRange(0, 2),
    default=1,
    show_default=True,
    help="How much to give away: 0 only whether it can be won, 1 the card, 2 the place too.",
)
@click.option("--fair", is_flag=True, help="Give the expert player's advice, without looking at the pile's order.")
@click.option(
    "--hands",
    type=options.choice(Hands),
    default=Hands.OPEN.value,
    show_default=True,
    help="Whether that advice may use all hands, or only the mover's.",
)
@options.time_limit(10)
@options.jobs
@options.as_json
def command(file: str, step: int, fair: bool, hands: str, time_limit: float, jobs: int | None, as_json: bool) -> None:
    """Say whether a game can still be won, and hint at a next move.

    FILE is a game file with the moves so far, or - for standard input. With --json, all steps are given. A pile
    that is face down is not looked at.
    """
    game = only_game(file)
    found = solver.hint(game, fair=fair, hands=hands, time_limit=time_limit, jobs=jobs or all_cores())
    if as_json:
        print_json(found.to_json())
    else:
        print_text("\n".join(_lines(game, found, step, Style.of_terminal())))


def _lines(game: Game, found: Hint, step: int, style: Style) -> Iterator[str]:
    yield wrapped(found.answer, style)
    yield wrapped(set_up(game.position), style)
    if step and found.steps:
        label = "Hint" if found.proven else "Advice, not proven to win"
        yield wrapped(f"{label}, for player {game.position.mover + 1}: {' '.join(found.steps[:step])}", style)
    if step < len(found.steps):
        yield f"--step {step + 1} tells more."
    elif found.culprits:
        yield f"\n{draw_game(game, style, marked=found.culprits)}"
    elif isinstance(found.move, Place):
        position = game.position
        numbers = card_numbers(game) | {found.move: position.placed + 1}
        yield f"\n{draw_table(position.table.lay(found.move), style, numbers=numbers)}"
