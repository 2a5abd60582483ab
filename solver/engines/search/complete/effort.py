"""What the work on guesses counts for, so that the search pauses on time and gets no more than its share."""

from solver.engines.search.complete.workspace import Workspace
from solver.engines.search.pruning.bounds import Bounds
from solver.engines.search.pruning.first_guesses import SMALL_TABLE
from solver.engines.search.pruning.map_bound import MAX_LEFT
from solver.engines.search.pruning.switches import MANY_GUESSES
from solver.kernel.interface import REMOVE, VERB, MoveCode, inlined


@inlined
def charge_for_guesses(work: Workspace, effort: int) -> None:
    """In positions. The frozen edition pauses for this work, but does not count it against a budget."""
    work.effort += effort
    work.positions += effort if work.rules & MANY_GUESSES else 0


@inlined
def guessing_effort(work: Workspace, before: Bounds, move: MoveCode) -> int:
    """The frozen edition's estimate of `first_guesses`, in positions. The latest edition counts instead."""
    if work.rules & MANY_GUESSES or not before.maps or (before.guessing and move & VERB != REMOVE):
        return 0
    size = work.table.size
    return int(min(size, SMALL_TABLE) ** 3 >> 3 if before.left <= MAX_LEFT + 1 else size >> 3)
