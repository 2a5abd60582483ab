"""What the page asks the solver. Each runs in the solver's process, on one core, within a budget.

The analysis is imported where it is used, which keeps numba out of the server.
"""

import datetime

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.generator.daily import daily_challenge
from puzzlegen.render.text_game import counted
from puzzlegen.web.advice import advice
from puzzlegen.web.views import Json
from solver.core.budget import Budget
from solver.core.result import Result, Verdict
from solver.engines.solve import solve
from solver.game.record import Game

SHORTENING_SECONDS = 1.0


def hint(game: Game, fair: bool, budget: Budget) -> Json:
    from solver.analysis import hints

    found = hints.hint(game, budget, jobs=1, fair=fair)
    return advice(game, found.verdict, found.answer, found.move, found.solution, found.culprits)


def solution(game: Game, budget: Budget) -> Json:
    """A win from where the game stands, or else from its first move."""
    preface = ""
    if game.moves and not game.position.ending:
        here = _short_win(game, budget.part(budget.seconds_left / 2))
        if here.verdict is Verdict.SOLVABLE:
            return _win(game, here, "From here")
        preface = (
            "It cannot be won from here. " if here.verdict is Verdict.UNSOLVABLE else "No win was found from here. "
        )
    dealt = game.after(0)
    found = _short_win(dealt, budget)
    if found.verdict is Verdict.SOLVABLE:
        return _win(dealt, found, f"{preface}From the start")
    verdict = "This deal cannot be won" if found.verdict is Verdict.UNSOLVABLE else "No win is known for this deal"
    return {"line": None, "answer": f"{preface}{verdict}: {found.reason}."}


def _short_win(game: Game, budget: Budget) -> Result:
    """The first win found may wander, and a person has to step through it."""
    first = solve(game, budget=budget)
    if first.cards is None or first.shortest:
        return first
    second = solve(game, shortest=True, budget=budget.part(SHORTENING_SECONDS))
    return second if second.cards is not None and second.cards <= first.cards else first


def _win(game: Game, found: Result, origin: str) -> Json:
    proven = "; no win is shorter" if found.shortest else ""
    return {
        "line": list(map(str, (*game.moves, *found.solution))),
        "first": len(game.moves),
        "answer": f"{origin} it can be won, with {counted(found.cards or 0, 'card')} in all{proven}.",
    }


def analysis(game: Game, fair: bool, budget: Budget) -> tuple[str, str]:
    """The report, and the content security policy to serve it with."""
    from puzzlegen.report.page import POLICY, report_page
    from solver.analysis.review import analyse

    return report_page(analyse(game, budget, jobs=1, fair=fair)), POLICY


def challenge_of_day(day: datetime.date, _: Budget) -> Challenge:
    """A date outside the calendar takes a search, whose length in positions is fixed by the generator."""
    return daily_challenge(day)
