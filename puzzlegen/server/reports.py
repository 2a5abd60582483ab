"""The review of a game, or a win step by step, as a page that the browser shows in a frame."""

import math
from collections import deque
from functools import partial

from flask import Response, abort

from puzzlegen.report.page import POLICY, report_page, win_page
from puzzlegen.server.questions import SOLVE_SECONDS, find_solution
from puzzlegen.server.requests import Ask, field, html_page, sent_game
from puzzlegen.server.store import new_id
from puzzlegen.website.page import Json
from solver.engines.budget import Budget
from solver.game.record import Game
from solver.jit.threads import all_cores
from solver.review.analyse import analyse
from solver.review.ending import ending_of
from solver.words.review.ending import how_it_ended

REPORTS_KEPT = 8


class Reports:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._pages: deque[tuple[str, str]] = deque(maxlen=REPORTS_KEPT)

    def review(self) -> Json:
        """It has no limit, so that every move is rated however slow the machine. Closing the page ends it."""
        return self._kept(self._ask(partial(_review, sent_game(), field("pile", str) or None), math.inf))

    def win(self) -> Json:
        return self._kept(self._ask(partial(_win, sent_game()), SOLVE_SECONDS))

    def page(self, token: str) -> Response:
        gone = "this page is no longer kept; ask for it again"
        return html_page(dict(self._pages.copy()).get(token) or abort(404, gone), POLICY)

    def _kept(self, page: str) -> Json:
        self._pages.append((token := new_id(), page))
        return {"url": f"reports/{token}"}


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


def _review(game: Game, pile: str | None, budget: Budget) -> str:
    return report_page(analyse(game, pile=pile, budget=budget, jobs=all_cores()))


def _win(game: Game, budget: Budget) -> str:
    start, found, answer = find_solution(game, budget)
    if found.shuffle:
        go_on = "Record these moves, shuffle, enter the new pile, and solve again."
        return win_page(start, found.shuffle.opening, answer, go_on)
    return win_page(start, found.solution, answer, "")
