"""Files that name `bandida` and were saved while that was the assumed deck."""

import pytest

from puzzlegen.challenges.challenge import challenge_from_json
from solver import GameFileError, deal, load
from solver.files.deck_file import check_against_box, load_deck
from solver.files.game_file import from_json
from tests.reference import CASES

CLAIMS = {"id": "a", "kind": "deal", "par": 9, "difficulty": "easy", "rating": 300, "seed": 1}


@pytest.mark.parametrize(
    ("card", "deck"), [("N-S:dynamite", "bandida-assumed"), ("NW-ES:dynamite", "bandida"), ("W-x", "bandida")]
)
def test_a_remembered_game_opens_with_the_deck_that_its_cards_fit(card, deck):
    game = from_json({"hands": [[card]], "pile": [], "rest_unknown": "bandida"})
    assert game.to_json()["rest_unknown"] == load_deck(game).name == deck
    assert from_json(game.to_json()) == game


def test_cards_of_both_decks_fit_neither():
    with pytest.raises(GameFileError, match='1 of N-S:dynamite, but the deck "bandida" has none'):
        from_json({"hands": [["N-S:dynamite", "NW-ES:dynamite"]], "pile": [], "rest_unknown": "bandida"})


@pytest.mark.parametrize("named", [{"deck": "bandida"}, {}])
def test_a_dealt_challenge_keeps_the_deck_that_its_seed_was_dealt_from(named):
    old = deal(1, deck="bandida-assumed")
    challenge = challenge_from_json(old.to_json() | CLAIMS | named)
    assert deal(challenge.seed, deck=challenge.deck) == old != deal(1)


def test_a_table_alone_has_the_rest_of_its_box_left():
    game = load(CASES / "faults" / "table-alone.json")
    assert not game.pile_known
    assert len(game.position.cards_left) == 70 - len(game.table)
    small = from_json({"table": ["W-x 2,0 E"], "box": {"W-x": 2, "N-N": 1}})
    assert sorted(map(str, small.position.cards_left)) == ["N-N", "W-x"]


def test_a_typed_game_is_checked_against_the_box():
    check_against_box(deal(1, mode="lovers"), "bandida")
    with pytest.raises(GameFileError, match='the game holds 4 of W-x, but the deck "bandida" has 3'):
        check_against_box(from_json({"hands": [["W-x"] * 3], "pile": ["x-E"]}), "bandida")
