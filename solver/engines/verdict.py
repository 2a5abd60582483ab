"""From what an engine says to a verdict: every win is replayed, and every loss gets its plainest reason."""

from collections.abc import Callable
from dataclasses import replace

from solver.engines.budget import Budget
from solver.engines.portfolio import Question, run_engines
from solver.engines.replay import replayed_length
from solver.engines.result import EngineError, Result, Verdict
from solver.engines.unknown_pile import solve_every_order
from solver.game.position import Position, Status
from solver.game.unseen import RememberedPosition
from solver.reasons.losses import reason_for_loss


def verdict_on(question: Question, budget: Budget) -> Result:
    """For any position. What `question.on_progress` is given has passed the same checks as the result."""
    if question.position.status is not Status.PLAYING:
        return _ended(question.position)
    report = question.on_progress
    heard = (lambda so_far: report(_judged(question, lambda _: so_far))) if report else None
    return _judged(question, lambda known: run_engines(replace(question, position=known, on_progress=heard), budget))


def _judged(question: Question, run: Callable[[Position], Result]) -> Result:
    """`run` gives the engines' result for a position whose pile is known."""

    def checked(position: Position) -> Result:
        result = run(position)
        if result.verdict is Verdict.SOLVABLE:
            if (cards := replayed_length(position, result.solution, question.without)) != result.cards:
                raise EngineError(f"the {result.engine} gave a win of {cards} cards as one of {result.cards}")
        elif result.verdict is Verdict.UNSOLVABLE and (reason := reason_for_loss(position, question.without)):
            return replace(result, reason=reason.text, culprits=reason.culprits)
        return result

    position = question.position
    return solve_every_order(position, checked) if isinstance(position, RememberedPosition) else checked(position)


def _ended(position: Position) -> Result:
    placed = position.placed
    if position.status is Status.WON:
        return Result(verdict=Verdict.SOLVABLE, cards=placed, shortest=True, at_least=placed, engine="rules")
    return Result(verdict=Verdict.UNSOLVABLE, reason=position.ending, at_least=placed + 1, engine="rules")
