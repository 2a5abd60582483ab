"""The frame, and the commands that need no solver."""

import json

import pytest

from solver import deal, loads
from solver.game.decks import built_in_decks
from tests.reference import CASES, rows


def test_deal_prints_a_game_a_line(bandida):
    status, out, err = bandida("deal", "--seed", 7, "--count", 2, "--mode", "Lovers", "--players", 3, "--start", 6)
    assert (status, err) == (0, "")
    assert list(map(loads, out.splitlines())) == [deal(seed, mode="lovers", players=3, start=6) for seed in (7, 8)]


def test_the_deck_that_cards_prints_deals_like_the_built_in_one(bandida, saved):
    mine = saved(bandida("cards", "--deck", "bandido", "--json").document)
    assert bandida("deal", "--seed", 3, "--deck", mine) == bandida("deal", "--seed", 3, "--deck", "bandido")


def test_cards_names_every_card_with_its_count(bandida):
    out = bandida("cards").out
    assert all(f"{name} ({count})" in out for name, count in built_in_decks()["bandida"].counts().items())


def test_check_gives_the_state_after_the_moves(bandida, saved):
    cases = rows("traces")[::10]
    outcome = bandida("check", saved(*cases), "--json", "--jobs", 2)
    assert outcome.status == 0
    for case, found in zip(cases, outcome.documents, strict=True):
        assert (found["status"], found["placed"], found["legal_moves"]) == (case["status"], case["placed"], [])
        assert len(found["pile"]) == len(case["pile_after"])


def test_check_lists_each_legal_move_once(bandida, saved):
    case = rows("traces")[0]
    path = saved(case["game"] | {"moves": []})
    moves = bandida("check", path, "--json").document["legal_moves"]
    assert len(set(moves)) == len(moves) == case["choices"][0]
    heading, set_up, _, *listed = bandida("check", path).out.splitlines()
    assert heading.startswith("Playing") and set_up.startswith("Mode catch, 1 player")
    assert [line.strip() for line in listed] == moves


def test_a_batch_goes_on_past_a_game_that_cannot_be_read(bandida, saved):
    path = saved(deal(1), deal(2).to_json() | {"moves": ["pass"]}, deal(3))
    outcome = bandida("check", path, "absent.json", "--json", "--jobs", 1)
    assert outcome.status == 2
    assert ["error" in each for each in outcome.documents] == [False, True, False, True]
    assert outcome.documents[1]["error"].startswith(f'{path}, line 2: move 1, "pass", is illegal')
    assert len(outcome.err.splitlines()) == 2


def test_a_fault_of_ours_outranks_bad_input_and_costs_one_game(bandida, saved, monkeypatch):
    monkeypatch.setattr("puzzlegen.terminal.result.standing", lambda position: str(1 // (len(position.hands) - 1)))
    status, out, err = bandida("check", saved(deal(1), {}, deal(1, players=2)), "--jobs", 1)
    assert (status, "line 3" in out) == (4, True)
    assert "a fault in this program" in err
    assert "Traceback" not in err


def test_a_saved_batch_goes_on_where_it_stopped(bandida, saved, tmp_path, monkeypatch):
    from puzzlegen.cli.commands import check

    games, out = saved(deal(1), {}, deal(2), deal(3)), tmp_path / "results.jsonl"
    expected = bandida("check", games, "--json", "--jobs", 1).out
    real, seen = check._answer, []

    def interrupted_once(source, style):
        seen.append(source.name[-1])
        if len(seen) == 3:
            raise KeyboardInterrupt
        return real(source, style)

    monkeypatch.setattr(check, "_answer", interrupted_once)
    command = ("check", games, "--out", out, "--jobs", 1)
    assert (bandida(*command).status, out.exists()) == (130, False)
    other = bandida("check", saved(deal(9), deal(1), name="other.jsonl"), "--out", out, "--jobs", 1)
    assert (other.status, "other games" in other.err) == (2, True)
    assert (bandida(*command).status, seen, out.read_text()) == (2, list("12334"), expected)
    assert not list(tmp_path.glob("*.partial"))
    assert "already exists" in bandida(*command).err


def test_show_steps_through_a_game(bandida, saved):
    path = saved(deal(1).play("W-E 2,0 E"))
    assert "1 card placed" in bandida("show", path).out
    assert "0 cards placed" in bandida("show", path, "--move", 0).out
    assert "the game has 1 move" in bandida("show", path, "--move", 2).err


@pytest.mark.parametrize(("name", "start"), [("x.svg", b"<svg"), ("x.PNG", b"\x89PNG")])
def test_show_draws_a_picture_and_replaces_nothing_unasked(bandida, saved, tmp_path, name, start):
    picture = tmp_path / name
    picture.write_text("mine")
    assert (bandida("show", saved(deal(1)), "-o", picture).status, picture.read_text()) == (2, "mine")
    assert bandida("show", saved(deal(1)), "-o", picture, "--force").status == 0
    assert picture.read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Usage"),
        (["chek"], "Did you mean 'check'"),
        (["deal"], "--seed"),
        (["deal", "--seed", "-1"], "--seed"),
        (["deal", "--seed", 2**64 - 1, "--count", 2], "past the last seed"),
        (["deal", "--seed", 1, "--deck", "nope"], "the built-in decks are"),
        (["check"], "FILE"),
        (["check", CASES / "deals.jsonl", "--jobs", 0], "--jobs"),
        (["show", CASES / "deals.jsonl"], "several games"),
        (["cards", "-o", "x.gif"], ".svg or .png"),
    ],
)
def test_bad_usage(bandida, arguments, message):
    status, out, err = bandida(*arguments)
    assert (status, out, message in err) == (2, "", True)


def test_a_decks_own_text_stays_text(bandida, saved):
    out = bandida("cards", "--deck", saved({"about": "\x1b[2J\u202e", "cards": {"W-x": 9}})).out
    assert json.dumps("\u202e")[1:-1] in out
    assert "\x1b" not in out
