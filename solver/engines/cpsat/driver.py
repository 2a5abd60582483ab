"""Decide a position with CP-SAT alone."""

from collections.abc import Callable
from dataclasses import replace

from solver.engines.budget import Budget
from solver.engines.cpsat.bounds import most_cards
from solver.engines.cpsat.descent import descend
from solver.engines.cpsat.logic import OutOfBudgetError, TooLargeError
from solver.engines.cpsat.proof import Proof
from solver.engines.replay import replayed_length
from solver.engines.result import EngineError, Result, Verdict
from solver.game.moves import Move
from solver.game.position import Position, Status
from solver.game.restrictions import Without

ENGINE = "cpsat"
NO_WIN = "CP-SAT covered every line of legal moves, and none of them wins"
LUCKY_WIN = "some shuffle of the pile after alarm5 has a win, and CP-SAT found none that comes before it"
SHORT_GAME = 12  # cards. The proof reaches the wins of such a game, so no descent is tried


def decide(
    position: Position,
    budget: Budget,
    *,
    shortest: bool = False,
    without: Without = Without.NOTHING,
    on_progress: Callable[[Result], None] | None = None,
) -> Result:
    """Whether the position can be won. Ctrl-C or a stop request gives the best result so far.

    Each conflict of CP-SAT counts as a position of the budget. `on_progress` gets the result so far after each step.
    """
    own = budget.part()

    def labelled(result: Result) -> Result:
        return replace(result, engine=ENGINE, positions=own.spent, seconds=own.seconds_spent)

    if position.status is Status.LOST:
        return labelled(Result(verdict=Verdict.UNSOLVABLE, reason=position.ending, at_least=position.placed))
    if position.status is Status.WON:
        return labelled(_solvable(position, [], position.placed))
    proof = Proof(position, own, without)
    win, descended, cause, interrupted = None, False, "it has not finished", False
    try:
        while not proof.finished and not (win and (not shortest or replayed_length(position, win) == proof.length)):
            if proof.is_hard and not descended:
                win, descended = descend(position, own, _plans(position), without), True
            else:
                win = proof.advance() or win
            if on_progress and not proof.finished:
                on_progress(labelled(_so_far(position, proof, win, cause)))
    except OutOfBudgetError:
        interrupted = own.stopped
        cause = "it was stopped" if interrupted else "its budget ran out"
    except TooLargeError:
        cause = "its model would grow too large"
    except KeyboardInterrupt:
        interrupted, cause = True, "it was interrupted"
    return replace(labelled(_so_far(position, proof, win, cause)), interrupted=interrupted)


def _so_far(position: Position, proof: Proof, win: list[Move] | None, cause: str) -> Result:
    if win:
        return replace(_solvable(position, win, proof.at_least), meets_shuffle=proof.some_shuffle_wins)
    if proof.some_shuffle_wins:
        return Result(verdict=Verdict.UNKNOWN, reason=LUCKY_WIN, at_least=proof.at_least, meets_shuffle=True)
    if proof.finished:
        return Result(verdict=Verdict.UNSOLVABLE, reason=NO_WIN, at_least=proof.at_least)
    return Result(verdict=Verdict.UNKNOWN, reason=_not_covered(proof, cause), at_least=proof.at_least)


def _plans(position: Position) -> int:
    """The longer the game, the less hope there is for the proof, and the more plans are made before it goes on."""
    return max(0, most_cards(position) - SHORT_GAME) ** 2 // 2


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
