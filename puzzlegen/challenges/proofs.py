"""The one question behind every claim: can this be won, and can it be won without a theme?"""

from puzzlegen.challenges.challenge import Theme
from solver.core.budget import Budget
from solver.core.restrictions import Without
from solver.core.result import Result
from solver.engines.solve import solve
from solver.game.position import Position

FORBIDDING = {
    Theme.LOOP: Without.LOOP,
    Theme.EXCHANGE: Without.EXCHANGE,
    Theme.MAP: Without.MAP,
    Theme.DYNAMITE: Without.DYNAMITE,
    Theme.HOLD_THE_LADDER: Without.HOLD_LADDER,
    Theme.BACKPACK: Without.BACKPACK,
    Theme.SHOVEL: Without.SHOVEL,
    Theme.ALARM: Without.ALARM,
}


def search(position: Position, budget: Budget, *, shortest: bool = False, without: Theme | None = None) -> Result:
    """The search on one core, where a budget of positions gives the same answer on every machine."""
    forbidden = FORBIDDING[without] if without else Without.NOTHING
    result = solve(position, shortest=shortest, engine="search", jobs=1, budget=budget, without=forbidden)
    if result.interrupted and not budget.stopped:
        raise KeyboardInterrupt  # or Ctrl-C would pass for a search that ran out
    return result
