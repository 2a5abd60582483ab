"""How many solo deals are solvable: `bandida stats` for the three modes and both sides of the start card."""

import json
import statistics
import subprocess
import sys
from itertools import product

import click

from solver.game.position import Mode


@click.command(help=__doc__)
@click.option("--count", default=200, show_default=True, help="Deals for each row.")
@click.option("--jobs", default=2, show_default=True)
def main(count: int, jobs: int) -> None:
    print("| mode | start | solvable | unsolvable | unknown | 95% interval | median first win |")
    print("| --- " * 7 + "|")
    for mode, start in product(Mode, (5, 6)):
        arguments = f"stats --count {count} --seed 1 --mode {mode} --start {start} --jobs {jobs} --json".split()
        row = json.loads(subprocess.check_output([sys.executable, "-m", "puzzlegen", *arguments]))
        counts = " | ".join(f"{row[verdict]:,}" for verdict in ("solvable", "unsolvable", "unknown"))
        low, high = row["interval"]
        median = statistics.median_low(int(cards) for cards, deals in row["lengths"].items() for _ in range(deals))
        print(f"| {mode} | {start} | {counts} | {low:.1%} to {high:.1%} | {median} cards |", flush=True)


if __name__ == "__main__":
    main()
