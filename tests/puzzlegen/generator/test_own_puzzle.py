import json
from pathlib import Path

import pytest

from puzzlegen import challenge, daily, verify
from puzzlegen.generator import own_puzzle

OWN_FILE = Path(__file__).parents[2] / "cases" / "faults" / "own-puzzle.json"
OWN = json.loads(OWN_FILE.read_bytes())


def test_the_claims_of_a_game_are_worked_out(bandida, saved):
    made = bandida("challenge", OWN_FILE).document
    assert [made[key] for key in ("par", "themes", "unique", "date")] == [2, ["loop"], True, OWN["date"]]
    assert [bandida(command, saved(made)).status for command in ("verify", "explain")] == [0, 0]
    relabelled = bandida("challenge", saved(made), "--date", "2027-05-01", "--title", "May").document
    assert relabelled == made | {"date": "2027-05-01", "title": "May"}


def test_a_changed_puzzle_gets_another_id_and_keeps_the_publishers_keys():
    first = challenge(OWN | {"id": "mine", "author": "me"}).to_json()
    second = challenge(first | {"pile": first["pile"][::-1]}).to_json()
    assert first["id"] != second["id"]
    assert (second["id"][:5], len(second["id"]), second["author"]) == ("mine-", len(first["id"]), "me")


def test_several_answers_and_a_lower_limit_are_said(caplog):
    made = challenge({"hands": [["N-N", "W-x", "S-x"]], "pile": ["N-S"] * 3, "table": ["N-N 0,1 E"], "max_cards": 5})
    assert (made.unique, made.game.max_cards, verify(made).ok) == (False, 2, True)
    assert "several answers" in caplog.text
    assert "now the limit" in caplog.text


def test_a_game_that_the_reasoner_cannot_finish_is_still_a_challenge(monkeypatch, caplog):
    monkeypatch.setattr(own_puzzle, "grade", lambda position: None)
    assert verify(challenge(OWN)).ok
    assert "reasoner cannot finish" in caplog.text


def test_a_typed_deal_needs_no_seed_and_a_false_one_is_dropped():
    typed = {"hands": [["N-N", "N-N:shovel", "W-x"]], "pile": ["N-S", "S-E", "W-E", "S-N"]}
    for game in (typed, typed | {"seed": 4}):
        made = challenge(game)
        assert (made.kind, made.par, made.seed, verify(made).ok) == ("deal", 3, None, True)


@pytest.mark.parametrize(
    ("game", "options", "status", "message"),
    [
        (OWN | {"max_cards": 1}, [], 1, "cannot be won"),
        (daily("2027-01-03").game.to_json(), ["--time-limit", 0], 3, "no win was found"),
        (OWN | {"rest_unknown": "bandido", "mode": "catch", "hands": [["N-S"]]}, [], 2, "whole pile"),
        (OWN, ["--date", "soon"], 2, "YYYY-MM-DD"),
    ],
)
def test_a_game_that_makes_no_challenge(bandida, saved, game, options, status, message):
    outcome = bandida("challenge", saved(game), *options)
    assert (outcome.status, outcome.out) == (status, "")
    assert message in outcome.err
