import json
from itertools import permutations, product

import pytest

from puzzlegen.challenges.shipped import PACKS
from solver import GameFileError, load
from solver.files.game_file import as_game, from_json
from solver.files.keys import CHALLENGE_KEYS, KEYS
from solver.game.house_rules import HOUSE_RULES
from tests.reference import CASES, rows

GAME = {"hands": [["W-x"]], "pile": ["W-x"]}
CHALLENGE = PACKS[0].challenges[0].to_json()


def spellings(name):
    for words, separator, case in product(permutations(name.split("_")), ["", "-", " ", ".", "_", "\u2013"], "ult"):
        *first, last = words
        other_number = last[:-1] if last.endswith("s") else last.replace("ty", "tie") + "s"
        for ending in (last, other_number):
            yield separator.join(
                {"u": str.upper, "l": str.lower, "t": str.title}[case](each) for each in [*first, ending]
            )


@pytest.mark.parametrize("name", [*KEYS, *HOUSE_RULES, *CHALLENGE_KEYS])
def test_no_spelling_of_our_keys_is_passed_over_in_silence(name):
    for key in set(spellings(name)) - {*KEYS, *CHALLENGE_KEYS}:
        try:
            (said,) = from_json((CHALLENGE if name in CHALLENGE_KEYS else GAME) | {key: True}).warnings
        except GameFileError as error:
            said = str(error)
        assert f'"{name}"' in said, key


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("deck-for-rest-unknown", '"rest_unknown" was meant'),
        ("house-rule-with-dashes", '"rules": {"play_out_hands": true} was probably meant'),
        ("decks-for-deck", '"deck" was probably meant'),
    ],
)
def test_a_file_that_opened_still_opens_as_it_did_but_warns(name, meant, caplog):
    path = CASES / "faults" / f"{name}.json"
    game = load(path)
    (warning,) = game.warnings
    assert warning.endswith(meant)
    assert caplog.messages == [f"{path}: {warning}"]
    assert game.after(0).warnings == as_game(game.to_json()).warnings == game.warnings
    assert json.loads(path.read_text()).keys() <= game.to_json().keys()


@pytest.mark.parametrize(
    ("document", "said"),
    [
        (GAME | {"exchange_whole_hand": True}, '"rules": {"exchange_whole_hand": true}'),
        (GAME | {"play_out_hnds": False}, 'belongs inside "rules"'),
        (GAME | {"mode": "catch", "moves": [], "move": ["pass"]}, 'only "moves" is read'),
        (GAME | {"cardLimit": 3}, '"max_cards" was probably meant'),
        (GAME | {"Decks": "x", "rest_unknown": "bandido"}, 'the deck is the one in "rest_unknown"'),
        ({"game": GAME, "moves": ["pass"]}, 'belongs inside "game"'),
    ],
)
def test_other_keys_that_were_meant_for_us(document, said):
    (warning,) = from_json(document).warnings
    assert said in warning


def test_a_publishers_own_keys_raise_no_warning():
    own = {"title": "a", "Date": 1, "seed": 2, "stars": 3, "max_players": 2, "status": "new", "box": {}, "deck": None}
    documents = [GAME | own, CHALLENGE | {"deck": "bandido", "data": 1, "author": "x"}, *rows("traces")[:3]]
    assert [from_json(document).warnings for document in documents] == [()] * 5


def test_the_nearest_key_is_suggested():
    with pytest.raises(GameFileError, match='"move": did you mean "moves"'):
        load(CASES / "faults" / "move-for-moves.json")
    with pytest.raises(GameFileError, match='did you mean "play_out_hands"'):
        from_json(GAME | {"rules": {"Play-Out-Hands": True}})
