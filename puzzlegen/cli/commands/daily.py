"""bandida daily"""

import datetime
from collections.abc import Iterator
from typing import Any

import click

import puzzlegen
from puzzlegen.batch.files import check_free, write_file
from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.challenge import Challenge, ChallengeKind, Difficulty, Theme, parse_date
from puzzlegen.challenges.shipped import days
from puzzlegen.cli import language, options
from puzzlegen.cli.challenge_input import one_game
from puzzlegen.cli.challenge_output import Showing, how_to_show
from puzzlegen.cli.progress import Progress, note
from puzzlegen.generator.daily import Wishes, day_slot, normal_salt, today
from puzzlegen.generator.folder import Folder
from puzzlegen.generator.slots import Slot, fill
from solver.game.errors import BandidaError, printable
from solver.game.limits import MOST_PLAYERS
from solver.game.position import Mode
from solver.words.english import counted

DATE = "YYYY-MM-DD"
MOST_DAYS = 36_600


@click.command()
@click.option("--date", metavar=DATE, help="[default: today in UTC]")
@how_to_show
@options.picture
@click.option("--title", metavar="TEXT", default="Bandida", help="The title on the picture.")
@language.lang
@click.option("--from", "first", metavar=DATE, help="The first date of a range.  [default: today in UTC]")
@click.option("--to", "last", metavar=DATE, help="The last date of a range, which is printed as a table.")
@click.option("--salt", metavar="TEXT", help="A secret that gives a series of your own.")
@click.option("--out", metavar="DIR", help="Keep the days in this folder, a file each. Those that it holds stay.")
@click.option("--replace", is_flag=True, help="Give these days of --out DIR other challenges.")
@click.option("--use", metavar="FILE", help="Put this challenge or game on the date, in --out DIR.")
@click.option("--kind", type=options.choice(ChallengeKind), help="Of the days added to --out DIR, or replaced.")
@click.option("--difficulty", type=options.choice(Difficulty), help="Likewise.")
@click.option("--theme", type=options.choice(Theme), help="Likewise.")
@click.option("--mode", type=options.choice(Mode), help="Likewise.")
@click.option("--players", type=click.IntRange(1, MOST_PLAYERS), metavar="P", help="Likewise.")
@options.jobs
@options.scheduler
@options.force
def command(
    date: str | None,
    first: str | None,
    last: str | None,
    as_json: bool,
    solution: bool | None,
    picture: str | None,
    title: str,
    lang: str | None,
    **series: Any,
) -> None:
    """The challenge for a date, by default today's in UTC.

    It is easy on Monday and expert on Sunday. The calendar from 2026-12-01 to 2030-12-31 is shipped. Other dates, and
    all dates of a salt, are generated, which takes some seconds; keep those with --out.
    """
    show, dates = Showing(as_json=as_json, solution=solution), _dates(date, first, last)
    if len(dates) > MOST_DAYS:
        raise click.UsageError(f"A range has at most {MOST_DAYS:,} days, and this one has {len(dates):,}.")
    if len(dates) > 1 and (picture or series["use"]):
        raise click.UsageError(f"{'-o' if picture else '--use'} takes one --date, not a range.")
    changes = series["replace"] or series["use"]
    if series["out"] is None:
        for name in ("replace", "use", *Wishes.__annotations__):
            if series[name]:
                raise click.UsageError(f"--{name} needs --out DIR: the folder that keeps the days.")
        slots = [day_slot(day, normal_salt(series["salt"])) for day in dates]
        jobs = 1 if all(slot.shipped for slot in slots) else series["jobs"]  # reading the calendar needs no workers
        challenges = _given(slots, Workers(jobs, series["scheduler"]))
    elif picture and not changes and (held := Folder(series["out"]).by_date().get(dates[0])):
        challenges = iter([held])  # --solution and --force are meant for the picture, so the day's file stays
    else:
        if picture and changes:
            check_free(picture, force=series["force"])  # before the day is changed
        challenges = _kept(dates, solution, **series)
    if picture:
        from puzzlegen.pictures.formats import picture_bytes  # the text of a day starts sooner without these
        from puzzlegen.pictures.poster import poster_scene

        (challenge,) = challenges
        scene = poster_scene(challenge, title, solution=bool(solution))
        write_file(picture, picture_bytes(scene, picture), force=series["force"])
        if as_json:
            show.print([challenge])
    elif last is None and series["out"] is None:
        show.print(challenges)
    else:
        show.print_days(challenges)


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


def _given(slots: list[Slot], workers: Workers) -> Iterator[Challenge]:
    with workers, Progress("dates", len(slots)) as progress:
        for challenge in fill(slots, workers, set()):
            yield challenge
            progress.advance()


def _kept(
    dates: list[datetime.date], solution: bool | None, *, out: str, replace: bool, use: str | None, **how: Any
) -> Iterator[Challenge]:
    """The folder's challenges for these dates, once it has been written."""
    wishes = {name: how[name] for name in Wishes.__annotations__}
    if replace or use:
        chosen = one_game(use) if use else None
        if len(dates) > 1 and (missing := set(dates) - Folder(out).by_date().keys()):  # before any day is changed
            raise BandidaError(f"{printable(out)} has no {min(missing)} to replace: write it first, without --replace")
        with Progress("dates", len(dates)) as progress:
            for day in dates:
                puzzlegen.replace_day(day, out, salt=how["salt"], solution=solution, use=chosen, **wishes)
                progress.advance()
        note(f"Replaced {counted(len(dates), 'day')}.")
    else:
        with Progress("dates", len(dates)) as bar:
            written = puzzlegen.write_days(dates, out, solution=solution is not False, on_progress=bar.reach, **how)
        advice = " Add --replace to change those." if any(wishes.values()) and len(written) < len(dates) else ""
        note(f"Wrote {len(written):,} of {len(dates):,} files; any others were already done.{advice}")
    return map(Folder(out).by_date().__getitem__, dates)
