"""The rescue of each final table in tests/cases: its size, the proven least, and the time.

python -m benchmarks.rescue [--lost-games] [--seconds 10] [--jobs 1]
"""

import argparse
import json
import statistics
from pathlib import Path

from solver.engines.budget import Budget
from solver.files.game_file import from_json
from solver.kernel import warm_up
from solver.review.rescue.search import RescueSearch

CASES = Path(__file__).parents[1] / "tests" / "cases"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lost-games", action="store_true", help="the last tables of whole games, far from closed")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    lines = (CASES / ("lost-games.jsonl" if given.lost_games else "final-tables.jsonl")).read_text("utf-8").splitlines()
    sizes, proven, too_large, seconds = [], 0, 0, []
    warm_up(RescueSearch.__module__)
    for case in map(json.loads, lines):
        search, budget = RescueSearch(from_json(case).position), Budget(given.seconds)
        result = search.run(budget, given.jobs)
        seconds.append(budget.seconds_spent)
        print(f"{case['id']}  {result.to_json()}  {seconds[-1]:.2f} s", flush=True)
        if result.rescue:
            sizes.append(len(result.rescue.take_back))
            proven += result.proven
            too_large += sizes[-1] > (case.get("at_most") or sizes[-1])
    print(f"rescued {len(sizes)} of {len(lines)}; proven fewest {proven}; larger than a known rescue {too_large}")
    print(f"taken back: {min(sizes)} to {max(sizes)}, median {statistics.median(sizes)}, in all {sum(sizes)}")
    print(f"seconds: median {statistics.median(seconds):.2f}, longest {max(seconds):.2f}")


if __name__ == "__main__":
    main()
