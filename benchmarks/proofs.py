"""Shortest wins beside another install: `python -m benchmarks.proofs OTHER/bin/bandida [--help]`.

Both solve the reference midgames and deals on one core, one after the other. All 144 deals take about 15 minutes;
`--longest 10` takes two, and `--longest 17` holds nearly all that either can prove.
"""

import json
import subprocess
import sys
from statistics import geometric_mean
from typing import Any

import click

from benchmarks.solve import CASES

Row = dict[str, Any]
MIDGAME_SECONDS, DEAL_SECONDS = 2, 6
SLOW = 0.1  # seconds. Speed is compared on the deals that take the other install longer.


def solved(command: list[str], cases: list[Row], seconds: float) -> list[Row]:
    options = ["solve", "-", "--json", "--jobs", "1", "--shortest", "--time-limit", str(seconds)]
    games = "".join(json.dumps(case["game"]) + "\n" for case in cases)
    done = subprocess.run([*command, *options], input=games, text=True, capture_output=True, check=False)
    results = [json.loads(line) for line in done.stdout.splitlines()]
    if len(results) != len(cases):
        raise click.ClickException(f"{command[0]} answered {len(results)} of {len(cases)} games:\n{done.stderr[-500:]}")
    return results


def is_decided(result: Row) -> bool:
    return result["verdict"] == "unsolvable" or bool(result.get("shortest"))


def compare(name: str, other: str, seconds: float, cases: list[Row]) -> list[tuple[Row, Row]]:
    """Print how many each decides, and stop if a bound of ours is above a win that anyone has."""
    theirs, ours = solved([other], cases, seconds), solved([sys.executable, "-m", "puzzlegen"], cases, seconds)
    for case, their, our in zip(cases, theirs, ours, strict=True):
        too_high = any(cards and our["at_least"] > cards for cards in (case["best_known"], their.get("cards")))
        if too_high or (our.get("cards") and our["cards"] < their["at_least"]):
            raise click.ClickException(f"{case['id']}: the answers contradict each other")
    decided = [sum(map(is_decided, results)) for results in (theirs, ours)]
    print(f"{len(cases)} {name}, {seconds} s each: the other install decides {decided[0]}, this one {decided[1]}")
    return list(zip(theirs, ours, strict=True))


def read(name: str) -> list[Row]:
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, dir_okay=False))
@click.option("--longest", type=int, help="Only the deals with a known win of at most so many cards.")
def main(other: str, longest: int | None) -> None:
    compare("midgames", other, MIDGAME_SECONDS, read("midgames"))
    deals = [deal for deal in read("deals") if longest is None or 0 < (deal["best_known"] or 0) <= longest]
    pairs = compare("deals", other, DEAL_SECONDS, deals)
    slow = [(their["seconds"], our["seconds"]) for their, our in pairs if is_decided(their) and their["seconds"] > SLOW]
    if slow:
        speed = geometric_mean(their / our for their, our in slow)
        totals = [sum(seconds) for seconds in zip(*slow, strict=True)]
        print(
            f"{len(slow)} deals that the other proves in over {SLOW} s: {speed:.2f} times the speed as a geometric "
            f"mean, {totals[0]:.1f} s against {totals[1]:.1f} s in all"
        )


if __name__ == "__main__":
    main()
