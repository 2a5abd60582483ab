"""What the page asks `bandida play`. A question that takes a budget runs in the solver's process."""

import datetime
from collections.abc import Sequence

from puzzlegen.challenges.challenge import Challenge, challenge_of, is_challenge
from puzzlegen.challenges.explain import explain
from puzzlegen.challenges.hints import advise
from puzzlegen.generator.daily import daily
from puzzlegen.pictures.sheet import sheet
from puzzlegen.report.page import report_page, win_page
from puzzlegen.website.page import Json
from puzzlegen.website.puzzle import FACE_DOWN
from solver.engines.budget import Budget
from solver.engines.replay import length_of_win
from solver.engines.result import Result, Verdict
from solver.engines.solve import solve
from solver.game.grid import cell_name
from solver.game.moves import Move
from solver.game.position import Happening
from solver.game.record import Game
from solver.jit.threads import all_cores
from solver.reasons.obstacles import Obstacle, hopeless
from solver.review import hints
from solver.review.analyse import analyse
from solver.review.ending import ending_of
from solver.words.obstacles import tell
from solver.words.review.ending import how_it_ended
from solver.words.squares import Squares
from solver.words.verdicts import headline, sampled_shuffles

SHORTENING_SECONDS = 1.0
SEARCHING = 0.6  # the share of a hint's time that goes to `advise`. If that cannot tell, a guess gets the rest.

_WHILE_FACE_DOWN = {
    Verdict.SOLVABLE: "Yes: with the pile as it lies, this can still be won.",
    Verdict.UNSOLVABLE: "No: with the pile as it lies, this cannot be won any more.",
    Verdict.UNKNOWN: "No win was found in time, and no proof that there is none.",
}


def visible_obstacle(game: Game) -> Obstacle | None:
    """Why the game is hopeless, if players who have not seen the pile could tell. It needs no search."""
    position = game.position
    if game.pile_known:  # for all that they know, what alarm5 set aside is still in the pile
        events = (event for each in game.positions() for event in each.events)
        unseen = (card for event in events if event.what is Happening.SET_ASIDE for card in event.cards)
        position = position.with_pile((*position.pile, *unseen))
    return None if position.ending else hopeless(position, pile_seen=False)


def plainly_lost(game: Game) -> Json | None:
    """The page's advice for such a game."""
    if not (obstacle := visible_obstacle(game)):
        return None
    why, cells = tell(obstacle, Squares.of(game.opening.table).name).to_json(), list(map(cell_name, obstacle.cells))
    return {"verdict": Verdict.UNSOLVABLE, "answer": "This cannot be won any more.", "why": why, "cells": cells}


def hint_without_search(game: Game, line: Sequence[Move]) -> Json | None:
    """For a player who can still follow a known win: the challenge's own, or the `line` of an earlier hint."""
    if game.extra.get(FACE_DOWN):
        return plainly_lost(game)
    for win in (line, _solution_of(game)):
        rest = tuple(move for move in win if move not in game.moves)  # as `advise` follows it, in any order
        if rest and length_of_win(game.position, rest) is not None:
            return advise(game, Budget(), win).to_json()
    return None


def _solution_of(game: Game) -> Sequence[Move]:
    return (is_challenge(game) and challenge_of(game).solution) or ()


def hint(game: Game, fair: bool, budget: Budget) -> Json:
    """As on a static site. Of a face-down pile it tells no more than yes or no, and with `fair` it does not look."""
    face_down = game.extra.get(FACE_DOWN)
    if face_down and not fair:
        verdict = solve(game, budget=budget).verdict
        return {"verdict": verdict, "answer": _WHILE_FACE_DOWN[verdict]}
    if not face_down:
        advice = advise(game, budget.share(SEARCHING), _solution_of(game))
        if advice.verdict is not Verdict.UNKNOWN:
            return advice.to_json()
    guess = hints.hint(game, marked=True, budget=budget)
    move, cells = guess.move and str(guess.move), list(map(cell_name, guess.culprits))
    return {"verdict": guess.verdict, "answer": guess.answer, "move": move, "cells": cells}


def explanation(challenge: Challenge, _: Budget) -> Json:
    found = explain(challenge)
    return {"line": [str(step.move) for step in found.steps], "first": 0, "explanation": found.to_json(parts=True)}


def _find_solution(game: Game, budget: Budget) -> tuple[Game, Result, str]:
    """A win from where the game stands, or else from its first move: that game, the result, and its words."""
    preface = ""
    if game.moves and not game.position.ending:
        here = _short_win(game, budget.share(0.5))
        if here.verdict is Verdict.SOLVABLE or here.shuffle:
            return game, here, f"From here: {_told(here)}"
        preface = f"From here: {_told(here)} "
    found = _short_win(game.after(0), budget)
    return game.after(0), found, f"{preface}{'From the start: ' * bool(game.moves)}{_told(found)}"


def solution(game: Game, budget: Budget) -> Json:
    """For the screen of a game, which replays the line itself."""
    start, found, answer = _find_solution(game, budget)
    line = list(map(str, (*start.moves, *found.solution))) if found.verdict is Verdict.SOLVABLE else None
    return {"line": line, "first": len(start.moves), "answer": answer}


def solution_page(game: Game, budget: Budget) -> str:
    start, found, answer = _find_solution(game, budget)
    if found.shuffle:
        go_on = "Record these moves, shuffle, enter the new pile, and solve again."
        return win_page(start, found.shuffle.opening, answer, go_on)
    return win_page(start, found.solution, answer, "")


def _told(found: Result) -> str:
    return f"{headline(found)} {sampled_shuffles(found.shuffle)}" if found.shuffle else headline(found)


def _short_win(game: Game, budget: Budget) -> Result:
    """The first win found may wander, and a person has to step through it."""
    first = solve(game, budget=budget)
    if first.cards is None or first.shortest:
        return first
    second = solve(game, shortest=True, budget=budget.part(SHORTENING_SECONDS))
    return second if second.cards is not None and second.cards <= first.cards else first


def ending(game: Game) -> Json:
    """What can be shown at once, while the ratings run."""
    lost = ending_of(game)
    return {
        "start": game.start,
        "table": list(map(str, game.position.table.cards[1:])),
        "text": lost and how_it_ended(lost, marked=True),
        "cells": lost.cells if lost else (),
    }


def review_page(game: Game, pile: str | None, budget: Budget) -> str:
    return report_page(analyse(game, pile=pile, budget=budget, jobs=all_cores()))


def sheet_with_answers(challenges: list[Challenge], _: Budget) -> str:
    """An answer says why the tempting moves fail, which takes the search."""
    return sheet(challenges)


def challenge_of_day(day: datetime.date, _: Budget) -> Challenge:
    """A date outside the calendar takes a search, whose length in positions is fixed by the generator."""
    return daily(day)
