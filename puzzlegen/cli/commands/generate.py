"""bandida generate"""

from enum import StrEnum

import click

from puzzlegen.challenges.challenge import ChallengeKind, Difficulty, Theme
from puzzlegen.cli import options
from puzzlegen.cli.output import say, say_json
from puzzlegen.generator.folder import Folder, numbered_slots
from puzzlegen.generator.request import Request
from puzzlegen.generator.series import make_series
from puzzlegen.render.challenge_text import summary
from puzzlegen.runs.progress import Progress, note
from puzzlegen.runs.workers import Workers
from solver.game.deals import load_deck
from solver.game.errors import printable
from solver.game.file import MOST_PLAYERS
from solver.game.position import Mode

MOST_CHALLENGES = 100_000


def _choice(names: type[StrEnum]) -> click.Choice[str]:
    return click.Choice([name.value for name in names], case_sensitive=False)


@click.command()
@click.option("--kind", type=_choice(ChallengeKind), required=True, help="A whole deck, or a table to finish.")
@click.option("--count", type=click.IntRange(1, MOST_CHALLENGES), default=1, metavar="N", help="How many to make.")
@click.option("--seed", type=options.SEED, required=True, metavar="S", help="The same seed gives the same files.")
@click.option("--out", required=True, metavar="DIR", help="The folder for the files.")
@click.option("--mode", type=_choice(Mode), help="[default: catch; escape for the theme hold-the-ladder]")
@click.option("--difficulty", type=_choice(Difficulty), help="[default: a mix]")
@click.option("--theme", type=_choice(Theme), help="Something that every win must need.")
@click.option(
    "--par", type=click.IntRange(min=1), metavar="N", help="The length of the shortest win.  [default: a mix]"
)
@click.option("--players", type=click.IntRange(1, MOST_PLAYERS), metavar="P", help="[default: a mix]")
@click.option("--start", type=click.IntRange(5, 6), metavar="5|6", help="Exits of the start card.  [default: a mix]")
@options.deck
@options.jobs
@options.scheduler
@options.force
@options.as_json
def command(
    kind: str,
    count: int,
    seed: int,
    out: str,
    mode: str | None,
    difficulty: str | None,
    theme: str | None,
    par: int | None,
    players: int | None,
    start: int | None,
    deck: str,
    jobs: int,
    scheduler: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Make new challenges, one file each.

    After a kill, or with a larger --count, the same command goes on where it stopped.
    """
    request = Request(
        kind=ChallengeKind(kind),
        mode=Mode(mode or (Mode.ESCAPE if theme == Theme.HOLD_THE_LADDER else Mode.CATCH)),
        difficulty=Difficulty(difficulty) if difficulty else None,
        theme=Theme(theme) if theme else None,
        par=par,
        players=players,
        start=start,
        deck=load_deck(deck),
    )
    request.check()
    folder, slots = Folder(out, force=force), numbered_slots(request, seed, count)
    done = {slot.id for slot in slots if folder.holds(slot.id)}
    if done:
        note(f"Keeping the {len(done):,} of {count:,} that are already done.")
    with Workers(jobs, scheduler) as workers, Progress("challenges", count, len(done)) as progress:
        for challenge in make_series(slots, workers, done, folder.load):
            if challenge.id not in done:
                folder.save(challenge)
                progress.advance()
            if as_json:
                say_json(challenge.to_json())
            else:
                themes = "".join(f", {theme}" for theme in challenge.themes)
                say(printable(f"{folder.file(challenge.id)}: {summary(challenge)}{themes}"))
