"""bandida verify"""

from functools import partial
from typing import Any

import click

from puzzlegen.challenges.challenge import challenge_of
from puzzlegen.challenges.shipped import shipped_files
from puzzlegen.cli import options
from puzzlegen.cli.batch import Answer, Batch
from puzzlegen.cli.status import Exit
from puzzlegen.runs.sources import Source, sources
from solver.core.budget import Budget
from solver.game.errors import printable


@click.command()
@click.argument("files", nargs=-1, metavar="FILE...")
@click.option("--shipped", is_flag=True, help="Verify the whole calendar and all the packs.")
@click.option("--cross-check", is_flag=True, help="Also ask CP-SAT for its opinion of the par.")
@options.time_limit(60)
@options.batch
def command(files: tuple[str, ...], shipped: bool, cross_check: bool, time_limit: float, **how: Any) -> Exit:
    """Prove a challenge's claims afresh: solution, par, unique, themes and seed.

    FILE is a challenge file, a folder of them, a .jsonl file, or - for standard input.
    """
    if not files and not shipped:
        raise click.UsageError("Name a FILE, or add --shipped.")
    batch = Batch(**how)
    work = partial(verify_source, time_limit=time_limit, cross_check=cross_check, as_json=batch.wants_json)
    paths = [*files, *map(str, shipped_files() if shipped else ())]
    return batch.run(sources(paths), work, settings=["verify", cross_check, time_limit])


def verify_source(source: Source, time_limit: float, cross_check: bool, as_json: bool) -> Answer:
    challenge = challenge_of(source.game())
    from puzzlegen.challenges.verify import verify
    from puzzlegen.runs.kernel import load_kernel

    load_kernel()
    found = verify(challenge, Budget(time_limit), cross_check=cross_check)
    status = Exit.NO if found.false else Exit.UNKNOWN if found.undecided else Exit.OK
    if as_json:
        return Answer(found.to_json(), status)
    verdict = {Exit.OK: "ok", Exit.NO: "rejected", Exit.UNKNOWN: "not proven"}[status]
    lines = [f"{found.id}: {verdict}", *found.false, *found.undecided]
    if found.proven:
        lines.append(f"proven: {', '.join(found.proven)}")
    if found.second_opinion:
        lines.append(f"CP-SAT on the par: {found.second_opinion}")
    return Answer("\n  ".join(map(printable, lines)), status)
