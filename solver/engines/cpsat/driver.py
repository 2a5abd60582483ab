"""Decide a position with CP-SAT alone."""

import time
from contextlib import suppress
from dataclasses import replace

from solver.core.budget import Budget
from solver.core.replay import replayed_length
from solver.core.result import EngineError, Result, Verdict
from solver.engines.cpsat.bounds import most_cards
from solver.engines.cpsat.descent import descend
from solver.engines.cpsat.logic import OutOfBudgetError, TooLargeError
from solver.engines.cpsat.proof import Proof
from solver.game.moves import Move
from solver.game.position import Position, Status

ENGINE = "cpsat"
NO_WIN = "CP-SAT covered every line of legal moves, and none of them wins"
SHORT_GAME = 12  # cards. The proof reaches the wins of such a game, so no descent is tried
CARDS_PER_DESCENT = 3  # beyond those


def decide(position: Position, budget: Budget, *, shortest: bool = False, workers: int = 1) -> Result:
    """Whether the position can be won. Ctrl-C or a stop request gives the best result so far.

    Each conflict of CP-SAT counts as a position of the budget.
    """
    began = time.monotonic()
    own = budget.part()
    if position.status is Status.LOST:
        result = Result(verdict=Verdict.UNSOLVABLE, reason=position.ending, at_least=position.placed)
    elif position.status is Status.WON:
        result = _solvable(position, [], position.placed)
    else:
        result = _decide(position, own, shortest, workers)
    return replace(result, engine=ENGINE, positions=own.spent, seconds=time.monotonic() - began)


def _decide(position: Position, budget: Budget, shortest: bool, workers: int) -> Result:
    proof = Proof(position, budget, workers)
    win, descended, cause, interrupted = None, False, "", False
    try:
        while not proof.no_win and not (win and (not shortest or replayed_length(position, win) == proof.at_least)):
            if proof.is_hard and not descended:
                win, descended = _descents(position, budget), True
            else:
                win = proof.advance() or win
    except OutOfBudgetError:
        interrupted = budget.stopped
        cause = "it was stopped" if interrupted else "its budget ran out"
    except TooLargeError:
        cause = "its model would grow too large"
    except KeyboardInterrupt:
        interrupted, cause = True, "it was interrupted"
    if win:
        result = _solvable(position, win, proof.at_least)
    elif proof.no_win:
        result = Result(verdict=Verdict.UNSOLVABLE, reason=NO_WIN, at_least=proof.at_least)
    else:
        result = Result(verdict=Verdict.UNKNOWN, reason=_not_covered(proof, cause), at_least=proof.at_least)
    return replace(result, interrupted=interrupted)


def _descents(position: Position, budget: Budget) -> list[Move] | None:
    with suppress(TooLargeError):
        for attempt in range((most_cards(position) - SHORT_GAME) // CARDS_PER_DESCENT):
            if win := descend(position, budget, attempt):
                return win
    return None


def _solvable(position: Position, win: list[Move], at_least: int) -> Result:
    cards = replayed_length(position, win)
    if cards < at_least:
        raise EngineError(f"CP-SAT found a win of {cards} cards, and proved that none has fewer than {at_least}")
    return Result(
        verdict=Verdict.SOLVABLE, solution=tuple(win), cards=cards, shortest=cards == at_least, at_least=at_least
    )


def _not_covered(proof: Proof, cause: str) -> str:
    lengths = str(proof.at_least) if proof.at_least == proof.at_most else f"{proof.at_least} to {proof.at_most}"
    return f"CP-SAT did not cover wins of {lengths} cards, because {cause}"
