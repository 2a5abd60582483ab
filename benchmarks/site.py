"""How long `bandida site` takes for a year with the packs, and how light and quick the page is that it builds.

Run as `python -m benchmarks.site`. Compiling is done first and does not count. It needs Playwright and Chromium.
"""

import argparse
import datetime
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from shutil import which

from playwright.sync_api import sync_playwright

from puzzlegen.website.answers import unsealed
from puzzlegen.website.puzzle import Puzzle
from solver.files.game_file import loads

FIRST_DAY = datetime.date(2027, 2, 1)
LONG_GAMES = Path(__file__).parent.parent / "tests" / "cases" / "lost-games.jsonl"
OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

# Undo takes the same path as any move: the game is stored, and the whole position is drawn afresh.
STEP_BACK_TO_THE_START = """async () => {
  const times = [];
  while (document.querySelector("[name=undo]").ariaDisabled === "false") {
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "u", bubbles: true }));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    times.push(performance.now() - start);
    await new Promise((rested) => setTimeout(rested, 30));
  }
  return times;
}"""


def seconds_for(*arguments: object) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "puzzlegen", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def report_builds(folder: Path, days: int, *options: object) -> None:
    print("| built | seconds | MB in all |\n| --- | --- | --- |")
    for what, count in ((f"{days} days and the packs", days), ("one more day", days + 1)):
        last = FIRST_DAY + datetime.timedelta(count - 1)
        seconds = seconds_for("site", "--out", folder, "--from", FIRST_DAY, "--to", last, *options)
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        print(f"| {what} | {seconds:.1f} | {size / 1e6:.0f} |")


def report_exactness(folder: Path) -> None:
    exact: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    for file in (folder / "games").rglob("*.json"):
        kind = json.loads(file.read_bytes())["kind"]
        answers = json.loads((folder / "answers" / file.relative_to(folder / "games")).read_bytes())
        graph = unsealed(answers, answers["key"])["graph"]
        kinds[kind] += 1
        exact[kind] += all(node.get("undecided") == [] or not node["wins"] for node in graph)
    print("Exact in every position: " + ", ".join(f"{exact[kind]} of {kinds[kind]} {kind}s" for kind in sorted(kinds)))


def report_page(folder: Path, url: str, games: int) -> None:
    """The first view counts the puzzles that are stored for play with no network. Long games stand in for a pack."""
    for number, line in enumerate(LONG_GAMES.read_text(encoding="utf-8").splitlines()[:games], 1):
        document = Puzzle.of_file(loads(line), "A long game").to_json()
        (folder / f"games/pack/easy/{number}.json").write_text(json.dumps(document), encoding="utf-8")
    sizes: dict[str, int] = {}
    times: list[float] = []
    with sync_playwright() as playwright:
        program = which("chromium-headless-shell") or which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE)
        page = browser.new_page(viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True)
        page.add_init_script(f"Date.now = () => Date.parse('{FIRST_DAY}T12:00')")
        page.on(
            "response",
            lambda got: sizes.update({got.url: int(got.headers.get("content-length", 0))}) if got.ok else None,
        )
        page.goto(url)
        page.wait_for_selector(".hand button")
        page.wait_for_timeout(3000)
        loaded = sum(sizes.values())
        for number in range(1, games + 1):
            page.goto(f"{url}#/pack/easy/{number}")
            page.wait_for_selector(".result .lost")
            times += page.evaluate(STEP_BACK_TO_THE_START)
    figures = statistics.median(times), statistics.quantiles(times, n=100, method="inclusive")[-1], max(times)
    print("| first view, KB | moves | median ms | 99% ms | worst ms |\n| --- | --- | --- | --- | --- |")
    print(f"| {loaded / 1000:.0f} | {len(times)} | " + " | ".join(f"{each:.0f}" for each in figures) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--games", type=int, default=4, help="how many long games to step through")
    options = parser.parse_args()
    seconds_for("prepare")
    with tempfile.TemporaryDirectory() as name:
        report_builds(Path(name), options.days, "--jobs", options.jobs, "--lang", options.lang)
        report_exactness(Path(name))
        command = [sys.executable, "-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", name, "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                assert server.stdout
                url = next(word.strip("()") for word in server.stdout.readline().split() if "http://" in word)
                report_page(Path(name), url, options.games)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
