import logging
import random
from dataclasses import replace

import pytest
from puzzlegen.challenges.grading.casual_player import casual_chance
from puzzlegen.generator.orders import generate
from puzzlegen.generator.solution import natural_solution

from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.challenge import ChallengeKind, Difficulty, Theme
from puzzlegen.challenges.shipped import find, pack
from puzzlegen.challenges.verify import verify
from puzzlegen.generator import attempts, series
from puzzlegen.generator.attempts import find_challenge
from puzzlegen.generator.curation import find_win, is_dull, needs
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.request import ImpossibleRequestError, Request
from puzzlegen.generator.series import Slot, make_series
from solver.files.deals import deal
from solver.files.deck_file import deck_from_json, load_deck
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
    challenge = find_challenge(replace(EASY, mode=Mode.ESCAPE, theme=theme), Dice.of(1))
    assert theme in challenge.themes
    assert verify(challenge).ok


def test_an_endgame_keeps_to_a_small_deck():
    challenge = find_challenge(replace(EASY, deck=load_deck("bandido-mini"), difficulty=Difficulty.MEDIUM), Dice.of(1))
    assert challenge.difficulty is Difficulty.MEDIUM
    assert "deck" in verify(challenge).proven


def test_a_deal_is_the_one_that_its_seed_gives():
    challenge = find_challenge(replace(EASY, kind=ChallengeKind.DEAL, players=3, start=5), Dice.of(1))
    assert replace(challenge.game, max_cards=None) == deal(challenge.seed, players=3)
    assert challenge.game.max_cards > challenge.par
    assert verify(challenge).ok


def test_the_solution_does_not_depend_on_which_win_is_found():
    challenge = find("tutorial-03")

    def by_brute_force(position):
        answer = brute_force(position)
        return None if answer.shortest is None else answer.solution

    opening = challenge.game.opening
    assert natural_solution(opening, by_brute_force) == natural_solution(opening, find_win) == challenge.solution


def test_a_line_of_forced_moves_is_dull():
    forced = from_json({"hands": [["W-x"]], "pile": ["W-x"] * 9, "table": ["N-N 0,1 E"]})
    challenge = find("tutorial-01")
    assert is_dull(forced.play("W-x 2,0 E", "W-x 0,-1 N", "W-x 1,-1 N"))
    assert not is_dull(challenge.game.play(*challenge.solution))


def test_an_object_is_no_theme_if_only_its_shape_is_needed():
    game = find("tutorial-06").game
    last_card = {"hands": [["W-x:dynamite"]], "pile": ["N-S"], "table": ["N-N 0,1 E", "N-N 1,-1 W"], "max_cards": 1}
    assert needs(game, Theme.DYNAMITE)
    assert find_win(from_json(last_card).opening, Theme.DYNAMITE) is None
    assert not needs(from_json(last_card), Theme.DYNAMITE)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"theme": Theme.MAP, "deck": load_deck("bandido")}, 'the deck "bandido" has no map'),
        ({"theme": Theme.HOLD_THE_LADDER}, "mode catch does not use"),
        ({"par": 11}, "par of 3 to 10"),
        ({"deck": deck_from_json({"NS-NS": 40}, "crossings")}, "cannot close a table"),
        ({"deck": deck_from_json({"W-E": 40}, "even"), "start": 5}, "mouths meet in pairs"),
        ({"deck": deck_from_json({"W-x": 8}, "few")}, "at least 9 plain cards"),
    ],
)
def test_an_impossible_request_says_why(changes, reason):
    with pytest.raises(ImpossibleRequestError, match=reason):
        replace(EASY, **changes).check()


def test_a_hopeless_request_says_how_it_is_going_and_ends(monkeypatch, caplog):
    monkeypatch.setitem(attempts.TRIES_A_ROUND, ChallengeKind.ENDGAME, 1)
    monkeypatch.setattr(attempts, "REPORT_SECONDS", 0)
    with caplog.at_level(logging.INFO), pytest.raises(ImpossibleRequestError, match=r"none of 10 layouts.*par of 6 to"):
        list(generate(kind="endgame", par=3, difficulty="expert", seed=1, deck={"W-x": 20}))
    assert "may take minutes" in caplog.messages[0]
    assert "No such endgame yet after 7 of at most 10 layouts." in caplog.messages


@pytest.mark.parametrize("wrong", [{"kind": "puzzle"}, {"count": 0}, {"seed": -1}, {"rule": "x"}, {"generator": 3}])
def test_a_wrong_argument_is_refused_before_the_first_challenge_is_asked_for(wrong):
    with pytest.raises(BandidaError, match=next(iter(wrong))):
        generate(**{"kind": "endgame", "seed": 1} | wrong)


@pytest.mark.parametrize(("rule", "theme"), [("exchange_whole_hand", "exchange"), ("objects_at_once", "backpack")])
def test_a_challenge_is_made_for_a_house_rule(rule, theme):
    (challenge,) = generate(kind="endgame", difficulty="easy", theme=theme, rule=[rule], seed=1)
    assert challenge.to_json()["rules"][rule]
    assert verify(challenge).ok


def test_a_player_who_slips_wins_each_starter_puzzle_within_a_few_tries():
    def wins(position):
        while position.status == "playing":
            choices = [position.play(move) for move in position.legal_moves()]
            dice.shuffle(choices)
            position = choices[0] if dice.random() < 0.1 else min(choices, key=lambda each: each.table.open_tunnels)
        return position.status == "won"

    dice = random.Random(1)
    for challenge in pack("starter").challenges:
        assert any(wins(challenge.game.opening) for _ in range(12)), challenge.id
        assert "exchange" not in challenge.themes
    assert casual_chance(find("easy-01").game.opening) == 0  # it needs an exchange


def test_a_repeat_is_replaced(monkeypatch):
    twins = [Slot(name, EASY, (1,)) for name in ("one", "two")]
    first, second = make_series(twins, Workers(1), set())
    assert first.game == twins[1].make().game
    assert second == twins[1].make(retry=1)
    monkeypatch.setattr(series, "fingerprint", lambda game: "all the same")
    monkeypatch.setattr(series, "MOST_REPEATS", 1)
    with pytest.raises(ImpossibleRequestError, match="only repeats"):
        list(make_series(twins, Workers(1), set()))
