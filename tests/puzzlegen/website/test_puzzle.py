from puzzlegen.website.puzzle import Puzzle
from solver.files.game_file import from_json


def test_a_game_with_a_house_rule_and_no_seed_keeps_the_key_that_browsers_hold():
    game = from_json({"hands": [["W-x"]], "pile": ["W-x"], "rules": {"play_out_hands": True}})
    assert Puzzle(game, "a").key == "b8ed15d142e78f1fc0f5"
