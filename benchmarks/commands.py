"""The commands as whole processes: start-up, how a batch scales, a long stream's memory, and refusals."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from solver import deal
from solver.game.position import Mode

TINY_GAME = json.dumps({"hands": [["W-x"]], "pile": ["W-x"]}) + "\n"


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


def run(*arguments: object, statuses: tuple[int, ...] = (0,)) -> Run:
    began = time.perf_counter()
    command = [sys.executable, "-m", "puzzlegen", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise SystemExit(f"{command} exited with {process.returncode}")
    return Run(time.perf_counter() - began, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024))


def start_up(folder: Path) -> None:
    game = folder / "game.json"
    game.write_text(json.dumps(deal(1).to_json()))
    print("start-up, median of 5")
    for line in ("--help", "deal --seed 1", "check FILE", "show FILE", "solve --seed 1"):
        runs = [run(*(game if word == "FILE" else word for word in line.split())) for _ in range(5)]
        print(f"  {line:28}{statistics.median(each.seconds for each in runs):6.2f} s {runs[0].megabytes:5.0f} MB")


def scaling(folder: Path, count: int) -> None:
    deals = folder / "deals.jsonl"
    games = (deal(seed, mode=list(Mode)[seed % 3], players=seed % 4 + 1) for seed in range(count))
    deals.write_text("".join(json.dumps(game.to_json()) + "\n" for game in games))
    one, two = (run("solve", deals, "--json", "--jobs", jobs, statuses=(0, 1, 3)).seconds for jobs in (1, 2))
    print(f"solve, {count} deals: {one:.1f} s on one job, {two:.1f} s on two: {one / two:.2f} times as fast")


def streaming(folder: Path) -> None:
    print("check, a stream of tiny games on two jobs")
    for count in (1_000, 100_000):
        games = folder / "games.jsonl"
        with games.open("w") as file:
            file.writelines(TINY_GAME for _ in range(count))
        seconds, megabytes = run("check", games, "--json", "--jobs", 2)
        print(f"  {f'{count:,} games':28}{seconds:6.2f} s {megabytes:5.0f} MB")


def refusals(folder: Path) -> None:
    texts = {
        "a file of 200 MB": [" " * 10**6] * 200,
        "500,000 levels of nesting": ["[" * 500_000],
        "100,000 cards": ['{"hands": [[]], "pile": [', '"W-x", ' * 99_999, '"W-x"]}'],
    }
    print("refusals")
    for name, parts in texts.items():
        with (folder / "bad.json").open("w") as file:
            file.writelines(parts)
        seconds, megabytes = run("check", folder / "bad.json", statuses=(2,))
        print(f"  {name:28}{seconds:6.2f} s {megabytes:5.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=600, help="the size of the batch that is solved")
    count = parser.parse_args().deals
    run("solve", "--seed", 1)  # compiles if need be
    with tempfile.TemporaryDirectory() as name:
        start_up(Path(name))
        refusals(Path(name))
        scaling(Path(name), count)
        streaming(Path(name))


if __name__ == "__main__":
    main()
