"""The search as release 1.0 ran it, for whatever decides what gets published. See search/editions.py."""

from solver.engines.budget import Budget
from solver.engines.replay import replayed_length
from solver.engines.result import EngineError, Result, Verdict
from solver.game.position import Position, Status
from solver.game.restrictions import Without
from solver.kernel import warm_up

_MEMORY = 774 << 20  # bytes. The sizes of the search's tables bear on how many positions it takes.


def solve_frozen(
    position: Position, budget: Budget, *, shortest: bool = False, without: Without = Without.NOTHING
) -> Result:
    """Under a budget of positions the result is the same on every machine and in every release.

    The whole pile must be known. A win is replayed. Ctrl-C is raised, so that it cannot pass for a spent budget.
    """
    placed = position.placed
    if position.status is Status.WON:
        return Result(verdict=Verdict.SOLVABLE, cards=placed, shortest=True, at_least=placed, engine="rules")
    if position.status is Status.LOST:
        return Result(verdict=Verdict.UNSOLVABLE, reason=position.ending, at_least=placed + 1, engine="rules")
    warm_up("solver.engines.search.beam.layers", "solver.engines.search.complete.depth_first")
    from solver.engines.search.engine import Search

    search = Search(position, shortest=shortest, memory=_MEMORY, without=without)
    search.run(budget)
    result = search.result()
    if result.verdict is Verdict.SOLVABLE and (cards := replayed_length(position, result.solution)) != result.cards:
        raise EngineError(f"the {result.engine} gave a win of {cards} cards as one of {result.cards}")
    return result
