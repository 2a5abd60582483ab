"""How long the page takes to answer a move, with the solver idle and while it works on hints.

Run as `python -m benchmarks.play`. It starts `bandida play`, and asks for every position of some long games. With
Playwright and Chromium it also steps through them in the page, timing from the key press to the next painted frame.
"""

import argparse
import http.client
import json
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from shutil import which
from typing import Any
from urllib.parse import urlsplit

GAMES = Path(__file__).parent.parent / "tests" / "cases" / "lost-games.jsonl"

# Undo takes the same path as any move: one request, and the whole position drawn afresh.
STEP_BACK_TO_THE_START = """async () => {
  const times = [];
  while (!document.getElementById("undo").disabled) {
    const start = performance.now();
    const answered = new Promise((done) => new MutationObserver((_, observer) => {
      if (document.body.ariaBusy === "false") done(observer.disconnect());
    }).observe(document.body, { attributes: true }));
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "u", bubbles: true }));
    await answered;
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    times.push(performance.now() - start);
    await new Promise((rested) => setTimeout(rested, 30));
  }
  return times;
}"""


def post(url: str, route: str, body: dict[str, Any]) -> Any:
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    try:
        connection.request("POST", f"/api/{route}", json.dumps(body), {"Content-Type": "application/json"})
        answer = json.load(connection.getresponse())
    finally:
        connection.close()
    if "error" in answer and not answer["retry"]:
        raise RuntimeError(answer["error"])
    return answer


@contextmanager
def server() -> Iterator[str]:
    command = [sys.executable, "-m", "puzzlegen", "play", str(GAMES), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            url = next(word for word in process.stdout.readline().split() if word.startswith("http"))
            while post(url, "hint", {}).get("retry"):
                pass
            yield url
        finally:
            process.terminate()


@contextmanager
def hints_without_pause(url: str, moves: list[str]) -> Iterator[None]:
    """Two thirds into a drifting game there is neither a quick win nor a quick proof, so the solver stays busy."""
    enough = threading.Event()

    def keep_asking() -> None:
        while not enough.is_set():
            post(url, "hint", {"moves": moves[: len(moves) * 2 // 3]})

    asker = threading.Thread(target=keep_asking)
    asker.start()
    try:
        yield
        assert asker.is_alive(), "the hints stopped, so the moves were not timed beside them"
    finally:
        enough.set()
        asker.join()


def request_times(url: str, games: list[list[str]]) -> list[float]:
    times = []
    for number, moves in enumerate(games, 1):
        for count in range(1, len(moves) + 1):
            start = time.perf_counter()
            post(url, "view", {"address": f"given/{number}", "moves": moves[:count]})
            times.append(1000 * (time.perf_counter() - start))
    return times


def page_times(url: str, games: int) -> list[float]:
    from playwright.sync_api import sync_playwright

    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    times = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=which("chromium"), args=offline).new_page()
        for number in range(1, games + 1):
            page.goto(f"{url}#/given/{number}")
            page.wait_for_selector("#result.lost")
            times += page.evaluate(STEP_BACK_TO_THE_START)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=8, help="how many games to ask for")
    parser.add_argument("--page-games", type=int, default=2, help="how many to step through in Chromium")
    options = parser.parse_args()
    games = [json.loads(line)["game"]["moves"] for line in GAMES.read_text(encoding="utf-8").splitlines()]
    with server() as url:
        ways: dict[str, Callable[[], list[float]]] = {"request": partial(request_times, url, games[: options.games])}
        if options.page_games and which("chromium") and find_spec("playwright"):
            ways["key press to paint"] = partial(page_times, url, options.page_games)
        print("| measured | solver | moves | median ms | 99% ms | worst ms |\n| --- | --- | --- | --- | --- | --- |")
        for name, measure in ways.items():
            for solver, beside in (("idle", nullcontext()), ("on hints", hints_without_pause(url, games[0]))):
                with beside:
                    times = measure()
                figures = (
                    statistics.median(times),
                    statistics.quantiles(times, n=100, method="inclusive")[-1],
                    max(times),
                )
                print(f"| {name} | {solver} | {len(times)} | " + " | ".join(f"{each:.0f}" for each in figures) + " |")


if __name__ == "__main__":
    main()
