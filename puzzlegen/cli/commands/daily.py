"""bandida daily"""

import datetime
from collections.abc import Iterator
from typing import Any

import click

import puzzlegen
from puzzlegen.batch.files import check_free, write_file
from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.challenge import Challenge, parse_date
from puzzlegen.challenges.shipped import days
from puzzlegen.cli import challenge_output, options
from puzzlegen.cli.challenge_output import Showing, counting
from puzzlegen.cli.progress import Progress, note
from puzzlegen.generator.daily import challenges_for, normal_salt, today
from puzzlegen.generator.folder import Folder
from puzzlegen.terminal.challenge import summary

DATE = "YYYY-MM-DD"


@click.command()
@click.option("--date", metavar=DATE, help="[default: today in UTC]")
@click.option("--from", "first", metavar=DATE, help="The first date of a range.  [default: today in UTC]")
@click.option("--to", "last", metavar=DATE, help="The last date of a range.")
@click.option("--salt", metavar="TEXT", help="A secret that gives a series of your own.")
@click.option("--out", metavar="DIR", help="Write a file for each date. After a kill, the same command goes on.")
@click.option("--replace", is_flag=True, help="Give the date another challenge in --out DIR, which later runs keep.")
@options.picture
@click.option("--title", metavar="TEXT", default="Bandida", help="The title on the picture.")
@challenge_output.how_to_show
@options.jobs
@options.scheduler
@options.force
def command(
    date: str | None,
    first: str | None,
    last: str | None,
    salt: str | None,
    out: str | None,
    replace: bool,
    picture: str | None,
    title: str,
    as_json: bool,
    solution: bool | None,
    **how: Any,
) -> None:
    """The challenge for a date, by default today's in UTC.

    It is easy on Monday and expert on Sunday, and never changes. The calendar from 2026-12-01 to 2027-12-31 is shipped.
    Other dates, and all dates of a salt, are generated from the date, which takes some seconds.
    """
    show, dates = Showing(as_json=as_json, solution=solution), _dates(date, first, last)
    if len(dates) > 1 and (replace or picture):
        raise click.UsageError(f"{'--replace' if replace else '-o'} takes one --date, not a range.")
    if out is not None and replace:
        if picture:
            check_free(picture, force=how["force"])  # before the day is changed
        note(f"{dates[0]} is now this {summary(puzzlegen.replace_day(dates[0], out, salt=salt, solution=solution))}.")
    elif out is not None:
        with counting("dates", len(dates)) as report:
            written = puzzlegen.write_days(
                dates, out, salt=salt, solution=show.with_solution, on_progress=report, **how
            )
        note(f"Wrote {len(written):,} of {len(dates):,} files; any others were already done.")
    elif replace:
        raise click.UsageError("--replace needs --out DIR: the folder that keeps the replacement.")
    elif not picture:
        show.print(_challenges(dates, normal_salt(salt), Workers(how["jobs"], how["scheduler"])))
    if picture:
        from puzzlegen.pictures.formats import picture_bytes
        from puzzlegen.pictures.poster import poster_scene

        challenge = puzzlegen.daily(dates[0], salt=salt) if out is None else Folder(out).by_date()[dates[0]]
        write_file(picture, picture_bytes(poster_scene(challenge, title), picture), force=how["force"])
        if as_json:
            show.print([challenge])


def _dates(date: str | None, first: str | None, last: str | None) -> list[datetime.date]:
    if first is None and last is None:
        return [today() if date is None else parse_date(date)]
    if date is not None:
        raise click.UsageError("Give --date or a range with --from and --to, not both.")
    if last is None:
        raise click.UsageError("--from needs --to.")
    begin, end = today() if first is None else parse_date(first), parse_date(last)
    if end < begin:
        raise click.UsageError(f"The range ends on {end}, before it begins on {begin}.")
    return days(begin, end)


def _challenges(dates: list[datetime.date], salt: str | None, workers: Workers) -> Iterator[Challenge]:
    with workers, Progress("dates", len(dates)) as progress:
        for challenge in challenges_for(dates, salt, workers):
            yield challenge
            progress.advance()
