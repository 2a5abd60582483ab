"""bandida packs"""

from pathlib import Path

import click

from puzzlegen.challenges.shipped import PACKS, Pack, find, pack
from puzzlegen.cli import challenge_output, options
from puzzlegen.cli.output import say, say_json
from puzzlegen.generator.packs import rebuild
from puzzlegen.render.challenge_text import summary
from puzzlegen.runs.workers import Workers


@click.command()
@click.argument("name", required=False)
@challenge_output.how_to_show
@click.option("--rebuild", "out", metavar="DIR", help="Generate the packs afresh into DIR. It goes on after a kill.")
@options.jobs
@options.scheduler
@options.force
def command(name: str | None, out: str | None, jobs: int, scheduler: str | None, force: bool, **how: bool) -> None:
    """List the packs of puzzles, or rebuild them.

    NAME is a pack, such as tutorial, or the id of one puzzle to draw, such as easy-07.
    """
    show = challenge_output.Showing(**how)
    if out is not None:
        with Workers(jobs, scheduler) as workers:
            for each in [pack(name)] if name else PACKS:
                say(str(rebuild(each, Path(out), workers, force=force)))
    elif name is None:
        _list_packs(show.as_json)
    elif "-" in name:
        show.print([find(name)])
    elif show.as_json or show.solution:
        show.print(pack(name).challenges)
    else:
        _list_puzzles(pack(name))


def _list_packs(as_json: bool) -> None:
    for each in PACKS:
        if as_json:
            ids = [challenge.id for challenge in each.challenges]
            say_json({"name": each.name, "title": each.title, "about": each.about, "ids": ids})
        else:
            say(f"{each.name:9} {len(each.challenges):3} puzzles  {each.about}")


def _list_puzzles(chosen: Pack) -> None:
    for challenge in chosen.challenges:
        say(f"{challenge.id}  {summary(challenge)}" + (f"  {challenge.title}" if challenge.title else ""))
