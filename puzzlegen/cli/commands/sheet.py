"""bandida sheet"""

import datetime
from collections.abc import Iterator
from itertools import islice

import click

import puzzlegen
from puzzlegen.batch.files import write_file
from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import Challenge, challenge_of, parse_date
from puzzlegen.cli import options
from puzzlegen.cli.challenge_input import challenge_sources
from puzzlegen.cli.progress import note
from puzzlegen.generator.daily import today
from puzzlegen.pictures.sheet import sheet_page, week_of
from solver.game.errors import BandidaError, printable
from solver.words.english import counted

MOST_SHEETS = 1000


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE|ID]...")
@click.option("--date", metavar="YYYY-MM-DD", help="The challenge of this date.  [default: today's, in UTC]")
@click.option(
    "--week",
    is_flag=False,
    flag_value="today",
    metavar="[YYYY-MM-DD]",
    help="Monday to Sunday of the week of this date, or of this week.",
)
@click.option("--pack", metavar="NAME", help="Every puzzle of a pack, such as tutorial.")
@click.option("--no-answers", is_flag=True, help="Leave the answers out.")
@click.option(
    "-o", "--output", metavar="X.html", help="Write here; - is standard output.  [default: bandida-NAME.html]"
)
@options.force
def command(
    files: tuple[str, ...],
    date: str | None,
    week: str | None,
    pack: str | None,
    no_answers: bool,
    output: str | None,
    force: bool,
) -> None:
    """Make a page to print, for playing with a real box.

    Each challenge gets a sheet with its table, hands and pile. The answers follow on pages of their own.
    Give challenge files, ids such as easy-07, or one of --date, --week and --pack.
    """
    if sum(choice is not None for choice in (files or None, date, week, pack)) > 1:
        raise click.UsageError("Give only one of FILE, --date, --week and --pack.")
    if output and output.lower().endswith((".pdf", ".png", ".svg")):
        raise click.UsageError("A sheet is an HTML page: name it X.html. For a PDF, print that from a browser.")
    name, challenges = _chosen(files, date, week, pack)
    page = sheet_page(challenges, f"Bandida {name}", answers=not no_answers)
    if not no_answers and (unanswered := sum(challenge.solution is None for challenge in challenges)):
        note(f"No answer is printed for {counted(unanswered, 'challenge')} whose file holds no solution.")
    if output == "-":
        click.echo(page.encode())
        return
    output = output or f"bandida-{name}.html"
    write_file(output, page, force=force)
    note(f"Wrote {counted(len(challenges), 'sheet')} to {printable(output)}. Open it in a browser and print it.")


def _chosen(
    files: tuple[str, ...], date: str | None, week: str | None, pack: str | None
) -> tuple[str, list[Challenge]]:
    """The challenges, and a name for them that is safe in a file's name."""
    if files:
        challenges = list(islice(_read(files), MOST_SHEETS + 1))
        if len(challenges) > MOST_SHEETS:
            raise BandidaError(f"there are too many challenges for one page; the limit is {MOST_SHEETS}")
        return "sheet", challenges
    if pack is not None:
        return shipped.pack(pack).name, list(shipped.pack(pack).challenges)
    if week is not None:
        challenges = week_of(_day(week))
        return f"week-{challenges[0].date}", challenges
    return str(_day(date)), [puzzlegen.daily(_day(date))]


def _day(text: str | None) -> datetime.date:
    return today() if text in (None, "today") else parse_date(text)


def _read(files: tuple[str, ...]) -> Iterator[Challenge]:
    for source in challenge_sources(files):
        with source.named():
            yield challenge_of(source.game())
