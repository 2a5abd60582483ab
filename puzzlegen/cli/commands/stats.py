"""bandida stats"""

import json
from collections import Counter
from contextlib import nullcontext

import click

from puzzlegen.cli import options
from puzzlegen.cli.output import say, say_json
from puzzlegen.render.text_game import counted
from puzzlegen.runs.files import check_free, write_file
from puzzlegen.runs.journal import Journal
from puzzlegen.runs.progress import Progress, note
from puzzlegen.runs.stats import Outcome, Survey, Tally
from puzzlegen.runs.workers import Workers
from solver.core.result import Verdict
from solver.game.deals import load_deck
from solver.game.position import Mode
from solver.game.splitmix import MASK

POSITIONS = 3_000_000
DEALS_A_TASK = 10  # most deals take milliseconds, less than it costs to send them to a worker
MOST_BARS = 25
LONGEST_BAR = 40


@click.command()
@click.option("--count", type=click.IntRange(min=1), required=True, metavar="N", help="Solve seeds S, S+1, ...")
@click.option("--seed", type=options.SEED, default=1, show_default=True, metavar="S", help="The first seed.")
@options.dealing
@click.option(
    "--positions",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Search so many for each deal, which repeats exactly.  [default: {POSITIONS:,} unless there is a time limit]",
)
@click.option("--time-limit", type=options.SECONDS, help="For each deal.")
@click.option("--shortest", is_flag=True, help="Go on after the first win, to shorten it.")
@click.option(
    "--out", metavar="FILE", help="Also save the JSON. After a kill, the same command goes on where it stopped."
)
@options.jobs
@options.scheduler
@options.force
@options.as_json
def command(
    count: int,
    seed: int,
    mode: str,
    players: int,
    start: int,
    deck: str,
    positions: int | None,
    time_limit: float | None,
    shortest: bool,
    out: str | None,
    jobs: int,
    scheduler: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """The share of deals that can be won, and how long the wins are."""
    if seed + count - 1 > MASK:
        raise click.UsageError(f"--count goes past the last seed, {MASK}.")
    survey = Survey(
        mode=Mode(mode),
        players=players,
        start=start,
        deck=load_deck(deck),
        positions=positions or (POSITIONS if time_limit is None else None),
        time_limit=time_limit,
        shortest=shortest,
    )
    settings = {"seed": seed} | survey.to_json()
    if out:
        check_free(out, force=force)
    run = [settings, count, survey.deck.counts()]
    with Journal(f"{out}.partial", run, force=force) if out else nullcontext() as journal:
        with Workers(jobs, scheduler) as workers:
            tally = _tally(survey, seed, count, workers, journal)
        document = tally.to_json() | settings
        if out and journal is not None:
            write_file(out, json.dumps(document) + "\n", force=force)
            journal.remove()
    if as_json:
        say_json(document)
    else:
        say("\n".join([_shares(tally, survey), *_histogram(tally, shortest)]))


def _tally(survey: Survey, seed: int, count: int, workers: Workers, journal: Journal | None) -> Tally:
    tally = Tally()
    for outcomes in journal or ():
        tally.add(Outcome(*each) for each in outcomes)
    if tally.count:
        note(f"Going on after the {tally.count:,} deals that are already done.")
    end = seed + count
    tasks = (range(first, min(first + DEALS_A_TASK, end)) for first in range(seed + tally.count, end, DEALS_A_TASK))
    with Progress("deals", count, tally.count) as progress:
        for outcomes in workers.map(survey.outcomes, tasks):
            if journal is not None:
                journal.append(outcomes)
            tally.add(outcomes)
            progress.advance(len(outcomes))
    return tally


def _shares(tally: Tally, survey: Survey) -> str:
    low, high = tally.interval
    counts = ", ".join(f"{tally.verdicts[verdict]:,} {verdict}" for verdict in Verdict)
    return (
        f"{counted(tally.count, 'deal')} ({survey.mode}, {counted(survey.players, 'player')}, {survey.start} exits): "
        f"{counts}.\nBetween {low:.1%} and {high:.1%} can be won (95% interval, unknown counted both ways)."
    )


def _histogram(tally: Tally, shortest: bool) -> list[str]:
    if not tally.lengths:
        return []
    least, most = min(tally.lengths), max(tally.lengths)
    width = (most - least) // MOST_BARS + 1
    bins = Counter(cards - (cards - least) % width for cards in tally.lengths.elements())
    lines = [
        "",
        f"Cards in the {'best' if shortest else 'first'} win found ({tally.proven_shortest:,} proven shortest):",
    ]
    for first in range(least, most + 1, width):
        label = str(first) if width == 1 else f"{first}-{first + width - 1}"
        bar = "#" * -(-LONGEST_BAR * bins[first] // max(bins.values()))
        lines.append(f"{label:>7} {bins[first]:6,} {bar}".rstrip())
    return lines
