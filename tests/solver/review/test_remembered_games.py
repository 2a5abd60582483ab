"""The review of a game whose pile is known only as far as it was drawn."""

from solver.engines.budget import Budget
from solver.files.game_file import from_json
from solver.review.analyse import analyse
from tests.lost_games import HOLE


def test_the_losing_move_is_proven_and_the_rest_estimated():
    document = analyse(from_json(HOLE), budget=Budget(positions=4_000_000)).to_json()
    assert (document["losing_move"], document["pile_known"]) == (4, False)
    assert document["fair"]["at_start"]["playouts"]


def test_a_win_that_needs_unknown_cards_is_not_claimed():
    document = analyse(HOLE | {"pile": [], "moves": []}, budget=Budget(positions=1_000_000)).to_json()
    assert [entry["verdict"] for entry in document["positions"]] == ["unknown"]
    assert document["fair"]["now"]["estimate"] > 0.5
