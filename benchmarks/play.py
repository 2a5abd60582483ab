"""How long the page takes to paint a move, and how much its first view loads. It needs Playwright and Chromium.

Run as `python -m benchmarks.play`. It starts `bandida play`, which serves the same page as a site, and steps back
through some long games, timing from the key press to the next painted frame.
"""

import argparse
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import which

from playwright.sync_api import Page, sync_playwright

GAMES = Path(__file__).parent.parent / "tests" / "cases" / "lost-games.jsonl"
OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

# Undo takes the same path as any move: the game is stored, and the whole position is drawn afresh.
STEP_BACK_TO_THE_START = """async () => {
  const times = [];
  while (!document.querySelector(".actions button").disabled) {
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "u", bubbles: true }));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    times.push(performance.now() - start);
    await new Promise((rested) => setTimeout(rested, 30));
  }
  return times;
}"""
BYTES_LOADED = "performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"


@contextmanager
def server() -> Iterator[str]:
    command = [sys.executable, "-m", "puzzlegen", "play", str(GAMES), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            yield next(word for word in process.stdout.readline().split() if word.startswith("http"))
        finally:
            process.terminate()


def paint_times(page: Page, url: str, games: int) -> Iterator[float]:
    for number in range(1, games + 1):
        page.goto(f"{url}#/given/{number}")
        page.wait_for_selector(".result .lost")
        yield from page.evaluate(STEP_BACK_TO_THE_START)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4, help="how many games to step through")
    options = parser.parse_args()
    with server() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=which("chromium-headless-shell") or which("chromium"), args=OFFLINE
        )
        page = browser.new_page(viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True)
        page.goto(f"{url}#/pack/easy/1")
        page.wait_for_selector(".hand button")
        loaded = page.evaluate(BYTES_LOADED)
        while page.request.post(f"{url}api/hint", data={"text": '{"hands": [[]], "pile": []}'}).json().get("retry"):
            pass  # the solver's process is still loading, and would slow the page
        times = list(paint_times(page, url, options.games))
    figures = statistics.median(times), statistics.quantiles(times, n=100, method="inclusive")[-1], max(times)
    print("| first view, KB | moves | median ms | 99% ms | worst ms |\n| --- | --- | --- | --- | --- |")
    print(f"| {loaded / 1000:.0f} | {len(times)} | " + " | ".join(f"{each:.0f}" for each in figures) + " |")


if __name__ == "__main__":
    main()
