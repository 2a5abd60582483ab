"""The pages to print, under /sheets/. They are those of `bandida sheet`."""

import datetime
from contextlib import suppress
from functools import partial

from flask import Response, abort, request

from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import Challenge, parse_date
from puzzlegen.generator import daily
from puzzlegen.pictures.sheet import POLICY, sheet_page
from puzzlegen.server.catalogue import Shelf
from puzzlegen.server.requests import Ask, html_page
from puzzlegen.server.solver_process import PreparingError
from solver.engines.budget import Budget
from solver.files.documents import one_of

SHEET_SECONDS = 300.0
DAYS_OF_A_WEEK = 7


def sheet(ask: Ask, shelf: Shelf, address: str) -> Response:
    answers = one_of(request.args.get("answers", "yes"), "answers", ("yes", "no")) == "yes"
    title, challenges = _named(shelf, address)
    title = f"Bandida: {title}"
    if not answers:
        return html_page(sheet_page(challenges, title, answers=False), POLICY)
    while True:
        with suppress(PreparingError):  # unlike the page, a tab that was opened on this address cannot ask again
            return html_page(ask(partial(_with_answers, challenges, title), SHEET_SECONDS), POLICY)


def _with_answers(challenges: list[Challenge], title: str, _: Budget) -> str:
    """Runs in the solver's process, since an answer says why the tempting moves fail, which takes the search."""
    return sheet_page(challenges, title)


def _named(shelf: Shelf, address: str) -> tuple[str, list[Challenge]]:
    match address.split("/"):
        case ["pack", name]:
            return shipped.pack(name).title, list(shipped.pack(name).challenges)
        case ["week", date]:
            day = parse_date(date)
            monday = day - datetime.timedelta(day.weekday())
            # Days that are not out yet stay closed. If the whole week is such, the shelf says so of its Monday.
            count = max(1, min(DAYS_OF_A_WEEK, (daily.today() - monday).days + 1))
            days = (monday + datetime.timedelta(offset) for offset in range(count))
            return f"week of {monday}", [each for day in days for each in _named(shelf, f"daily/{day}")[1]]
    puzzle = shelf.at(address)
    if not puzzle.challenge:
        abort(404, "only a challenge has a sheet")
    return puzzle.name, [puzzle.challenge]
