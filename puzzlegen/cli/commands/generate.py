"""bandida generate"""

from contextlib import closing
from typing import Any

import click

import puzzlegen
from puzzlegen.challenges.challenge import ChallengeKind, Difficulty, Theme
from puzzlegen.cli import options
from puzzlegen.cli.output import print_json, print_text
from puzzlegen.cli.progress import Progress
from puzzlegen.generator.folder import Folder
from puzzlegen.generator.generate import MOST_CHALLENGES
from puzzlegen.terminal.challenge import summary
from solver.game.errors import printable
from solver.game.limits import MOST_PLAYERS
from solver.game.position import Mode


@click.command()
@click.option("--kind", type=options.choice(ChallengeKind), required=True, help="A whole deck, or a table to finish.")
@click.option("--count", type=click.IntRange(1, MOST_CHALLENGES), default=1, metavar="N", help="How many to make.")
@click.option("--seed", type=options.SEED, required=True, metavar="S", help="The same seed gives the same files.")
@click.option("--out", required=True, metavar="DIR", help="The folder for the files.")
@click.option("--mode", type=options.choice(Mode), help="[default: catch; escape for the theme hold-the-ladder]")
@click.option("--difficulty", type=options.choice(Difficulty), help="[default: a mix]")
@click.option("--theme", type=options.choice(Theme), help="Something that every win must need.")
@click.option(
    "--par", type=click.IntRange(min=1), metavar="N", help="The length of the shortest win.  [default: a mix]"
)
@click.option("--players", type=click.IntRange(1, MOST_PLAYERS), metavar="P", help="[default: a mix]")
@click.option("--start", type=click.IntRange(5, 6), metavar="5|6", help="Exits of the start card.  [default: a mix]")
@options.deck
@options.rule
@options.jobs
@options.scheduler
@options.force
@options.as_json
def command(count: int, out: str, as_json: bool, **order: Any) -> None:
    """Make new challenges, one file each. None repeats one that is in DIR or shipped.

    After a kill, or with a larger --count, the same command goes on where it stopped.
    """
    with (
        Progress("challenges", count) as progress,
        closing(puzzlegen.generate(count=count, out=out, on_progress=progress.reach, **order)) as made,
    ):
        for challenge in made:
            if as_json:
                print_json(challenge.to_json())
            else:
                themes = "".join(f", {theme}" for theme in challenge.themes)
                print_text(printable(f"{Folder(out).file(challenge.id)}: {summary(challenge)}{themes}"))
