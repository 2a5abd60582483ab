from dataclasses import replace

import pytest

from puzzlegen.challenges.challenge import ChallengeKind, Difficulty, Theme
from puzzlegen.challenges.shipped import find
from puzzlegen.challenges.verify import verify
from puzzlegen.generator import attempts, series
from puzzlegen.generator.attempts import generate
from puzzlegen.generator.curation import find_win, is_dull, needs
from puzzlegen.generator.dice import Chance
from puzzlegen.generator.request import ImpossibleRequestError, Request
from puzzlegen.generator.series import Slot, make_series
from puzzlegen.generator.solution import natural_solution
from puzzlegen.runs.workers import Workers
from solver.game.cards import Kind
from solver.game.deals import deal, deck_from_json, load_deck
from solver.game.file import from_json
from solver.game.position import Mode
from tests.brute_force import brute_force

EASY = Request(kind=ChallengeKind.ENDGAME, difficulty=Difficulty.EASY)


@pytest.mark.parametrize("mode", Mode)
def test_a_brute_force_agrees_that_an_endgame_has_one_answer(mode):
    challenge = generate(replace(EASY, mode=mode, par=3, players=2, start=6), Chance.of(mode))
    answer = brute_force(challenge.game.opening)
    assert (answer.shortest, len(answer.final_tables)) == (3, 1)
    assert (challenge.game.mode, len(challenge.game.hands), challenge.game.start) == (mode, 2, 6)
    assert not any(place.card.kind is not Kind.PLAIN for place in challenge.game.table)


@pytest.mark.parametrize("theme", Theme)
def test_each_theme_can_be_asked_for(theme):
    challenge = generate(replace(EASY, mode=Mode.ESCAPE, theme=theme), Chance.of(1))
    assert theme in challenge.themes
    assert verify(challenge).ok


def test_an_endgame_keeps_to_a_small_deck():
    challenge = generate(replace(EASY, deck=load_deck("bandido-mini"), difficulty=Difficulty.MEDIUM), Chance.of(1))
    assert challenge.difficulty is Difficulty.MEDIUM
    assert "deck" in verify(challenge).proven


def test_a_deal_is_the_one_that_its_seed_gives():
    challenge = generate(replace(EASY, kind=ChallengeKind.DEAL, players=3, start=5), Chance.of(1))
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


def test_a_hopeless_request_ends(monkeypatch):
    monkeypatch.setitem(attempts.TRIES_A_ROUND, ChallengeKind.ENDGAME, 1)
    with pytest.raises(ImpossibleRequestError, match="none of 10 layouts"):
        generate(replace(EASY, deck=deck_from_json({"W-x": 20}, "dead ends")), Chance.of(1))


def test_a_repeat_is_replaced(monkeypatch):
    twins = [Slot(name, EASY, (1,)) for name in ("one", "two")]
    first, second = make_series(twins, Workers(1))
    assert first.game == twins[1].make().game
    assert second == twins[1].make(retry=1)
    monkeypatch.setattr(series, "fingerprint", lambda game: "all the same")
    monkeypatch.setattr(series, "MOST_REPEATS", 1)
    with pytest.raises(ImpossibleRequestError, match="only repeats"):
        list(make_series(twins, Workers(1)))
