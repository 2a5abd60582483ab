"""The page of `bandida solve --html`."""

from puzzlegen.report.page import win_page
from solver import BandidaError, Result
from solver.words.verdicts import headline, sampled_shuffles


def html(result: Result) -> str:
    """The page that `bandida solve --html` writes. It steps through the win, or through the moves up to the shuffle.

    Args:
        result: What `solver.solve` gave for a game.

    Returns:
        One HTML document that needs nothing else.

    Raises:
        BandidaError: The result is of a bare position, not of a game.
    """
    if result.game is None:
        raise BandidaError("this result did not come from solving a game, so there is nothing to show")
    if result.shuffle:
        return win_page(result.game, result.shuffle.opening, headline(result), sampled_shuffles(result.shuffle))
    return win_page(result.game, result.solution, headline(result), "")
