"""Finding the rescue of a game's last table."""

from collections.abc import Callable
from dataclasses import replace

from solver.engines.budget import Budget
from solver.files.deck_file import deck_of
from solver.files.game_file import GameLike, as_game
from solver.game.decks import DEFAULT_DECK, built_in_decks
from solver.game.grid import Cell
from solver.game.position import Position
from solver.game.record import Game
from solver.kernel import warm_up
from solver.review.rescue.result import RescueResult


def is_final_table(game: Game) -> bool:
    """Whether a game is a table alone, with no moves and no win: the kind of file whose analysis has a rescue."""
    table = game.position.table
    won = not table.open_cells and all(map(table.holds, game.mode.goals))
    return bool(game.table) and not game.moves and not won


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

    Args:
        game: A game, or a game file's document as a dict. Its moves, if it has any, are played first.
        time_limit: Seconds, or None for no limit. The search ends sooner when it has proven the fewest.
        jobs: The number of threads.
        budget: Replaces `time_limit`, and lets another thread stop the search.
        on_progress: Is given the result so far whenever that improves, maybe from another thread.

    Returns:
        The best rescue found, which the reference rules have checked, and the holes that no card of the deck fits.
        After Ctrl-C it is the best so far, with `interrupted` set.

    Raises:
        BandidaError: The dict is not a game.
    """
    game = as_game(game)
    position = game.position
    nothing = RescueResult(rescue=None, holes=_holes(game))
    if _lacks_a_goal_card(position):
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


def _lacks_a_goal_card(position: Position) -> bool:
    left = {card.kind for card in position.cards_left}
    return any(kind not in left and not position.table.holds(kind) for kind in position.mode.goals)


def _holes(game: Game) -> tuple[Cell, ...]:
    """A file may leave out cards that were set aside, so unless it names its deck, the usual deck's cards count too."""
    table = game.position.table
    named = game.rest_unknown or "box" in game.extra
    deck = (deck_of(game, "box") if named else built_in_decks()[DEFAULT_DECK]).cards
    cards = {*deck, *game.position.cards_left, *(place.card.in_hand for place in table.cards[1:])}
    fitted = {cell for card in cards for place in table.placements(card) for cell in place.cells}
    return tuple(sorted(table.open_cells.keys() - fitted))
