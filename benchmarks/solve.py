"""Deals decided, times and memory for fixed seeds: `python -m benchmarks.solve [--help]`."""

import json
import resource
import statistics
import sys
from collections.abc import Iterable
from pathlib import Path

import click

import solver
from solver.engines.portfolio import load_search
from solver.files.game_file import from_json
from solver.game.position import Mode

CASES = Path(__file__).parents[1] / "tests" / "cases"


def deals(mode: str, count: int) -> list[solver.Game]:
    """Seeds 1 to `count`, going through every number of players and both starts."""
    return [solver.deal(n + 1, mode=mode, players=1 + n % 4, start=5 + n // 4 % 2) for n in range(count)]


def case_games(name: str) -> list[solver.Game]:
    lines = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [from_json(json.loads(line)["game"]) for line in lines]


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))


def report(name: str, solving: Iterable[solver.Result]) -> None:
    results = list(solving)
    seconds, lengths = [result.seconds for result in results], [result.cards for result in results if result.cards]
    decided = sum(result.verdict is not solver.Verdict.UNKNOWN for result in results)
    print(
        f"| {name} | {decided}/{len(results)} | {sum(result.shortest for result in results)} "
        f"| {statistics.mean(lengths or [0]):.1f} | {statistics.median(seconds):.3f} | {statistics.mean(seconds):.3f} "
        f"| {max(seconds):.2f} | {peak_megabytes():.0f} |",
        flush=True,
    )


@click.command()
@click.option("--deals", "count", default=200, help="Deals of each mode to find any win for.")
@click.option("--pars", default=24, help="Catch deals to prove the shortest win for, in 6 s each.")
@click.option("--jobs", default=1, help="Threads for each game.")
@click.option("--long", "seconds", default=0, help="Also search one hard deal for so many seconds.")
def main(count: int, pars: int, jobs: int, seconds: int) -> None:
    load_search(whole=True)
    print("| games | decided | shortest proven | mean cards | median s | mean s | worst s | peak MB |")
    print("| --- |" + " ---: |" * 7)
    for mode in Mode if count else ():
        report(f"{mode}, any win", (solver.solve(game, jobs=jobs) for game in deals(mode, count)))
    if count:
        report("small positions, shortest", (solver.solve(game, shortest=True) for game in case_games("verdicts")))
    if pars:
        games = deals("catch", pars)
        report("catch, shortest", (solver.solve(game, shortest=True, time_limit=6, jobs=jobs) for game in games))
    if seconds:
        hard = solver.solve(solver.deal(3, mode="lovers"), shortest=True, time_limit=seconds, jobs=jobs)
        report(f"lovers, shortest, {seconds} s", [hard])


if __name__ == "__main__":
    main()
