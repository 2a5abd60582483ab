"""The engines, alone and combined. Each is imported where it is used, as numba and ortools are slow to import."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from solver.core.budget import Budget
from solver.core.restrictions import Without
from solver.core.result import EngineError, Result, Verdict
from solver.core.slow_imports import import_whole
from solver.core.supply import supply
from solver.game.position import Position

if TYPE_CHECKING:
    from solver.engines.search.engine import Search

_MEGABYTE = 1 << 20
_PROCESS_MEGABYTES = 250  # what Python, numba and the search's stacks take of the memory allowed
_ORTOOLS_MEGABYTES = 600  # with less than this allowed, `auto` leaves ortools out
_ORTOOLS_SECONDS = 2.5  # and with less time left, as importing it cannot be interrupted
_LONG_LIMIT = 60.0  # the shares of a longer time limit are taken from this one
_CARDS_A_CELL = 4  # with more cards than this for each open cell, some order of them nearly always closes the table
_FEW_TO_MODEL = 8  # CP-SAT seldom decides a game with more cards to go


def search_bytes(megabytes: int) -> int:
    """What the search may take for its tables, of the memory allowed to the whole process."""
    return max(megabytes - _PROCESS_MEGABYTES, megabytes // 8, 1) * _MEGABYTE


@dataclass(frozen=True)
class Question:
    """One position in play, and how to decide it. The methods are the engines; their wins are not replayed yet."""

    position: Position
    shortest: bool
    jobs: int
    memory: int
    without: Without

    def search(self, budget: Budget) -> Result:
        return self._searching(budget, lambda search: None)

    def cpsat(self, budget: Budget) -> Result:
        import_whole("solver.engines.cpsat")
        from solver.engines.cpsat import decide

        return decide(self.position, budget, shortest=self.shortest, workers=self.jobs)

    def auto(self, budget: Budget) -> Result:
        """The search decides nearly all. Where it finds no win at first, the others each get a share of the time."""
        if self.without or budget.positions_left < math.inf or self.memory < _ORTOOLS_MEGABYTES:
            return self.search(budget)
        return self._searching(budget, lambda search: self._others(search, budget))

    def cross_check(self, budget: Budget) -> Result:
        """Both engines, each unaware of the other. CP-SAT gets the time that the search leaves, and at least half."""
        first = self.search(budget.part(seconds=budget.seconds_left / 2))
        if first.interrupted:
            return first
        second = self.cpsat(budget)
        for one, other in ((first, second), (second, first)):
            if one.cards is not None and (other.verdict is Verdict.UNSOLVABLE or other.at_least > one.cards):
                claim = "there is none" if other.verdict is Verdict.UNSOLVABLE else f"none is under {other.at_least}"
                raise EngineError(
                    f"the engines disagree: {one.engine} wins in {one.cards}, {other.engine} says {claim}"
                )
        best = min(first, second, key=lambda result: (result.verdict is Verdict.UNKNOWN, result.cards or 0))
        other, at_least = second if best is first else first, max(first.at_least, second.at_least)
        return replace(
            best,
            at_least=at_least,
            shortest=at_least == best.cards,
            engine=f"{best.engine}; {other.engine} {'agrees' if other.verdict is best.verdict else 'is undecided'}",
            interrupted=second.interrupted,
        )

    def _searching(self, budget: Budget, first: Callable[["Search"], Result | None]) -> Result:
        from solver.engines.search.engine import Search

        memory = search_bytes(self.memory)
        search = Search(self.position, shortest=self.shortest, memory=memory, threads=self.jobs, without=self.without)
        try:
            if decided := first(search):
                return decided
            search.run(budget)
            interrupted = budget.stopped and not search.findings.decided
        except KeyboardInterrupt:
            interrupted = True
        return replace(search.result(), interrupted=interrupted)

    def _others(self, search: "Search", budget: Budget) -> Result | None:
        """Search, the order-free proof, more search, CP-SAT. None leaves the rest of the time to the search."""
        tenth = min(budget.seconds_left, _LONG_LIMIT) / 10

        def still_open(seconds: float) -> bool:
            search.run(budget.part(seconds))
            findings = search.findings
            return not (findings.best or findings.proven or budget.over) and budget.seconds_left > _ORTOOLS_SECONDS

        if not still_open(min(tenth, 0.5)):
            return None
        to_go = supply(self.position).placements
        if to_go <= _CARDS_A_CELL * len(self.position.table.open_cells):
            import_whole("solver.engines.order_free")
            from solver.engines.order_free import prove_lost

            if proof := prove_lost(self.position, budget.part(3 * tenth)):
                return replace(proof, positions=search.positions)
        if to_go > _FEW_TO_MODEL or not still_open(2 * tenth):
            return None
        modelled = self.cpsat(budget.part(2 * tenth))
        if modelled.interrupted and not budget.stopped:
            raise KeyboardInterrupt  # CP-SAT has caught it
        return None if modelled.verdict is Verdict.UNKNOWN else modelled
