"""What the page asks `bandida play`. A question that takes a budget runs in the solver's process, on one core.

The analysis is imported where it is used, which keeps numba out of the server.
"""

import datetime
from dataclasses import replace

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.generator.daily import daily
from puzzlegen.website.page import Json, with_marked_cells
from puzzlegen.website.puzzle import FACE_DOWN
from solver.engines.budget import Budget
from solver.engines.result import Result, Verdict
from solver.engines.solve import solve
from solver.game.grid import cell_name
from solver.game.position import Position
from solver.game.record import Game
from solver.game.unseen import UNKNOWN
from solver.players.view import Hands, Witness
from solver.reasons.losses import simple_reason
from solver.words.english import counted

SHORTENING_SECONDS = 1.0

_WHILE_FACE_DOWN = {
    Verdict.SOLVABLE: "Yes: with the pile as it lies, this can still be won.",
    Verdict.UNSOLVABLE: "No: with the pile as it lies, this cannot be won any more.",
}


def plain_cause(game: Game) -> Json:
    """Why the game is hopeless, if players who have not seen the pile could tell. It needs no search."""
    reason = None if game.position.ending else simple_reason(_as_the_players_know_it(game), pile_seen=False)
    cause = reason and with_marked_cells(f"This cannot be won any more: {reason.text}.")
    return {"cause": cause, "cells": list(map(cell_name, reason.culprits if reason else ()))}


def _as_the_players_know_it(game: Game) -> Position:
    """For all that they know, what alarm5 set aside is still in the pile."""
    if not game.pile_known:
        return game.position
    witness = Witness(game.opening)
    for move in game.moves:
        witness.see(move)
    view = witness.view(Hands.OPEN)
    return replace(game.position, pile=(*view.unseen, *(card for card in view.position.pile if card != UNKNOWN)))


def hint(game: Game, fair: bool, budget: Budget) -> Json:
    """With `fair`, it does not look at the pile. Without, it tells no more of a face-down pile than yes or no."""
    from solver.review import hints

    found = hints.hint(game, budget=budget, fair=fair)
    answer = {"verdict": found.verdict, "move": found.move and str(found.move), "win": list(map(str, found.solution))}
    if not game.extra.get(FACE_DOWN):
        return answer | {"answer": with_marked_cells(found.answer), "cells": list(map(cell_name, found.culprits))}
    if (plain := plain_cause(game))["cause"]:
        return {"verdict": Verdict.UNSOLVABLE, "answer": plain["cause"], "cells": plain["cells"], "win": []}
    return answer | {"answer": _WHILE_FACE_DOWN.get(found.verdict, found.answer), "win": []}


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
        "positions": list(map(_fields, game.play(*found.solution).positions())),
        "line": list(map(str, (*game.moves, *found.solution))),
        "first": len(game.moves),
        "answer": f"{origin} it can be won, with {counted(found.cards or 0, 'card')} in all{proven}.",
    }


def _fields(position: Position) -> Json:
    """Enough to draw a position. The page cannot replay a game whose pile is partly unknown."""
    return {
        "table": list(map(str, position.table.cards[1:])),
        "start": position.table.cards[0].card.mouths,
        "players": [player._asdict() | {"hand": list(map(str, player.hand))} for player in position.players],
        "pile": list(map(str, position.pile)),
        "alarm": position.alarm and str(position.alarm),
        "maxCards": position.max_cards,
        "rules": position.rules.to_json(),
    } | {name: getattr(position, name) for name in ("placed", "turn", "decision", "status", "discarders")}


def explanation(challenge: Challenge, _: Budget) -> Json:
    from puzzlegen.challenges.explain import explain

    return explain(challenge).to_json()


def challenge_of_day(day: datetime.date, _: Budget) -> Challenge:
    """A date outside the calendar takes a search, whose length in positions is fixed by the generator."""
    return daily(day)
