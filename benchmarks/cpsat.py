"""The CP-SAT engine alone, on one core: the whole deals that it wins, and the small positions that it decides."""

import json
import resource
import statistics
from pathlib import Path
from typing import Any

import click

from solver.engines.budget import Budget
from solver.engines.cpsat import decide
from solver.engines.result import Result, Verdict
from solver.files.game_file import from_json
from solver.game.position import Mode

CASES = Path(__file__).parent.parent / "tests" / "cases"


@click.command(help=__doc__)
@click.option("--every", default=3, show_default=True, help="Take one case in so many.")
@click.option("--time-limit", default=30.0, show_default=True, help="Seconds for each game.")
def main(every: int, time_limit: float) -> None:
    deals = _solved("deals", every, time_limit, shortest=False)
    for mode in (None, *Mode):
        results = [result for row, result in deals if mode in (None, row["game"]["mode"])]
        won = [result for result in results if result.verdict is Verdict.SOLVABLE]
        print(f"whole deals, {mode or 'all modes'}: {len(won)} of {len(results)} won; {_seconds(won)}")
    small = _solved("verdicts", every, time_limit, shortest=True)
    settled = [result for _, result in small if result.settled]
    print(f"small positions: {len(settled)} of {len(small)} decided, with the shortest proven; {_seconds(settled)}")
    past = max(0, *(result.seconds - time_limit for _, result in deals + small))
    print(f"at most {past:.2f} s past the limit; peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
    if wrong := [row["id"] for row, result in deals + small if _contradicts(row, result)]:
        raise click.ClickException(f"wrong answers: {', '.join(wrong)}")


def _solved(name: str, every: int, seconds: float, *, shortest: bool) -> list[tuple[dict[str, Any], Result]]:
    rows = map(json.loads, (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()[::every])
    return [(row, decide(from_json(row["game"]).position, Budget(seconds), shortest=shortest)) for row in rows]


def _seconds(results: list[Result]) -> str:
    times = [result.seconds for result in results] or [0]
    return f"median {statistics.median(times):.2f} s, longest {max(times):.2f} s"


def _contradicts(row: dict[str, Any], result: Result) -> bool:
    known, proven = row.get("shortest") or row.get("best_known"), row.get("proven", True)
    if known is None:
        return proven and result.verdict is Verdict.SOLVABLE
    too_short = proven and result.cards is not None and result.cards < known
    return result.verdict is Verdict.UNSOLVABLE or too_short or result.at_least > known


if __name__ == "__main__":
    main()
