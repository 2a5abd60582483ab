"""The review of a game as a page, which the browser shows in a frame."""

import math
from collections import deque
from functools import partial
from typing import NamedTuple

from flask import Response, abort

from puzzlegen.server.requests import Ask, field, html_page, sent_game
from puzzlegen.server.store import new_id
from puzzlegen.website.page import Json
from solver.engines.budget import Budget
from solver.game.record import Game
from solver.jit.threads import all_cores
from solver.review.ending import ending_of
from solver.words.review.ending import how_it_ended

REPORTS_KEPT = 8


class Report(NamedTuple):
    page: str
    policy: str  # the content security policy to serve it with


class Reviews:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._reports: deque[tuple[str, Report]] = deque(maxlen=REPORTS_KEPT)

    def analyse(self) -> Json:
        report = self._ask(
            partial(_report, sent_game(), field("pile", str) or None), math.inf
        )  # till the page gives up
        self._reports.append((token := new_id(), report))
        return {"url": f"reports/{token}"}

    def report(self, token: str) -> Response:
        if not (report := dict(self._reports.copy()).get(token)):
            abort(404, "this review is no longer kept; ask for it again")
        return html_page(*report)


def ending() -> Json:
    """What can be shown at once, while the ratings run."""
    game = sent_game()
    lost = ending_of(game)
    return {
        "start": game.start,
        "table": list(map(str, game.position.table.cards[1:])),
        "text": lost and how_it_ended(lost, marked=True),
        "cells": lost.cells if lost else (),
    }


def _report(game: Game, pile: str | None, budget: Budget) -> Report:
    """Runs in the solver's process. The imports are here to keep numba out of the server."""
    from puzzlegen.report.page import POLICY, report_page
    from solver.review.analyse import analyse

    return Report(report_page(analyse(game, pile=pile, budget=budget, jobs=all_cores())), POLICY)
