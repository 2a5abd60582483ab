import json
from itertools import permutations, product

import pytest

from puzzlegen import load_challenge
from puzzlegen.challenges.challenge import challenge_from_json
from puzzlegen.challenges.shipped import PACKS
from solver import GameFileError, deal, load
from solver.files.deck_file import load_deck
from solver.files.game_file import from_json
from solver.files.keys import KEYS
from solver.game.house_rules import HOUSE_RULES
from tests.reference import CASES

GAME = {"hands": [["W-x"]], "pile": ["W-x"]}
CHALLENGE = PACKS[0].challenges[0].to_json()


def spellings(name):
    for words, separator, case in product(permutations(name.split("_")), ["", "-", " ", "_"], [str.upper, str.title]):
        yield separator.join(map(case, words))
        yield separator.join(map(case, words)) + "s" * (not name.endswith("s") and not words[-1].endswith("s"))


@pytest.mark.parametrize("name", [*KEYS, "face_down", *HOUSE_RULES])
def test_no_spelling_of_a_key_that_the_file_lacks_is_passed_over(name):
    for key in spellings(name):
        with pytest.raises(GameFileError, match=f'"{name}"'):
            from_json({each: value for each, value in GAME.items() if each != name} | {key: True})


@pytest.mark.parametrize(
    ("read", "name", "said"),
    [
        (load, "mode-as-variant", '"variant": did you mean "mode"'),
        (load, "moves-as-history", '"history": did you mean "moves"'),
        (load, "ladder-and-no-mode", 'the key "mode" is missing'),
        (load, "move-for-moves", '"move": did you mean "moves"'),
        (load, "deck-for-rest-unknown", 'did you mean "rest_unknown"'),
        (load, "house-rule-with-dashes", '"play_out_hands" belongs inside "rules"'),
        (load_challenge, "decks-for-deck", '"decks": did you mean "deck"'),
        (load_deck, "deck-in-sections", '"objects": its cards belong in "cards"'),
    ],
)
def test_a_file_that_would_be_misread_is_refused(read, name, said):
    with pytest.raises(GameFileError, match=said):
        read(CASES / "faults" / f"{name}.json")


@pytest.mark.parametrize(
    ("document", "said"),
    [
        (GAME | {"play_out_hnds": True}, 'belongs inside "rules"'),
        (GAME | {"options": ["Objects at once"]}, '"rules"'),
        (GAME | {"options": {"play_out_hands": True}}, '"rules"'),
        (GAME | {"rules": {"Play-Out-Hands": True}}, 'did you mean "play_out_hands"'),
        (GAME | {"moves": [], "turns": ["pass"]}, '"moves"'),
        (GAME | {"cardLimit": 3}, '"max_cards"'),
        (GAME | {"exits": 6}, '"start"'),
        (GAME | {"starting_exits": 6}, '"start"'),
        (GAME | {"startCard": "NSW-NES"}, '"start"'),
        (GAME | {"settings": {"mode": "lovers"}}, '"mode"'),
        (GAME | {"setup": {"max_cards": 4}}, '"max_cards"'),
        (GAME | {"turns": [{"player": 1, "move": "W-x 2,0 E"}]}, '"moves"'),
        (GAME | {"turns": [["W-x 2,0 E"], ["pass"]]}, '"moves"'),
        (GAME | {"history": ["W-x 2,0 E", "W-x 0,1"]}, '"moves"'),
        (GAME | {"pile": [], "draw_pile": ["W-x"]}, '"pile"'),
        (GAME | {"board": ["W-x 2,0 E"]}, '"table"'),
        ({"players": [["W-x"]], "pile": []}, '"hands"'),
        ({"table": ["W-x 2,0 E"], "left": ["W-x"]}, '"pile"'),
        ({"table": ["W-x 2,0 E"], "Box": "bandido"}, '"box"'),
        (GAME | {"face_down": "no"}, "face_down must be true or false"),
        ({"game": GAME, "face_down": True}, 'belongs inside "game"'),
        ({"game": GAME, "moves": ["pass"]}, 'belongs inside "game"'),
    ],
)
def test_other_keys_that_were_meant_for_us(document, said):
    with pytest.raises(GameFileError, match=said):
        from_json(document)


@pytest.mark.parametrize(
    ("document", "own"),
    [
        (
            GAME,
            {"title": "Escape", "Date": 1, "seed": 2, "stars": 5, "max_players": 2, "model": "x", "tags": ["escape"]},
        ),
        (GAME, {"code": 1, "file": "a", "roles": ["a"], "status": "new", "discarded": ["W-x"], "name": "Bandida"}),
        (GAME | {"mode": "catch", "moves": ["W-x 2,0 E"]}, {"variant": "lovers", "best": ["W-x 0,1 S"], "move": 1}),
        (GAME, {"event": {"start": "10:00", "mode": "online"}, "start_week": 6, "tests": ["pass", "fail", "fail"]}),
        (deal(1).to_json(), {"deck": "bandida"}),
    ],
)
def test_a_publishers_own_keys_are_kept(document, own):
    assert json.loads(json.dumps(from_json(document | own).to_json())).items() >= own.items()


def test_face_down_may_stand_in_quotes():
    assert [from_json(GAME | {"face_down": each}).extra["face_down"] for each in ("false", "True")] == [False, True]


def test_a_deck_may_have_null_for_its_description():
    assert load_deck({"about": None, "cards": ["W-x"]}).about == ""


def test_a_made_up_deck_with_ladders_of_many_shapes_needs_no_mode():
    assert load(CASES / "faults" / "many-names.json").mode == "catch"


def test_a_challenge_keeps_them_too():
    own = {"data": "x", "speed": 3, "resolution": "high", "answer": ["pass"]}
    assert challenge_from_json(CHALLENGE | own).to_json() == CHALLENGE | own
