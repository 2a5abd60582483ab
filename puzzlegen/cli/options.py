"""Options that several commands share, so that they are spelt and checked alike."""

import math
import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from solver.game.decks import DEFAULT_DECK
from solver.game.house_rules import HOUSE_RULES
from solver.game.limits import MOST_PLAYERS
from solver.game.position import Mode
from solver.game.splitmix import MASK

Command = TypeVar("Command", bound=Callable[..., Any])


class _Seconds(click.FloatRange):
    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if math.isnan(seconds):
            self.fail(f"{value!r} is not a number of seconds.", param, ctx)
        return seconds


class _RuleName(click.Choice[str]):
    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).lower().replace("-", "_")


def choice(names: Iterable[str]) -> click.Choice[str]:
    """For an enum click would take the names of the members, and not their values."""
    return click.Choice(list(map(str, names)), case_sensitive=False)


def megabytes(value: object) -> int:
    match = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?) ?(?:([mg])(?:i?b)?)?", str(value).strip().lower())
    if not match or not (size := round(float(match[1]) * (1024 if match[2] == "g" else 1))):
        raise click.BadParameter(f"{value!r} is not a size such as 512, 512M or 2G.")
    return size


def _picture_name(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    if name is not None and not name.lower().endswith((".svg", ".png")):
        raise click.BadParameter("a picture's name must end in .svg or .png.")
    return name


SEED = click.IntRange(0, MASK)
SECONDS = _Seconds(min=0)

files = click.argument("files", nargs=-1, required=True, metavar="FILE...")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one document a line.")
force = click.option("--force", is_flag=True, help="Replace a file that already exists.")
jobs = click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Use at most this many cores.  [default: all]"
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
mode = click.option("--mode", type=choice(Mode), default="catch", show_default=True, help="What it takes to win.")
players = click.option(
    "--players", type=click.IntRange(1, MOST_PLAYERS), default=1, metavar="P", show_default=True, help="How many play."
)
start = click.option(
    "--start", type=click.IntRange(5, 6), default=5, metavar="5|6", show_default=True, help="Exits of the start card."
)
deck = click.option(
    "--deck",
    default=DEFAULT_DECK,
    metavar="NAME|FILE",
    show_default=True,
    help="A built-in deck, a deck file, or a saved game.",
)
rule = click.option(
    "--rule",
    type=_RuleName(HOUSE_RULES),
    multiple=True,
    metavar="NAME",
    help=f"Turn on a house rule: {', '.join(HOUSE_RULES)}. May be repeated.",
)
picture = click.option(
    "-o", "--output", "picture", metavar="X.svg|X.png", callback=_picture_name, help="Draw a picture into this file."
)
out = click.option(
    "--out",
    metavar="FILE",
    help="Write the results to this file as JSON lines. After a kill, the same command goes on where it stopped.",
)


def time_limit(default: float) -> Callable[[Command], Command]:
    return click.option(
        "--time-limit",
        type=SECONDS,
        default=default,
        show_default=True,
        help="For each game. A first compile does not count.",
    )


def dealing(command: Command) -> Command:
    """Adds mode, players, start and deck: the keywords of `solver.deal`."""
    return mode(players(start(deck(command))))


def batch(command: Command) -> Command:
    """Adds as_json, jobs, scheduler, out and force: the fields of `Batch`."""
    return as_json(jobs(scheduler(out(force(command)))))
