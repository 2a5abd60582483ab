"""The CP-SAT engine alone, with one worker: what it decides, how well it keeps its limits, and its memory."""

import json
import resource
import statistics
import time
from pathlib import Path
from threading import Timer
from typing import Any

import click

from solver.engines.budget import Budget
from solver.engines.cpsat import decide
from solver.engines.result import Result, Verdict
from solver.files.deals import deal
from solver.files.game_file import from_json
from solver.game.cards import Kind
from solver.game.moves import Exchange, Place
from solver.game.position import Mode

CASES = Path(__file__).parent.parent / "tests" / "cases"
LIMITS = (0.1, 0.5, 1.0, 3.0)  # seconds


@click.command(help=__doc__)
@click.option("--deals", default=5, show_default=True, help="Whole catch deals to try, of 48.")
@click.option("--time-limit", default=10.0, show_default=True, help="Seconds for each game.")
def main(deals: int, time_limit: float) -> None:
    wrong = reference_verdicts(time_limit)
    whole_deals(deals, time_limit)
    limits()
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
    if wrong:
        raise click.ClickException(f"wrong answers: {', '.join(wrong)}")


def reference_verdicts(seconds: float) -> list[str]:
    """Gives the names of the cases whose answer it contradicts."""
    solved = [
        (row, decide(from_json(row["game"]).position, Budget(seconds), shortest=True)) for row in _rows("verdicts")
    ]
    wrong = [row["id"] for row, result in solved if _contradicts(row, result)]
    decided = [(row, result) for row, result in solved if result.shortest or result.verdict is Verdict.UNSOLVABLE]
    times = [result.seconds for _, result in solved]
    print(f"small positions: {len(decided)} of {len(solved)} decided, with the shortest win proven; {len(wrong)} wrong")
    print(f"  seconds: median {statistics.median(times):.2f}, longest {max(times):.2f}")
    print(f"  unsolvable: {sum(result.verdict is Verdict.UNSOLVABLE for _, result in decided)}")
    by_mode = (f"{mode} {sum(from_json(row['game']).mode is mode for row, _ in decided)}" for mode in Mode)
    print(f"  by mode: {', '.join(by_mode)}")
    used = [_features(result) for _, result in decided]
    features = ("exchange", Kind.MAP, Kind.DYNAMITE, Kind.ALARM1, Kind.ALARM5)
    print(f"  wins that use: {', '.join(f'{name} {sum(name in each for each in used)}' for name in features)}")
    return wrong


def whole_deals(count: int, seconds: float) -> None:
    games = [game for row in _rows("deals") if (game := from_json(row["game"])).mode is Mode.CATCH][:count]
    results = [decide(game.position, Budget(seconds)) for game in games]
    won = [result for result in results if result.verdict is Verdict.SOLVABLE]
    print(f"whole catch deals: {len(won)} of {len(games)} won")
    if won:
        cards = statistics.median(result.cards or 0 for result in won)
        print(f"  median of those: {statistics.median(result.seconds for result in won):.1f} s, {cards:g} cards")


def limits() -> None:
    position = deal(1, mode=Mode.LOVERS, players=4).position
    late, deaf = [], []
    for seconds in LIMITS:
        began = time.monotonic()
        decide(position, Budget(seconds), shortest=True)
        late.append(time.monotonic() - began - seconds)
        budget, began = Budget(), time.monotonic()
        Timer(seconds, budget.stop.set).start()
        decide(position, budget, shortest=True)
        deaf.append(time.monotonic() - began - seconds)
    print(f"ends at most {max(0, *late):.2f} s after its time limit, and {max(0, *deaf):.2f} s after a request to stop")


def _rows(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def _contradicts(row: dict[str, Any], result: Result) -> bool:
    if row["shortest"] is None:
        return result.verdict is Verdict.SOLVABLE
    too_short = result.cards is not None and result.cards < row["shortest"]
    return result.verdict is Verdict.UNSOLVABLE or too_short or result.at_least > row["shortest"]


def _features(result: Result) -> set[str]:
    """The last card has no effect, so its kind does not count."""
    moves = result.solution[:-1]
    kinds: set[str] = {move.card.kind for move in moves if isinstance(move, Place)}
    return kinds | {"exchange" for move in moves if isinstance(move, Exchange)}


if __name__ == "__main__":
    main()
