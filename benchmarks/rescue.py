"""The rescue of each final table in tests/cases: its size, the proven least, and the time.

python -m benchmarks.rescue [--lost-games] [--seconds 10] [--jobs 1]
"""

import argparse
import json
import statistics
from pathlib import Path

from solver.review.rescue import find_rescue

CASES = Path(__file__).parents[1] / "tests" / "cases"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lost-games", action="store_true", help="the last tables of whole games, far from closed")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    lines = (CASES / ("lost-games.jsonl" if given.lost_games else "final-tables.jsonl")).read_text("utf-8").splitlines()
    sizes, proven, too_large, seconds = [], 0, 0, []
    for case in map(json.loads, lines):
        result = find_rescue(case["game"], time_limit=given.seconds, jobs=given.jobs)
        print(f"{case['id']}  {result.rescue}  at least {result.at_least}  {result.seconds:.2f} s", flush=True)
        seconds.append(result.seconds)
        if result.rescue:
            sizes.append(len(result.rescue.take_back))
            proven += result.rescue.fewest
            too_large += sizes[-1] > (case.get("at_most") or sizes[-1])
    print(f"rescued {len(sizes)} of {len(lines)}; proven fewest {proven}; larger than a known rescue {too_large}")
    print(f"taken back: {min(sizes)} to {max(sizes)}, median {statistics.median(sizes)}, in all {sum(sizes)}")
    print(f"seconds: median {statistics.median(seconds):.2f}, longest {max(seconds):.2f}")


if __name__ == "__main__":
    main()
