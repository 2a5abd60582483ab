"""Finding the rescue of a game's last table."""

from collections.abc import Callable
from dataclasses import replace

from solver.engines.budget import Budget
from solver.files.game_file import GameLike, as_game
from solver.game.grid import Cell
from solver.game.record import Game
from solver.kernel import warm_up
from solver.reasons.obstacles import gaps
from solver.review.ending import is_gone
from solver.review.final_table import box_of
from solver.review.rescue.result import RescueResult


def find_rescue(
    game: GameLike,
    *,
    time_limit: float | None = 10.0,
    jobs: int = 1,
    budget: Budget | None = None,
    on_progress: Callable[[RescueResult], None] | None = None,
) -> RescueResult:
    """The fewest cards to take back from a game's last table, so that every tunnel can be closed.

    What stays is joined to the start card. The cards laid are among those taken back, in the hands and in the pile;
    turns and effects are ignored. Afterwards no tunnel is open and the mode's goal cards lie on the table.
    The search ends sooner than its limit when it has proven the fewest. After Ctrl-C it gives the best so far.
    """
    game = as_game(game)
    position = game.position
    nothing = RescueResult(rescue=None, holes=_holes(game))
    if any(is_gone(position, kind) for kind in position.mode.goals):
        return replace(nothing, impossible=True)
    warm_up("solver.review.rescue.search")
    from solver.review.rescue.search import RescueSearch

    budget = (budget or Budget(time_limit)).part()

    def so_far() -> RescueResult:
        best, proven = search.best, not search.gap
        return replace(
            nothing,
            rescue=best and replace(best, fewest=proven),
            impossible=proven and not best,
            at_least=search.at_least,
            seconds=budget.seconds_spent,
        )

    search = RescueSearch(position, lambda: on_progress(so_far()) if on_progress else None)
    try:
        search.run(budget, max(1, jobs))
    except KeyboardInterrupt:
        return replace(so_far(), interrupted=True)
    return replace(so_far(), interrupted=budget.stopped and bool(search.gap))


def _holes(game: Game) -> tuple[Cell, ...]:
    table = game.position.table
    cards = {*box_of(game).cards, *game.position.cards_left, *(place.card.in_hand for place in table.cards[1:])}
    return tuple(sorted(gap.cell for gap in gaps(table, cards) if not gap.fits))
