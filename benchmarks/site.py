"""How long `bandida site` takes for a year of the calendar with the packs, and then for one more day.

Run as `python -m benchmarks.site`. Compiling is done first and does not count. It also reads the answers back, and
counts the puzzles in which every position has an exact verdict.
"""

import argparse
import base64
import datetime
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from puzzlegen.challenges.shipped import FIRST_DAY
from puzzlegen.website.answers import masked


def seconds_for(*arguments: object) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "puzzlegen", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def exact_puzzles(folder: Path) -> tuple[Counter[str], Counter[str]]:
    """By kind: those with no undecided move, and all."""
    exact: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    for file in (folder / "games").rglob("*.json"):
        game = json.loads(file.read_bytes())
        sealed = json.loads((folder / "answers" / file.relative_to(folder / "games")).read_bytes())["sealed"]
        graph = json.loads(masked(base64.b64decode(sealed), game["page"]["key"]))["graph"]
        kinds[game["kind"]] += 1
        exact[game["kind"]] += not any("unexamined" in node or "undecided" in node for node in graph)
    return exact, kinds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    seconds_for("prepare")
    with tempfile.TemporaryDirectory() as name:
        print("| built | seconds | MB in all |\n| --- | --- | --- |")
        for what, days in ((f"{options.days} days and the packs", options.days), ("one more day", options.days + 1)):
            last = FIRST_DAY + datetime.timedelta(days - 1)
            seconds = seconds_for("site", "--out", name, "--to", last, "--jobs", options.jobs)
            size = sum(path.stat().st_size for path in Path(name).rglob("*") if path.is_file())
            print(f"| {what} | {seconds:.1f} | {size / 1e6:.0f} |")
        exact, kinds = exact_puzzles(Path(name))
    print("Exact in every position: " + ", ".join(f"{exact[kind]} of {kinds[kind]} {kind}s" for kind in sorted(kinds)))


if __name__ == "__main__":
    main()
