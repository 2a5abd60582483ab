"""The pages to print, under /sheets/. They are those of `bandida sheet`."""

import datetime
from contextlib import suppress
from functools import partial

from flask import Response, abort, request

from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import Challenge, parse_date
from puzzlegen.generator import daily
from puzzlegen.pictures.sheet import POLICY, sheet
from puzzlegen.server.games import Games
from puzzlegen.server.requests import Ask, html_page
from puzzlegen.server.solver_process import PreparingError
from solver.engines.budget import Budget
from solver.files.documents import one_of

SHEET_SECONDS = 300.0
DAYS_OF_A_WEEK = 7


def sheets(ask: Ask, games: Games, address: str) -> Response:
    answers = one_of(request.args.get("answers", "yes"), "answers", ("yes", "no")) == "yes"
    challenges = _named(games, address)
    if not answers:
        return html_page(sheet(challenges, answers=False), POLICY)
    while True:
        with suppress(PreparingError):  # unlike the page, a tab that was opened on this address cannot ask again
            return html_page(ask(partial(_with_answers, challenges), SHEET_SECONDS), POLICY)


def _with_answers(challenges: list[Challenge], _: Budget) -> str:
    """Runs in the solver's process, since an answer says why the tempting moves fail, which takes the search."""
    return sheet(challenges)


def _named(games: Games, address: str) -> list[Challenge]:
    match address.split("/"):
        case ["pack", name]:
            return list(shipped.pack(name).challenges)
        case ["week", date]:
            day = parse_date(date)
            week = (day + datetime.timedelta(offset - day.weekday()) for offset in range(DAYS_OF_A_WEEK))
            out = (each for each in week if each <= max(day, daily.today()))
            return [challenge for each in out for challenge in _named(games, f"daily/{each}")]
    return [games.at(address).challenge or abort(404, "only a challenge has a sheet")]
