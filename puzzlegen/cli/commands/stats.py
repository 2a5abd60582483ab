"""bandida stats"""

from collections import Counter
from typing import Any

import click

import puzzlegen
from puzzlegen.batch.stats import COMPARABLE, Statistics
from puzzlegen.batch.survey import POSITIONS, Difference
from puzzlegen.cli import options
from puzzlegen.cli.output import print_json, print_text
from puzzlegen.cli.progress import Progress
from solver.engines.result import Verdict
from solver.game.decks import DEFAULT_DECK
from solver.game.errors import printable, quote
from solver.players.autoplay import Skill
from solver.players.view import Hands
from solver.words.english import counted

MOST_BARS = 25
LONGEST_BAR = 40
NO_RULE = "none"


def _changes(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, Any] | None:
    changes: dict[str, Any] = {}
    for text in given:
        name, equals, value = text.partition("=")
        name = name.strip().lstrip("-").lower()
        if not equals or name not in COMPARABLE:
            raise click.BadParameter(f"{quote(text)} is not NAME=VALUE with one of the names {', '.join(COMPARABLE)}.")
        if name == "rule":
            changes.setdefault(name, []).extend([] if value.lower() == NO_RULE else [value])
        elif name in changes:
            raise click.BadParameter(f"{name} is given twice, but only two set-ups are compared.")
        else:
            changes[name] = value
    return changes or None


@click.command()
@click.option("--count", type=click.IntRange(min=1), required=True, metavar="N", help="Take seeds S, S+1, ...")
@click.option("--seed", type=options.SEED, default=1, show_default=True, metavar="S", help="The first seed.")
@options.dealing
@options.rule
@click.option(
    "--skill",
    type=options.choice(Skill),
    help="Let such players play each deal without seeing the pile.  [default: solve it]",
)
@click.option(
    "--hands",
    type=options.choice(Hands),
    help="With --skill: whether the players see each other's cards.  [default: hidden]",
)
@click.option(
    "--versus",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_changes,
    help=f"Compare with a set-up that differs in this, such as start=6 or rule={NO_RULE}. "
    f"NAME is one of {', '.join(COMPARABLE)}. May be repeated.",
)
@click.option(
    "--positions",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Search so many for each deal, which repeats exactly.  [default: {POSITIONS:,} unless there is a time limit]",
)
@click.option("--time-limit", type=options.SECONDS, help="For solving each deal.")
@click.option("--shortest", is_flag=True, help="Go on after the first win, to shorten it.")
@click.option(
    "--out", metavar="FILE", help="Also save the JSON. After a kill, the same command goes on where it stopped."
)
@options.jobs
@options.scheduler
@options.force
@options.as_json
def command(count: int, as_json: bool, **how: Any) -> None:
    """The share of deals that can be won, or that players win."""
    if how["out"] == "-":
        how["out"], as_json = None, True
    with Progress("deals", count) as progress:
        result = puzzlegen.stats(count, on_progress=progress.reach, **how)
    if as_json:
        print_json(result.to_json())
    elif result.versus and result.difference:
        print_text(f"First: {_shares(result)}\n\nSecond: {_shares(result.versus)}\n\n{_comparison(result.difference)}")
    else:
        print_text("\n".join([_shares(result), *_histogram(result)]))


def _shares(result: Statistics) -> str:
    survey, (low, high) = result.survey, result.interval
    setup = [survey.mode, counted(survey.players, "player"), f"{survey.start} exits"]
    setup += [f"deck {printable(survey.deck.name)}"] * (survey.deck.name != DEFAULT_DECK) + list(survey.rules.names)
    deals = f"{counted(result.count, 'deal')} ({', '.join(setup)})"
    if survey.skill:
        return (
            f"{deals}: {result.won:,} won, {result.count - result.won:,} lost.\n"
            f"{survey.skill.capitalize()} play with {survey.hands} hands wins {result.won / result.count:.1%} "
            f"({low:.1%} to {high:.1%}, 95% interval)."
        )
    counts = ", ".join(f"{result.verdicts[verdict]:,} {verdict}" for verdict in Verdict)
    return f"{deals}: {counts}.\nBetween {low:.1%} and {high:.1%} can be won (95% interval, unknown counted both ways)."


def _comparison(difference: Difference) -> str:
    low, high = difference.interval
    verdict = "The second is easier" if low > 0 else "The second is harder" if high < 0 else "No clear difference"
    return (
        f"{verdict}: {100 * difference.estimate:+.1f} points ({100 * low:+.1f} to {100 * high:+.1f}, 95% interval).\n"
        f"Won only in the first: {difference.only_first:,}. Only in the second: {difference.only_second:,}."
    )


def _histogram(result: Statistics) -> list[str]:
    survey = result.survey
    if not result.lengths:
        return []
    least, most = min(result.lengths), max(result.lengths)
    width = (most - least) // MOST_BARS + 1
    bins = Counter(cards - (cards - least) % width for cards in result.lengths.elements())
    found = f"the {'best' if survey.shortest else 'first'} win found ({result.proven_shortest:,} proven shortest)"
    lines = ["", f"Cards in {'each win' if survey.skill else found}:"]
    for first in range(least, most + 1, width):
        label = str(first) if width == 1 else f"{first}-{first + width - 1}"
        bar = "#" * -(-LONGEST_BAR * bins[first] // max(bins.values()))
        lines.append(f"{label:>7} {bins[first]:6,} {bar}".rstrip())
    return lines
