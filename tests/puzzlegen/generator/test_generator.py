import logging
from dataclasses import replace

import pytest

from puzzlegen import daily, explain, generate, verify
from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.challenge import ChallengeKind, Difficulty, Theme
from puzzlegen.challenges.proofs import Prover
from puzzlegen.generator import attempts, slots
from puzzlegen.generator.attempts import find_challenge
from puzzlegen.generator.casual_player import casual_chance
from puzzlegen.generator.curation import is_dull
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.request import ImpossibleRequestError, Request
from puzzlegen.generator.slots import Slot, fill
from solver.files.deals import deal
from solver.files.deck_file import load_deck
from solver.files.game_file import from_json
from solver.game.cards import Kind
from solver.game.errors import BandidaError
from solver.game.position import Mode
from tests.brute_force import brute_force

EASY = Request(kind=ChallengeKind.ENDGAME, difficulty=Difficulty.EASY)


@pytest.mark.parametrize("mode", Mode)
def test_a_brute_force_agrees_that_an_endgame_has_one_answer(mode):
    challenge = find_challenge(replace(EASY, mode=mode, par=3, players=2, start=6), Dice.of(mode))
    answer = brute_force(challenge.game.opening)
    assert (answer.shortest, len(answer.final_tables)) == (3, 1)
    assert (challenge.game.mode, len(challenge.game.hands), challenge.game.start) == (mode, 2, 6)
    assert not any(place.card.kind is not Kind.PLAIN for place in challenge.game.table)


@pytest.mark.parametrize("theme", Theme)
def test_each_theme_can_be_asked_for(theme):
    difficulty = {Theme.EXCHANGE: Difficulty.MEDIUM, Theme.MAP: Difficulty.HARD}.get(theme, Difficulty.EASY)
    challenge = find_challenge(replace(EASY, mode=Mode.ESCAPE, theme=theme, difficulty=difficulty), Dice.of(1))
    assert (theme in challenge.themes, challenge.difficulty) == (True, difficulty)
    assert verify(challenge).ok
    assert explain(challenge).to_json()["deduction"]["complete"]


def test_an_endgame_keeps_to_a_small_deck():
    challenge = find_challenge(replace(EASY, deck=load_deck("bandido-mini"), difficulty=Difficulty.MEDIUM), Dice.of(1))
    assert challenge.difficulty is Difficulty.MEDIUM
    assert "deck" in verify(challenge).proven


def test_a_deal_is_the_one_that_its_seed_gives():
    challenge = find_challenge(Request(kind=ChallengeKind.DEAL, players=2, start=5), Dice.of(1))
    assert replace(challenge.game, max_cards=None) == deal(challenge.seed, players=2)
    assert challenge.themes
    assert verify(challenge).ok


def test_forced_moves_and_longer_dead_ends_are_dull():
    forced = from_json({"hands": [["W-x"]], "pile": ["W-x"] * 9, "table": ["N-N 0,1 E"]})
    assert is_dull(forced.play("W-x 2,0 E", "W-x 0,-1 N", "W-x 1,-1 N"))
    game = from_json({"hands": [["W-E", "W-E", "N-N"]], "pile": ["W-x", *["N-S"] * 4], "table": ["N-N 0,1 E"]})
    assert is_dull(game.play("W-E 2,0 E", "W-E 4,0 E", "N-N 1,-1 W", "W-x 6,0 E"))
    assert not is_dull(game.play("W-E 2,0 E", "N-N 1,-1 W", "W-x 4,0 E"))


def test_the_casual_player_takes_the_best_looking_move():
    game = from_json({"hands": [["N-N", "W-x", "W-E"]], "pile": ["N-S"] * 3, "table": ["N-N 0,1 E"], "max_cards": 2})
    assert casual_chance(game.opening, game.play("N-N 1,-1 W", "W-x 2,0 E").moves) > 0.5
    stuck = daily("2027-01-01")  # it needs an exchange
    assert casual_chance(stuck.game.opening, stuck.solution) == 0


def test_an_object_is_no_theme_if_only_its_shape_is_needed():
    last_card = {"hands": [["W-x:dynamite"]], "pile": ["N-S"], "table": ["N-N 0,1 E", "N-N 1,-1 W"], "max_cards": 1}
    assert Prover().needs(daily("2027-01-02").game, Theme.DYNAMITE)
    assert Prover().win(from_json(last_card).opening, Theme.DYNAMITE) is None
    assert not Prover().needs(from_json(last_card), Theme.DYNAMITE)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"theme": "map", "deck": "bandido"}, 'the deck "bandido" has no map'),
        ({"theme": "hold-the-ladder", "mode": "catch"}, "mode catch does not use"),
        ({"theme": "exchange", "difficulty": "easy"}, "an easy puzzle needs no exchange"),
        ({"theme": "backpack", "players": 4}, "backpack matters only from a par of 9"),
        ({"theme": "backpack", "players": 3, "difficulty": "hard"}, "backpack matters only from a par of 7"),
        ({"par": 11}, "par of 3 to 10"),
        ({"deck": {"NS-NS": 40}}, "cannot close a table"),
        ({"deck": {"W-E": 40}, "start": 5}, "mouths meet in pairs"),
        ({"deck": {"W-x": 8}}, "at least 9 plain cards"),
    ],
)
def test_an_impossible_request_says_why(changes, reason):
    with pytest.raises(ImpossibleRequestError, match=reason):
        generate(kind="endgame", seed=1, **changes)


def test_a_hopeless_request_says_how_it_is_going_and_ends(monkeypatch, caplog):
    monkeypatch.setitem(attempts.TRIES_A_ROUND, ChallengeKind.ENDGAME, 1)
    monkeypatch.setattr(attempts, "REPORT_SECONDS", 0)
    with caplog.at_level(logging.INFO), pytest.raises(ImpossibleRequestError, match=r"none of 10 layouts.*par of 6 to"):
        list(generate(kind="endgame", par=3, difficulty="expert", seed=1, deck={"W-x": 20}))
    assert "may take minutes" in caplog.messages[0]
    assert "No such endgame yet after 7 of at most 10 layouts." in caplog.messages


@pytest.mark.parametrize("wrong", [{"kind": "puzzle"}, {"count": 0}, {"seed": -1}, {"rule": "x"}])
def test_a_wrong_argument_is_refused_before_the_first_challenge_is_asked_for(wrong):
    with pytest.raises(BandidaError, match=next(iter(wrong))):
        generate(**{"kind": "endgame", "seed": 1} | wrong)


@pytest.mark.parametrize(("rule", "theme"), [("exchange_whole_hand", "exchange"), ("objects_at_once", "backpack")])
def test_a_challenge_is_made_for_a_house_rule(rule, theme):
    (challenge,) = generate(kind="endgame", par=4, theme=theme, rule=[rule], seed=1)
    assert challenge.to_json()["rules"][rule]
    assert verify(challenge).ok


def test_a_repeat_is_replaced(monkeypatch):
    twins = [Slot(name, replace(EASY, par=3), (1,)) for name in ("one", "two")]
    first, second = fill(twins, Workers(1), set())
    assert first.game == twins[1].make().game
    assert second == twins[1].make(retry=1)
    monkeypatch.setattr(slots, "fingerprint", lambda game: "all the same")
    monkeypatch.setattr(slots, "MOST_REPEATS", 1)
    with pytest.raises(ImpossibleRequestError, match="only repeats"):
        list(fill(twins, Workers(1), set()))
