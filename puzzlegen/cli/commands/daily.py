"""bandida daily"""

import datetime
from collections.abc import Iterator
from functools import partial

import click

from puzzlegen.challenges.challenge import Challenge, parse_date
from puzzlegen.challenges.shipped import FIRST_DAY, LAST_DAY, days
from puzzlegen.cli import challenge_output, options
from puzzlegen.generator.daily import daily_challenge, today
from puzzlegen.generator.folder import Folder
from puzzlegen.generator.schedule import day_slot
from puzzlegen.runs.progress import Progress, note
from puzzlegen.runs.workers import Workers

DATE = "YYYY-MM-DD"


@click.command()
@click.option("--date", metavar=DATE, help="[default: today in UTC]")
@click.option("--from", "first", metavar=DATE, help="The first date of a range.  [default: today in UTC]")
@click.option("--to", "last", metavar=DATE, help="The last date of a range.")
@click.option("--salt", metavar="TEXT", help="A secret that gives a series of your own.")
@click.option("--out", metavar="DIR", help="Write a file for each date. After a kill, the same command goes on.")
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
    jobs: int,
    scheduler: str | None,
    force: bool,
    **how: bool,
) -> None:
    """The challenge for a date, by default today's in UTC.

    It is easy on Monday and expert on Sunday. The calendar from 2026-12-01 to 2027-12-31 is fixed for ever. Other
    dates, and all dates of a salt, are generated from the date, which takes some seconds.
    """
    show = challenge_output.Showing(**how)
    if salt is not None and not salt.strip():
        raise click.UsageError("--salt is empty, so the series would be no secret.")
    dates = _dates(date, first, last)
    if out is None:
        show.print(_challenges(dates, salt, jobs, scheduler))
        return
    folder = Folder(out, force=force)
    missing = [day for day in dates if not folder.holds(day_slot(day, salt).id, show.with_solution)]
    for challenge in _challenges(missing, salt, jobs, scheduler):
        folder.save(show.published(challenge))
    note(f"Wrote {len(missing):,} of {len(dates):,} files; any others were already done.")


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


def _challenges(dates: list[datetime.date], salt: str | None, jobs: int, scheduler: str | None) -> Iterator[Challenge]:
    if salt is None and all(FIRST_DAY <= day <= LAST_DAY for day in dates):
        yield from map(daily_challenge, dates)
        return
    with Workers(jobs, scheduler) as workers, Progress("dates", len(dates)) as progress:
        for challenge in workers.map(partial(daily_challenge, salt=salt), dates):
            yield challenge
            progress.advance()
