"""bandida verify"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import click

import puzzlegen
from puzzlegen.batch.sources import Source
from puzzlegen.challenges.challenge import Challenge, challenge_of
from puzzlegen.challenges.repeats import repeats
from puzzlegen.challenges.shipped import shipped_files
from puzzlegen.cli import options
from puzzlegen.cli.batch import Answer, Batch
from puzzlegen.cli.challenge_input import challenge_sources
from puzzlegen.cli.status import Exit
from solver.game.errors import BandidaError, printable


@click.command()
@click.argument("files", nargs=-1, metavar="FILE...")
@click.option("--shipped", is_flag=True, help="Verify the whole calendar and all the packs.")
@click.option("--series", is_flag=True, help="Also reject a puzzle or a date that occurs twice among the files.")
@click.option("--cross-check", is_flag=True, help="Also ask CP-SAT for its opinion of the par.")
@options.time_limit(60)
@options.batch
def command(
    files: tuple[str, ...], shipped: bool, series: bool, cross_check: bool, time_limit: float, **how: Any
) -> Exit:
    """Prove a challenge's claims afresh: solution, par, unique, themes and seed.

    FILE is a challenge file, a folder of them, a .jsonl file, or - for standard input.
    """
    if not files and not shipped:
        raise click.UsageError("Name a FILE, or add --shipped.")
    batch = Batch(**how)
    found: Iterable[Source] = challenge_sources([*files, *map(str, shipped_files() if shipped else ())])
    repeated = {}
    if series:
        found = list(found)
        repeated = {name: problems for name, problems in repeats(_readable(found)) if problems}
    work = partial(
        verify_source, repeated=repeated, as_json=batch.wants_json, time_limit=time_limit, cross_check=cross_check
    )
    return batch.run(found, work, settings=["verify", cross_check, time_limit, *(["series"] if series else [])])


def _readable(found: Iterable[Source]) -> Iterator[tuple[str, Challenge]]:
    for source in found:
        with suppress(BandidaError):  # it is reported when its turn comes
            yield source.name, challenge_of(source.game())


def verify_source(source: Source, repeated: Mapping[str, list[str]], as_json: bool, **how: Any) -> Answer:
    found = puzzlegen.verify(source.game(), **how)
    found.false += repeated.get(source.name, ())
    status = Exit.NO if found.false else Exit.UNKNOWN if found.undecided else Exit.OK
    if as_json:
        return Answer(found.to_json(), status)
    lines = [f"{found.id}: {found.outcome}", *found.false, *found.undecided, *found.not_judged]
    if found.proven:
        lines.append(f"proven: {', '.join(found.proven)}")
    if found.second_opinion:
        lines.append(f"CP-SAT on the par: {found.second_opinion}")
    return Answer("\n  ".join(map(printable, lines)), status)
