import pytest

from puzzlegen.challenges.challenge import challenge_from_json
from puzzlegen.challenges.shipped import find
from solver.game.errors import BandidaError


def test_a_publishers_keys_and_deck_are_kept():
    document = find("tutorial-01").to_json() | {"sponsor": ["us"], "deck": {"cards": {"N-S": 2, "W-x": 9}}}
    assert challenge_from_json(document).to_json() == document


def test_claims_are_read_as_people_write_them():
    clean = find("tutorial-04")
    untidy = {"par": "3", "difficulty": " EASY", "rating": str(clean.rating), "themes": ["Loop", "hold the ladder"]}
    assert challenge_from_json(clean.to_json() | untidy) == clean


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"par": None}, 'not a challenge: it has no "par"'),
        ({"rest_unknown": "bandido", "table": [], "hands": [["N-S"]], "pile": []}, "shows its whole pile"),
        ({"par": 2.5}, "par must be a whole number"),
        ({"kind": "riddle"}, "kind must be one of deal, endgame"),
        ({"rating": "high"}, "rating must be a number"),
        ({"unique": "maybe"}, "unique must be true or false"),
        ({"solution": ["W-x"]}, "solution, move 1"),
        ({"themes": "loop"}, "themes must be a list"),
        ({"deck": "../deck.json"}, "deck must be one of"),
        ({"date": "2027-02-29"}, "no such date"),
        ({"unique": None, "uniqe": True}, 'did you mean "unique"'),
    ],
)
def test_a_broken_claim_is_named(changes, message):
    document = {key: value for key, value in (find("tutorial-01").to_json() | changes).items() if value is not None}
    with pytest.raises(BandidaError, match=message):
        challenge_from_json(document)
