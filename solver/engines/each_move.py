"""The verdict and the shortest win after every legal move, within one budget."""

import math
from dataclasses import replace

from solver.core.budget import Budget
from solver.core.result import MoveResult, Result, Verdict
from solver.core.unknown_pile import sure_draws
from solver.engines.portfolio import Question
from solver.engines.verdict import verdict_on
from solver.game.moves import Move, Remove
from solver.game.unseen import RememberedPosition, UnknownDrawError

_POSITION_SHARE = 0.2  # of the time, for the position itself: its bound holds for every move
_GLANCE_SECONDS = 0.05  # each move gets this much first, so that the hard ones share what the easy ones leave
_RETRY_GAIN = 1.5  # a search starts afresh, so it is repeated only with so many times the time that it had

_NOT_REACHED = "the time ended before this move was looked at"
_UNKNOWN_DRAW = "it draws a card that is not known"


def verdict_on_each_move(question: Question, budget: Budget) -> Result:
    """The position's result, with `each_move`. Lengths are of use only if they compare, so it seeks the shortest."""
    question = replace(question, shortest=True)
    whole = verdict_on(question, budget.part(_POSITION_SHARE * budget.seconds_left))
    moves = _Moves(question, whole)
    try:
        if not whole.interrupted:
            moves.search(budget)
    except KeyboardInterrupt:
        moves.interrupted = True
    return moves.result()


class _Moves:
    def __init__(self, question: Question, whole: Result) -> None:
        self.interrupted = whole.interrupted
        self._question, self._whole = replace(question, on_progress=None), whole
        self._results = {move: self._at_first(move) for move in question.position.legal_moves()}
        self._seconds_had = dict.fromkeys(self._results, 0.0)

    def search(self, budget: Budget) -> None:
        """Rounds over the moves that are not settled, those with no verdict first."""
        most = math.inf if self._question.cross_check else _GLANCE_SECONDS  # a glance is too short for CP-SAT
        while self._round(budget, most) and not self.interrupted:
            most = math.inf
        self.interrupted |= budget.stopped

    def result(self) -> Result:
        ranked = tuple(sorted(self._results.values(), key=_rank))
        whole = replace(self._whole, each_move=ranked, interrupted=self.interrupted)
        if not ranked or whole.verdict is Verdict.UNSOLVABLE:
            return whole
        best, alive = ranked[0], [each for each in ranked if each.verdict is not Verdict.UNSOLVABLE]
        return whole.joined_with(
            replace(
                best,
                reason=best.reason if alive else "every legal move loses",
                culprits=(),
                at_least=min(each.at_least for each in alive or ranked),
                positions=sum(each.positions for each in ranked),
            )
        )

    def _at_first(self, move: Move) -> MoveResult:
        """What is known of a move from the position's own result."""
        whole = self._whole
        known = MoveResult(move=move, verdict=Verdict.UNKNOWN, reason=_NOT_REACHED, at_least=whole.at_least)
        if themes := self._question.without.broken_by(self._question.position, move).themes:
            return replace(known, verdict=Verdict.UNSOLVABLE, reason=f"the move itself has the theme {themes[0]}")
        if whole.verdict is Verdict.UNSOLVABLE or (whole.solution and self._same(whole.solution[0], move)):
            return known.joined_with(replace(whole, positions=0))
        return known

    def _same(self, one: Move, other: Move) -> bool:
        """A map's move may name either cell of a card, and the cards in any order."""
        if isinstance(one, Remove) and isinstance(other, Remove):
            return set(self._question.position.removed_by(one)) == set(self._question.position.removed_by(other))
        return one == other

    def _round(self, budget: Budget, most_seconds: float) -> bool:
        """Give each open move an equal share of the time that is left. False if that was of no use to any."""
        unsettled = [each for each in self._results.values() if not each.settled]
        unsettled.sort(key=lambda each: each.verdict is not Verdict.UNKNOWN)
        searched = False
        for done, known in enumerate(unsettled):
            if budget.over or self.interrupted:
                break
            # With very many moves an equal share would decide none, so some get a glance and the rest nothing.
            seconds = min(most_seconds, max(_GLANCE_SECONDS, budget.seconds_left / (len(unsettled) - done)))
            if seconds > _RETRY_GAIN * self._seconds_had[known.move]:
                self._seconds_had[known.move], searched = seconds, True
                found = self._after(known.move, budget.part(seconds))
                self._results[known.move] = replace(known, reason=found.reason).joined_with(found)
                self.interrupted |= found.interrupted
        return searched

    def _after(self, move: Move, budget: Budget) -> Result:
        position = self._question.position
        if isinstance(position, RememberedPosition):
            position = replace(position, coming=sure_draws(position))
        try:
            after = position.play(move)
        except UnknownDrawError:
            return Result(verdict=Verdict.UNKNOWN, reason=_UNKNOWN_DRAW)
        found = verdict_on(replace(self._question, position=after), budget)
        return replace(found, solution=(move, *found.solution)) if found.verdict is Verdict.SOLVABLE else found


def _rank(result: Result) -> tuple[int, int, bool]:
    order = (Verdict.SOLVABLE, Verdict.UNKNOWN, Verdict.UNSOLVABLE)
    return order.index(result.verdict), result.cards or 0, not result.shortest
