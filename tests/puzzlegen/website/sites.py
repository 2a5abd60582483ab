"""Small sites for the tests, and a plain file server that has them in a subfolder."""

import datetime
import functools
import http.server
import tarfile
import threading
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from zoneinfo import ZoneInfo

from puzzlegen.challenges import shipped
from puzzlegen.website.puzzle import Puzzle
from puzzlegen.website.winning_moves import LIMITS, Limits
from solver.files.game_file import as_game

RELEASES = Path(__file__).parents[2] / "release"
SUBFOLDER = "games/dig"
TITLE = "Dig <img src=x onerror=alert(1)></title>"
WEEK = [f"2026-12-{day:02}" for day in range(7, 13)]
TODAY = WEEK[1]
TUTORIAL = shipped.pack("tutorial")


def with_few_packs(patch):
    """Only the first two puzzles of the tutorial, and hints for a deal only along its solution."""
    tutorial = replace(TUTORIAL)
    vars(tutorial)["challenges"] = tutorial.challenges[:2]
    patch.setattr(shipped, "PACKS", (tutorial,))
    patch.setitem(LIMITS, "deal", Limits(positions_a_search=1, searches=0, positions=0))


def stored_site(release, folder):
    with tarfile.open(RELEASES / release / "site.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder


class _QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """Gives the address of SUBFOLDER in this folder."""
    handler = functools.partial(_QuietHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{SUBFOLDER}/"
        finally:
            server.shutdown()


def at(page, day, time="12:00", zone="UTC"):
    """Sets the clock. The page must have been opened in that zone."""
    page.clock.set_fixed_time(datetime.datetime.fromisoformat(f"{day}T{time}").replace(tzinfo=ZoneInfo(zone)))
    return page


def open_game(player, url, game):
    """Serves any game in the place of a pack's puzzle. It has no answers."""
    puzzle = Puzzle.of_file(as_game(game), "Game")
    player.page.route("**/games/pack/tutorial/1.json", lambda route: route.fulfill(json=puzzle.to_json()))
    player.visit(f"{url}#/pack/tutorial/1")
    return puzzle
