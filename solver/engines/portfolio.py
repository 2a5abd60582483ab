"""The engines, alone and combined. Each is imported where it is used, as numba and ortools are slow to import."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from solver.engines.budget import Budget
from solver.engines.result import Result, Verdict
from solver.game.moves import Move
from solver.game.position import Position
from solver.game.restrictions import Without
from solver.jit.slow_imports import import_whole
from solver.kernel import warm_up
from solver.reasons.supply import supply

if TYPE_CHECKING:
    from solver.engines.search.engine import Search

_MEGABYTE = 1 << 20
_PROCESS_MEGABYTES = 250  # what Python, numba and the search's stacks take of the memory allowed
_LEAST_SEARCH_SHARE = 8  # but the search's tables get at least one part in so many

# How `auto` shares out the time. The shares are of the time limit, or of _LONG_LIMIT seconds if that is less.
_LONG_LIMIT = 60.0
_FIRST_SEARCH_SHARE, _FIRST_SEARCH_SECONDS = 0.1, 0.5  # whichever is less
_ORDER_FREE_SHARE = 0.3
_SECOND_SEARCH_SHARE = 0.2
_CPSAT_SHARE = 0.2
_ORTOOLS_MEGABYTES = 600  # with less than this allowed, `auto` leaves ortools out
_ORTOOLS_SECONDS = 2.5  # and with less time left, as importing it cannot be interrupted
_CARDS_A_CELL = 4  # with more cards than this for each open cell, some order of them nearly always closes the table
_FEW_TO_MODEL = 8  # CP-SAT seldom decides a game with more cards to go


@dataclass(frozen=True, kw_only=True)
class Question:
    """What is asked of a position, and with what means. The fields are the keywords of `solve`."""

    position: Position
    shortest: bool
    without: Without
    engine: str
    cross_check: bool
    jobs: int
    memory: int
    on_progress: Callable[[Result], None] | None
    samples: bool = True  # of the shuffles, where the verdict hangs on one


def search_bytes(megabytes: int) -> int:
    """What the search may take for its tables, of the memory allowed to the whole process."""
    return max(megabytes - _PROCESS_MEGABYTES, megabytes // _LEAST_SEARCH_SHARE, 1) * _MEGABYTE


def load_search(whole: bool = False, beside: Sequence[str] = ()) -> None:
    """A first win seldom needs the complete search. If it is sure to be needed, the two compile side by side.

    So do the entries of the modules named `beside`, for a caller that needs those too.
    """
    import_whole("solver.engines.search.engine")
    from solver.engines.search import engine

    if whole or beside:
        warm_up(*engine.ENTRY_MODULES, *beside)
    else:
        engine.load()


def load_engines(question: Question) -> None:
    """Load what the question surely needs, so that its time limit does not pay for that."""
    if question.engine != "cpsat" or question.cross_check:
        load_search(whole=question.shortest)
    if question.engine == "cpsat" or question.cross_check:
        import_whole("solver.engines.cpsat")


def run_engines(question: Question, budget: Budget) -> Result:
    """For a position in play whose pile is known. Wins are not replayed yet, here or in the reports of progress."""
    return (_cross_check if question.cross_check else _ENGINES[question.engine])(question, budget)


def line_to_the_shuffle(question: Question, budget: Budget) -> tuple[Move, ...]:
    """Moves up to the one after which the pile is shuffled with no seed, or none if the search meets no such line."""
    search = _new_search(question)
    search.run(budget.share(0.5))
    return search.opening() or ()


def _new_search(question: Question) -> "Search":
    from solver.engines.search.engine import Search

    return Search(
        question.position,
        shortest=question.shortest,
        memory=search_bytes(question.memory),
        threads=question.jobs,
        without=question.without,
        on_progress=question.on_progress,
    )


def _search(question: Question, budget: Budget, first: Callable[["Search"], Result | None] | None = None) -> Result:
    """`first` may use the search and other engines. If it gives no result, the search gets the rest of the budget."""
    search = _new_search(question)
    try:
        if first and (decided := first(search)):
            return decided
        search.run(budget)
        interrupted = budget.stopped and not search.incumbent.decided
    except KeyboardInterrupt:
        interrupted = True
    return replace(search.result(), interrupted=interrupted)


def _cpsat(question: Question, budget: Budget) -> Result:
    import_whole("solver.engines.cpsat")
    from solver.engines.cpsat import decide

    return decide(
        question.position,
        budget,
        shortest=question.shortest,
        without=question.without,
        on_progress=question.on_progress,
    )


def _auto(question: Question, budget: Budget) -> Result:
    """The search decides nearly all. Where it finds no win at first, the others each get a share of the time."""
    if budget.positions_left < math.inf or question.memory < _ORTOOLS_MEGABYTES:
        return _search(question, budget)
    return _search(question, budget, lambda search: _others(question, search, budget))


def _others(question: Question, search: "Search", budget: Budget) -> Result | None:
    """Search, the order-free proof, more search, CP-SAT."""
    whole, position = min(budget.seconds_left, _LONG_LIMIT), question.position

    def still_open(seconds: float) -> bool:
        search.run(budget.part(seconds))
        known = search.incumbent
        return not (known.best or known.proven or budget.over) and budget.seconds_left > _ORTOOLS_SECONDS

    if not still_open(min(_FIRST_SEARCH_SHARE * whole, _FIRST_SEARCH_SECONDS)):
        return None
    left = supply(position, without=question.without)
    if left.placements <= _CARDS_A_CELL * len(position.table.open_cells):
        import_whole("solver.engines.order_free")
        from solver.engines.order_free import OrderFreeProof

        if proof := OrderFreeProof(position, cards=left).go_on(budget.part(_ORDER_FREE_SHARE * whole)):
            return replace(proof, positions=search.positions)
    if left.placements > _FEW_TO_MODEL or not still_open(_SECOND_SEARCH_SHARE * whole):
        return None
    modelled = _cpsat(question, budget.part(_CPSAT_SHARE * whole))
    if modelled.interrupted and not budget.stopped:
        raise KeyboardInterrupt  # CP-SAT has caught it
    return None if modelled.verdict is Verdict.UNKNOWN else modelled


def _cross_check(question: Question, budget: Budget) -> Result:
    """Both engines, each unaware of the other. CP-SAT gets the time that the search leaves, and at least half."""
    first = _search(question, budget.part(seconds=budget.seconds_left / 2))
    if first.interrupted:
        return first
    second = _cpsat(question, budget)
    both = first.joined_with(second)
    other = second if both.engine == first.engine else first
    opinion = "agrees" if other.verdict is both.verdict else "is undecided"
    return replace(both, engine=f"{both.engine}; {other.engine} {opinion}")


_ENGINES: dict[str, Callable[[Question, Budget], Result]] = {"auto": _auto, "search": _search, "cpsat": _cpsat}
ENGINES = tuple(_ENGINES)
