"""bandida autoplay"""

from dataclasses import replace
from functools import partial
from typing import Any

import click

import solver
from puzzlegen.batch.sources import Source, sources
from puzzlegen.cli import options
from puzzlegen.cli.batch import Answer, Batch
from puzzlegen.cli.progress import note
from puzzlegen.cli.status import Exit
from solver.players.autoplay import Skill
from solver.players.view import Hands


@click.command()
@options.files
@click.option("--skill", type=options.choice(Skill), default="expert", show_default=True, help="Of every player.")
@click.option(
    "--hands",
    type=options.choice(Hands),
    default=Hands.HIDDEN.value,
    show_default=True,
    help="Whether the players see each other's cards.",
)
@click.option("--seed", type=options.SEED, default=0, show_default=True, metavar="N", help="Of the players' dice.")
@click.option("--moves", type=click.IntRange(min=0), metavar="K", help="Stop after K more moves.  [default: the end]")
@options.batch
def command(files: tuple[str, ...], skill: str, hands: str, seed: int, moves: int | None, **how: Any) -> Exit:
    """Play games on without seeing the pile, and print their files.

    FILE is a game file, a folder of them, a .jsonl file, or - for standard input. The output is always JSON.
    """
    batch = replace(Batch(**how), as_json=True)
    settings: dict[str, Any] = {"skill": skill, "hands": hands, "seed": seed, "moves": moves}
    work = partial(_played, **settings)
    return batch.run(sources(files), work, alone=partial(work, jobs=batch.cores), settings=["autoplay", settings])


def _played(source: Source, **how: Any) -> Answer:
    played = solver.autoplay(game := source.game(), **how)
    if played.reshuffle_seed != game.reshuffle_seed and not source.in_batch:
        note('alarm5 shuffled the pile. This game is one way that it may fall, which "reshuffle_seed" now names.')
    return Answer(played.to_json())
