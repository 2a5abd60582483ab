"""What is said of a game as people remember it must hold for the true order, and for any other."""

from solver.analysis.review import analyse
from solver.core.budget import Budget
from solver.game.file import from_json
from tests.lost_games import HOLE


def test_the_losing_move_is_proven_and_the_rest_estimated():
    document = analyse(from_json(HOLE), Budget(positions=2_000_000)).to_json()
    assert (document["losing_move"], document["pile_known"]) == (4, False)
    assert document["fair"]["at_start"]["playouts"]


def test_a_win_that_needs_unknown_cards_is_not_claimed():
    game = from_json(HOLE | {"pile": [], "moves": []})
    document = analyse(game, Budget(positions=1_000_000)).to_json()
    assert [entry["verdict"] for entry in document["positions"]] == ["unknown"]
    assert document["fair"]["now"]["estimate"] > 0.5
