"""The review of a game as a page, which the browser shows in a frame."""

import secrets
from collections import deque
from functools import partial
from typing import NamedTuple

from flask import Response, abort

from puzzlegen.server.requests import Ask, field, html_page
from puzzlegen.website.page import Json
from solver.engines.budget import Budget
from solver.files.documents import one_of
from solver.files.game_file import loads
from solver.game.record import Game

REVIEW_SECONDS = 30.0
RESCUE_SECONDS = 10.0
REPORTS_KEPT = 8


class Report(NamedTuple):
    page: str
    policy: str  # the content security policy to serve it with


class Reviews:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._reports: deque[tuple[str, Report]] = deque(maxlen=REPORTS_KEPT)

    def analyse(self) -> Json:
        pile = one_of(field("pile", str), "pile", ("shown", "hidden")) if field("pile", str) else None
        game = loads(field("text", str))
        report = self._ask(partial(_report, game, pile), REVIEW_SECONDS if game.moves else RESCUE_SECONDS)
        self._reports.append((token := secrets.token_hex(8), report))
        return {"url": f"reports/{token}"}

    def report(self, token: str) -> Response:
        if not (report := dict(self._reports.copy()).get(token)):
            abort(404, "this review is no longer kept; ask for it again")
        return html_page(*report)


def _report(game: Game, pile: str | None, budget: Budget) -> Report:
    """Runs in the solver's process. The imports are here to keep numba out of the server."""
    from puzzlegen.report.page import POLICY, report_page
    from solver.review.analyse import analyse

    return Report(report_page(analyse(game, pile=pile, budget=budget)), POLICY)
