"""bandida site"""

import shlex
from typing import Any

import click

import puzzlegen
from puzzlegen.batch.sources import sources
from puzzlegen.cli import options
from puzzlegen.cli.challenge_input import challenge_in
from puzzlegen.cli.language import lang
from puzzlegen.cli.output import print_json, print_text
from puzzlegen.cli.progress import Progress
from solver.game.errors import printable
from solver.words.english import counted
from solver.words.language import spoken

DATE = "YYYY-MM-DD"


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--out", required=True, metavar="DIR", help="The site's folder. Days that it already holds stay.")
@click.option("--title", metavar="TEXT", help="The site's title, which it keeps.  [default: Bandida]")
@lang
@click.option("--url", metavar="ADDRESS", help="Where it will be served, for the previews of links. The site keeps it.")
@click.option("--from", "first", metavar=DATE, help="The first date to add.  [default: the earliest there is]")
@click.option("--to", metavar=DATE, help="The last date to add.  [default: two days from today]")
@click.option("--remove", multiple=True, metavar=DATE, help="Take this day out, and keep it out.")
@options.as_json
@options.jobs
@options.scheduler
@click.option("--force", is_flag=True, help="Replace files that the site did not write, or that have been edited.")
def command(files: tuple[str, ...], out: str, lang: str | None, as_json: bool, **chosen: Any) -> None:
    """Write a static web site on which people play the daily challenge.

    It holds the dated challenges in the FILEs, or without any those of the calendar, and the packs. Any host of
    static files can serve it. A day stays closed until the player's own midnight. Run it again to add days; the site
    keeps its title, language and address.
    """
    challenges = list(map(challenge_in, sources(files))) if files else None
    with Progress("puzzles") as progress:

        def report(done: int, total: int) -> None:
            progress.total = total
            progress.advance()

        built = puzzlegen.site(challenges, out=out, lang=spoken() if lang else None, on_progress=report, **chosen)
    if as_json:
        print_json(built.to_json())
        return
    held = f"{counted(len(built.days), 'day')}, {len(built.added):,} of them added now"
    print_text(f"The site in {printable(out)} holds {held}.")
    print_text(f"To look at it: python3 -m http.server --bind 127.0.0.1 --directory {printable(shlex.quote(out))}")
