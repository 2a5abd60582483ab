"""The verdict and the shortest win after every legal move, within one budget."""

import math
from collections import defaultdict
from dataclasses import replace

from solver.engines.budget import Budget
from solver.engines.portfolio import Question
from solver.engines.result import MoveResult, Result, Verdict
from solver.engines.verdict import verdict_on
from solver.game.moves import Move, Remove
from solver.game.position import Position

_POSITION_SHARE = 0.2  # of the time, for the position itself: its bound holds for every move
_VERDICT_SHARE = 0.7  # of the rest, at most, before shorter wins are sought
_GLANCE_SECONDS = 0.05  # each move gets this much first, so that the hard ones share what the easy ones leave
_RETRY_GAIN = 1.5  # a search starts afresh, so it is repeated only with so many times the time that it had

_NOT_REACHED = "the time ended before this move was looked at"
_UNKNOWN_DRAW = "what follows it depends on an order of the cards that is not known"


def verdict_on_each_move(question: Question, budget: Budget) -> Result:
    """The position's result, with `each_move`. The question must be for the shortest win, or lengths do not compare."""
    whole = verdict_on(question, budget.share(_POSITION_SHARE))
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
        self._question, self._whole = replace(question, on_progress=None, samples=False), whole
        self._winning = _as_listed(question.position, whole.solution[0]) if whole.solution else None
        self._results = {move: self._at_first(move) for move in question.position.legal_moves()}

    def search(self, budget: Budget) -> None:
        """A verdict for every move is worth more than a shorter win for some, so the verdicts come first."""
        self._rounds(replace(self._question, shortest=False), budget.share(_VERDICT_SHARE))
        self._rounds(self._question, budget)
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
        if whole.verdict is Verdict.UNSOLVABLE or move == self._winning:
            return known.joined_with(replace(whole, positions=0))
        return known

    def _rounds(self, question: Question, budget: Budget) -> None:
        """Give each open move a glance, and then equal shares of the time that is left, while that is of use."""
        seconds_had: dict[Move, float] = defaultdict(float)
        most = math.inf if question.cross_check else _GLANCE_SECONDS  # a glance is too short for CP-SAT
        searched = True
        while searched:
            searched = False
            moves = self._open_moves(question.shortest)
            for done, move in enumerate(moves):
                if budget.over or self.interrupted:
                    return
                # With very many moves an equal share would decide none, so some get a glance and the rest nothing.
                seconds = min(most, max(_GLANCE_SECONDS, budget.seconds_left / (len(moves) - done)))
                if seconds > _RETRY_GAIN * seconds_had[move]:
                    seconds_had[move], searched = seconds, True
                    found = _after(question, move, budget.part(seconds))
                    self._results[move] = replace(self._results[move], reason=found.reason).joined_with(found)
                    self.interrupted |= found.interrupted
            most = math.inf

    def _open_moves(self, shortest: bool) -> list[Move]:
        unknown = [each.move for each in self._results.values() if each.verdict is Verdict.UNKNOWN]
        unproven = [each.move for each in self._results.values() if each.cards and not each.shortest]
        return unknown + unproven if shortest else unknown


def _after(question: Question, move: Move, budget: Budget) -> Result:
    if (after := question.position.surely(move)) is None:
        return Result(verdict=Verdict.UNKNOWN, reason=_UNKNOWN_DRAW)
    found = verdict_on(replace(question, position=after), budget)
    return replace(found, solution=(move, *found.solution)) if found.verdict is Verdict.SOLVABLE else found


def _as_listed(position: Position, move: Move) -> Move:
    """The move as `legal_moves` spells it. A map's move may name either cell of a card, and the cards in any order."""
    if not isinstance(move, Remove):
        return move
    return Remove(tuple(place.cell for place in position.table.cards if place in position.removed_by(move)))


def _rank(result: Result) -> tuple[int, int, bool]:
    order = (Verdict.SOLVABLE, Verdict.UNKNOWN, Verdict.UNSOLVABLE)
    return order.index(result.verdict), result.cards or 0, not result.shortest
