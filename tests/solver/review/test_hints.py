from dataclasses import replace

import pytest

from solver.engines.budget import Budget
from solver.engines.result import Verdict
from solver.files.deals import deal
from solver.files.game_file import from_json
from solver.game.errors import BandidaError
from solver.game.moves import parse_move
from solver.review.hints import Hint, hint
from tests.lost_games import HOLE, fault, whole
from tests.reference import rows


@pytest.fixture(autouse=True)
def _rough_chances(monkeypatch):
    monkeypatch.setattr("solver.review.hints.PLAYOUTS", 60)


def ask(game):
    return hint(game, budget=Budget(positions=2_000_000))


def test_the_card_comes_before_the_place():
    found = ask(whole(HOLE).after(3))
    assert (found.verdict, found.proven) == ("solvable", True)
    assert found.steps == ("Play the card SW-x.", 'Lay it on 2,0 and 3,0: "SW-x 2,0 E".')
    assert "SW-x" not in found.answer


@pytest.mark.parametrize("row", [row for row in rows("verdicts") if row["verdict"] == "solvable"][::20])
def test_following_the_hints_wins(row):
    game = from_json(row)
    for _ in range(40):
        if move := ask(game).move:
            game = game.play(move)
    assert "already won" in ask(game).answer


def test_a_lost_game_gets_its_reason_and_no_move():
    found = ask(whole(HOLE))
    assert (found.verdict, found.move, found.steps, found.culprits) == ("unsolvable", None, (), ((1, 1),))


def test_an_unknown_pile_gets_advice_and_an_estimate():
    game = from_json(HOLE | {"pile": [], "moves": []})
    found = ask(game)
    assert (found.verdict, found.proven) == ("unknown", False)
    assert found.move in game.legal_moves()
    assert "estimated" in found.answer


def test_a_table_alone_gets_no_advice_to_pass():
    with pytest.raises(BandidaError, match="needs the cards"):
        hint({"table": HOLE["moves"][:2]})


def test_a_challenge_follows_its_own_solution_without_a_search():
    game = replace(whole(HOLE).after(3), extra={"solution": [*HOLE["moves"][:3], "SW-x 2,0 E", "NS-N 1,1 E"]})
    assert hint(game, budget=Budget(positions=0)).proven
    assert not hint(game.play("SW-x 2,0 S"), budget=Budget(positions=0)).proven


@pytest.mark.parametrize("move", ["remove 2,0 3,1 4,4", "exchange N-S W-E", "discard W-x", "pass"])
def test_the_last_step_gives_the_whole_move(move):
    assert move.lower() in Hint(Verdict.SOLVABLE, "", parse_move(move)).steps[-1].lower()


def fairly(game, hands):
    return hint(game, fair=True, hands=hands, time_limit=None)


def test_a_fair_hint_gives_nothing_unseen_away():
    game = deal(5, players=2, deck="bandido-mini")
    reordered = replace(game, pile=game.pile[::-1], reshuffle_seed=None)
    swapped = replace(game, hands=(game.hands[0], game.pile[:3]), pile=(*game.hands[1], *game.pile[3:]))
    openly, alone = fairly(game, "open"), fairly(game, "hidden")
    assert openly == fairly(reordered, "open") != fairly(swapped, "open")
    assert alone == fairly(swapped, "hidden")
    assert alone.chance.playouts and not alone.proven


def test_a_fair_hint_takes_a_win_that_lies_in_the_hands():
    game = fault("win-in-hand")
    assert fairly(game, "open").chance.estimate == 1
    while move := fairly(game, "open").move:
        game = game.play(move)
    assert game.position.status == "won"


def test_a_map_on_a_huge_table_is_advised_on_within_the_budget():
    game, budget = fault("map-on-a-huge-table"), Budget(positions=20_000)
    assert game.position.why_not(hint(game, fair=True, budget=budget).move) is None
    assert budget.spent < 1_000_000


def test_a_face_down_pile_stays_down():
    game = fault("face-down")
    found = hint(game, time_limit=None)
    assert found == hint(replace(game, pile=game.pile[::-1]), time_limit=None)
    assert found.move and not found.solution


@pytest.mark.parametrize("name", ["shuffle-solvable", "shuffle-unsolvable"])
def test_no_hint_is_proven_by_a_shuffle_that_has_no_seed(name):
    found = ask(game := fault(name))
    assert (found.verdict, found.proven) == ("unknown", False) and "shuffle" in found.answer
    assert found.move in game.legal_moves()


def test_a_page_is_told_of_marked_squares():
    assert "the marked square" in hint(whole(HOLE), marked=True).answer
