"""The search beside another install: `python -m benchmarks.proofs OTHER/bin/bandida [--help]`.

Both solve reference cases on one core, one after the other. The default sample takes about six minutes, and all cases
(`--every 1 --hard-every 1`) about twenty.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from statistics import geometric_mean
from typing import Any

import click

from benchmarks.solve import CASES

Row = dict[str, Any]
MIDGAME_SECONDS, DEAL_SECONDS, HARD_SECONDS = 2, 6, 10
SLOW = 0.1  # seconds. Speed is compared apart on the deals that take the other install longer, and on the rest.
SHORT = 8  # cards. The deals with a known win so short are cheap, so they are all used for the speed.


def solved(command: list[str], cases: list[Row], seconds: float, shortest: bool) -> list[Row]:
    options = ["solve", "-", "--json", "--jobs", "1", "--time-limit", str(seconds), *["--shortest"] * shortest]
    games = "".join(json.dumps(case["game"]) + "\n" for case in cases)
    apart = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}  # or both would run our code
    done = subprocess.run([*command, *options], input=games, env=apart, text=True, capture_output=True, check=False)
    results = [json.loads(line) for line in done.stdout.splitlines()]
    if len(results) != len(cases):
        raise click.ClickException(f"{command[0]} answered {len(results)} of {len(cases)} games:\n{done.stderr[-500:]}")
    return results


def is_proven(result: Row) -> bool:
    return result["verdict"] == "unsolvable" or bool(result.get("shortest"))


def compare(other: str, cases: list[Row], seconds: float, shortest: bool = True) -> list[tuple[Row, Row]]:
    """Their result and ours for each case. It stops if a bound of ours is above a win that anyone has."""
    theirs, ours = (solved(it, cases, seconds, shortest) for it in ([other], [sys.executable, "-m", "puzzlegen"]))
    for case, their, our in zip(cases, theirs, ours, strict=True):
        too_high = any(cards and our["at_least"] > cards for cards in (case.get("best_known"), their.get("cards")))
        if too_high or (our.get("cards") and our["cards"] < their["at_least"]):
            raise click.ClickException(f"{case['id']}: the answers contradict each other")
    return list(zip(theirs, ours, strict=True))


def row(name: str, pairs: list[tuple[Row, Row]], measure: Callable[[Row], float]) -> None:
    theirs, ours = (sum(map(measure, results)) for results in zip(*pairs, strict=True))
    print(f"| {len(pairs)} {name} | {theirs:.4g} | {ours:.4g} |", flush=True)


def speed(name: str, pairs: list[tuple[Row, Row]]) -> None:
    if pairs:
        times = geometric_mean(their["seconds"] / our["seconds"] for their, our in pairs)
        print(f"| {len(pairs)} {name}: speed, as a geometric mean | 1 | {times:.2f} |", flush=True)


def read(name: str) -> list[Row]:
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, dir_okay=False))
@click.option("--every", default=5, help="Prove every so many of the deals.")
@click.option("--hard-every", default=2, help="Solve every so many of the hard orders.")
def main(other: str, every: int, hard_every: int) -> None:
    print("| cases | the other install | this one |\n| --- | ---: | ---: |")
    deals = read("deals")
    first_wins = compare(other, deals, HARD_SECONDS, shortest=False)
    row("deals, any win: seconds in all", first_wins, lambda result: result["seconds"])
    speed("deals, any win", first_wins)
    midgames = compare(other, read("midgames"), MIDGAME_SECONDS)
    row(f"midgames, {MIDGAME_SECONDS} s each: proven", midgames, is_proven)
    speed("midgames", midgames)
    hard = compare(other, read("hard-orders")[::hard_every], HARD_SECONDS, shortest=False)
    row(f"hard orders, {HARD_SECONDS} s each: unknown", hard, lambda result: result["verdict"] == "unknown")
    sample = compare(other, deals[::every], DEAL_SECONDS)
    row(f"deals, {DEAL_SECONDS} s each: proven", sample, is_proven)
    row("deals: cards between bound and best win", sample, lambda it: it.get("cards", it["at_least"]) - it["at_least"])
    short = [deal for at, deal in enumerate(deals) if at % every and 0 < (deal["best_known"] or 0) <= SHORT]
    proven = [pair for pair in sample + (compare(other, short, DEAL_SECONDS) if short else []) if is_proven(pair[0])]
    speed(f"proofs that took it over {SLOW} s", [pair for pair in proven if pair[0]["seconds"] > SLOW])
    speed("quicker proofs", [pair for pair in proven if pair[0]["seconds"] <= SLOW])


if __name__ == "__main__":
    main()
