import pickle
from collections import Counter

import pytest

from solver.files.game_file import from_json
from solver.game.errors import GameFileError, IllegalMoveError
from solver.game.position import Status
from solver.game.unseen import UnknownDrawError
from tests.reference import rows
from tests.remembering import remembered

DEAL = {"rest_unknown": "bandido", "hands": [["W-x", "N-x", "S-x"]], "pile": ["W-E"], "moves": ["W-x 2,0 E"]}


def test_the_unknown_rest_shows_as_question_marks():
    game = from_json(DEAL)
    assert not game.pile_known
    assert list(map(str, game.position.pile)) == ["?"] * 65
    assert list(map(str, game.opening.pile)) == ["W-E"] + ["?"] * 65


@pytest.mark.parametrize("deck", ["bandido", {"W-x": 2, "N-x": 1, "S-x": 1, "W-E": 3}])
def test_it_round_trips(deck):
    game = from_json(DEAL | {"rest_unknown": deck})
    assert game.to_json()["rest_unknown"] == deck
    assert game.to_json()["pile"] == ["W-E"]
    assert from_json(game.to_json()) == game
    assert str(pickle.loads(pickle.dumps(game)).position.pile[0]) == "?"


def test_a_draw_past_the_known_cards_is_refused():
    with pytest.raises(UnknownDrawError, match=r'move 1, "W-x 2,0 E": player 1 then draws a card that "pile" does not'):
        from_json(DEAL | {"pile": []})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pile": ["W-x"] * 3}, "holds 4 of W-x, .* has 3"),
        ({"pile": ["W-x:ladder"], "mode": "catch"}, "holds 1 of W-x:ladder, .* has none"),
        ({"rest_unknown": "decks.json"}, "rest_unknown must be one of bandida, "),
        ({"rest_unknown": True}, "rest_unknown must be the name"),
        ({"rest_unknown": {}}, "rest_unknown: a deck file is JSON"),
    ],
)
def test_a_bad_deck_is_refused(change, message):
    with pytest.raises(GameFileError, match=message):
        from_json(DEAL | change)


def test_an_exchanged_card_cannot_come_before_the_unseen_ones():
    game = {"rest_unknown": {"x-x": 1, "W-x": 3}, "hands": [["x-x"]], "pile": ["x-x"], "moves": ["exchange x-x"]}
    with pytest.raises(IllegalMoveError, match=r"move 1.* draws x-x.* none can be on top"):
        from_json(game)


def test_remembered_games_follow_the_real_ones():
    """Through exchanges, alarm5 and its reshuffle, all that a remembered position claims is true of the real one."""
    reshuffled = 0
    for row in rows("traces")[::4] + rows("lost-games")[::3]:
        real = from_json(row)
        if not (document := remembered(real)):
            continue
        for truth, memory in zip(real.positions(), from_json(document).positions(), strict=True):
            assert (memory.hands, memory.table, len(memory.pile)) == (truth.hands, truth.table, len(truth.pile))
            assert all(str(seen) in ("?", str(card)) for seen, card in zip(memory.pile, truth.pile, strict=True))
            assert Counter(truth.cards_left) <= Counter(memory.cards_left)
            assert memory.status in (truth.status, Status.PLAYING)
            reshuffled += len(memory.unseen) > memory.shuffled and bool(real.mode.goals)
    assert reshuffled
