"""bandida packs"""

import click

import puzzlegen
from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.shipped import Pack, find, pack
from puzzlegen.cli import challenge_output, options
from puzzlegen.cli.output import say, say_json
from puzzlegen.generator.packs import pack_slots, rebuild
from puzzlegen.terminal.challenge import summary

# Programs count on the lines of `packs --json`, so a pack that came later is listed there only on request.
FIRST_PACKS = ("tutorial", "easy", "medium", "hard", "expert")


@click.command()
@click.argument("name", required=False)
@challenge_output.how_to_show
@click.option("--all", "everything", is_flag=True, help="With --json: list the starter pack too.")
@click.option("--rebuild", "out", metavar="DIR", help="Generate the packs afresh into DIR. It goes on after a kill.")
@options.jobs
@options.scheduler
@options.force
def command(
    name: str | None, everything: bool, out: str | None, jobs: int, scheduler: str | None, force: bool, **how: bool
) -> None:
    """List the packs of puzzles, or rebuild them.

    NAME is a pack, such as tutorial, or the id of one puzzle to draw, such as easy-07.
    """
    show = challenge_output.Showing(**how)
    if out is not None:
        with Workers(jobs, scheduler) as workers:
            for each in [pack(name)] if name else puzzlegen.packs():
                with challenge_output.counting(each.name, len(pack_slots(each))) as report:
                    say(str(rebuild(each, out, workers, force, report)))
    elif name is None:
        _list_packs(show.as_json, everything)
    elif "-" in name:
        show.print([find(name)])
    elif show.as_json or show.solution:
        show.print(pack(name).challenges)
    else:
        _list_puzzles(pack(name))


def _list_packs(as_json: bool, everything: bool) -> None:
    for each in puzzlegen.packs():
        if not as_json:
            say(f"{each.name:9} {len(each.challenges):3} puzzles  {each.about}")
        elif everything or each.name in FIRST_PACKS:
            say_json(each.to_json())


def _list_puzzles(chosen: Pack) -> None:
    for challenge in chosen.challenges:
        say(f"{challenge.id}  {summary(challenge)}" + (f"  {challenge.title}" if challenge.title else ""))
