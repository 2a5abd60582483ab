"""bandida sheet"""

import calendar
import datetime
from collections.abc import Iterable
from itertools import islice

import click

import puzzlegen
from puzzlegen.batch.files import write_file
from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import Challenge, parse_date
from puzzlegen.cli import language, options
from puzzlegen.cli.challenge_input import read_challenges
from puzzlegen.cli.progress import note
from puzzlegen.generator.daily import today
from puzzlegen.pictures.sheet import sheet
from solver.game.errors import BandidaError, printable
from solver.words.english import counted
from solver.words.language import spoken

MOST_SHEETS = 1000
DATE = "YYYY-MM-DD"


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE|FOLDER|ID]...")
@click.option("--date", metavar=DATE, help="The challenge of this date.  [default: today's, in UTC]")
@click.option(
    "--week", is_flag=False, flag_value="today", metavar=f"[{DATE}]", help="Monday to Sunday of that week, or of this."
)
@click.option("--from", "first", metavar=DATE, help="The first day of a range.")
@click.option("--to", "last", metavar=DATE, help="Its last day.  [default: the end of that month]")
@click.option("--pack", metavar="NAME", help="Every puzzle of a pack, such as tutorial.")
@click.option("--overview", is_flag=True, help="Many challenges to a page, for an editor. Alone: this month.")
@click.option("--no-answers", is_flag=True, help="Leave the answers out.")
@language.lang
@click.option("--title", default="Bandida", show_default=True, help="The name of your series, for each page.")
@click.option(
    "-o", "--output", metavar="X.html", help="Write here; - is standard output.  [default: bandida-NAME.html]"
)
@options.force
def command(
    files: tuple[str, ...],
    date: str | None,
    week: str | None,
    first: str | None,
    last: str | None,
    pack: str | None,
    overview: bool,
    no_answers: bool,
    lang: str | None,
    title: str,
    output: str | None,
    force: bool,
) -> None:
    """Make a page to print, for solving with a pencil or with a real box.

    Each challenge gets a sheet with its table, hands, pile and rules. The answers follow on pages of their own.
    Dates choose among the challenges of the files, or else from the calendar.
    """
    if sum(choice is not None for choice in (date, week, first or last, pack)) > 1 or (files and pack):
        raise click.UsageError("Give only one of --date, --week, --from and --pack, and no FILE with --pack.")
    if output and output.lower().endswith((".pdf", ".png", ".svg")):
        raise click.UsageError("A sheet is an HTML page: name it X.html. For a PDF, print that from a browser.")
    if pack is not None:
        name, challenges = shipped.pack(pack).name, list(shipped.pack(pack).challenges)
    elif files and not (date or week or first or last):
        name, challenges = "sheet", _limited(read_challenges(files))
    else:
        name, start, end = _days(date, week, first, last, overview)
        challenges = _limited(_dated(files, start, end))
    page = sheet(challenges, title, answers=not no_answers, overview=overview, lang=spoken())
    if not (no_answers or overview) and (unanswered := sum(challenge.solution is None for challenge in challenges)):
        note(f"No answer is printed for {counted(unanswered, 'challenge')} whose file holds no solution.")
    if output == "-":
        click.echo(page.encode())
        return
    output = output or f"bandida-{name}{'-overview' * overview}.html"
    write_file(output, page, force=force)
    note(f"Wrote {counted(len(challenges), 'challenge')} to {printable(output)}. Open it in a browser and print it.")


def _days(
    date: str | None, week: str | None, first: str | None, last: str | None, overview: bool
) -> tuple[str, datetime.date, datetime.date]:
    """A name that is safe in a file's name, the first day and the last."""
    day = today() if (text := date or week or first or last) in (None, "today") else parse_date(text)
    if week:
        monday, *_, sunday = shipped.week_of(day)
        return f"week-{monday}", monday, sunday
    if date or not (first or last or overview):
        return str(day), day, day
    start = day if first else day.replace(day=1)
    end = parse_date(last) if last else day.replace(day=calendar.monthrange(day.year, day.month)[1])
    if end < start:
        raise click.UsageError(f"--to {end} is before --from {start}.")
    return f"{start}-to-{end}", start, end


def _dated(files: tuple[str, ...], start: datetime.date, end: datetime.date) -> Iterable[Challenge]:
    if (end - start).days >= MOST_SHEETS:
        raise BandidaError(f"there are too many days for one page; the limit is {MOST_SHEETS}")
    if not files:
        return map(puzzlegen.daily, shipped.days(start, end))
    chosen = (each for each in read_challenges(files) if each.date and start <= each.date <= end)
    return sorted(chosen, key=lambda each: str(each.date))


def _limited(challenges: Iterable[Challenge]) -> list[Challenge]:
    chosen = list(islice(challenges, MOST_SHEETS + 1))
    if len(chosen) > MOST_SHEETS:
        raise BandidaError(f"there are too many challenges for one page; the limit is {MOST_SHEETS}")
    if not chosen:
        raise BandidaError("the files hold no challenge of those dates")
    return chosen
