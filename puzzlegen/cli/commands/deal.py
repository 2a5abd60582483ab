"""bandida deal"""

import click

from puzzlegen.cli import options
from puzzlegen.cli.output import print_json
from solver.files.deals import deal
from solver.files.deck_file import load_deck
from solver.game.splitmix import MASK


@click.command()
@click.option("--seed", type=options.SEED, required=True, metavar="N", help="The same seed gives the same deal.")
@click.option("--count", type=click.IntRange(min=1), default=1, metavar="K", help="Deal seeds N, N+1, ..., one a line.")
@options.dealing
@options.rule
@click.option("--json", is_flag=True, expose_value=False, help="Changes nothing: a deal is always JSON.")
def command(seed: int, count: int, mode: str, players: int, start: int, deck: str, rule: tuple[str, ...]) -> None:
    """Shuffle a deck and print the game file."""
    if seed + count - 1 > MASK:
        raise click.UsageError(f"--count goes past the last seed, {MASK}.")
    cards = load_deck(deck)
    for each in range(seed, seed + count):
        print_json(deal(each, mode=mode, players=players, start=start, deck=cards, rule=rule).to_json())
