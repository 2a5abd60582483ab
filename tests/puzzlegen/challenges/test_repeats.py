from dataclasses import replace

from puzzlegen.challenges.repeats import fingerprint
from solver.files.game_file import from_json


def endgame(*table, start=6):
    return fingerprint(from_json({"hands": [["W-x"]], "pile": ["N-S"], "start": start, "table": list(table)}))


def test_a_table_is_the_same_turned_mirrored_and_in_any_order():
    original = endgame("NW-x 2,0 E", "W-x 0,-1 N")
    assert endgame("W-x 0,-1 N", "NW-x 2,0 E") == original
    assert endgame("NW-x -1,0 W", "W-x 1,1 S") == original  # turned half round
    assert endgame("SW-x 2,0 E", "W-x 0,1 S") == original  # north for south
    assert endgame("SW-x -1,0 W", "W-x 1,-1 N") == original  # east for west


def test_other_tables_differ():
    tables = [("NW-x 2,0 E", "W-x 0,-1 N"), ("SW-x 2,0 E", "W-x 0,-1 N"), ("NW-x 2,0 E", "W-x 1,-1 N"), ("NW-x 2,0 E",)]
    assert len({endgame(*table) for table in tables}) == len(tables)


def test_a_deal_is_the_same_mirrored_but_not_with_another_pile():
    game = from_json({"hands": [["N-x", "NW-S"]], "pile": ["N-E", "W-E:map"]})
    assert fingerprint(from_json({"hands": [["SW-N", "S-x"]], "pile": ["S-E", "W-E:map"]})) == fingerprint(game)
    assert fingerprint(replace(game, pile=game.pile[::-1])) != fingerprint(game)
