"""Doing without a theme, the whole-hand exchange and each move: both engines against exhaustive search.

CP-SAT gets a part of the cases, and all of them if BANDIDA_SMALL_POSITIONS is set.
"""

import os
from dataclasses import replace

import pytest

import solver
from solver.engines.budget import Budget
from solver.engines.order_free import OrderFreeProof
from solver.engines.result import EngineError, Verdict
from solver.engines.search.engine import Search
from solver.engines.solve import solve
from solver.files.game_file import from_json
from solver.game.cards import Kind
from solver.game.moves import parse_move
from solver.game.restrictions import THEMES, Without
from tests.brute_force import brute_force
from tests.reference import rows
from tests.small_positions import small_positions

QUESTIONS = rows("questions")
LONG_RUN = "BANDIDA_SMALL_POSITIONS" in os.environ
both_engines = pytest.mark.parametrize("engine", ["search", "cpsat"])
ONE_EXIT = ["N-N 0,1 E", "N-N 1,-1 W"]


def shortest(game, engine, **asked):
    result = solve(game, shortest=True, engine=engine, time_limit=None, **asked)
    assert result.settled
    return result.cards


def questions_for(engine, is_telling):
    return QUESTIONS if engine == "search" or LONG_RUN else list(filter(is_telling, QUESTIONS))[:3]


def with_whole_hand(row):
    return row["game"] | {"rules": row["game"].get("rules", {}) | {"exchange_whole_hand": True}}


@both_engines
def test_the_whole_hand_exchange(engine):
    for row in questions_for(engine, lambda row: row["exchange_whole_hand"] != row["shortest"]):
        assert shortest(with_whole_hand(row), engine) == row["exchange_whole_hand"], row["id"]


def test_the_order_free_proof_refutes_no_win_with_the_whole_hand_exchange():
    for row in (row for row in QUESTIONS if row["exchange_whole_hand"]):
        tight = from_json(with_whole_hand(row) | {"max_cards": row["exchange_whole_hand"]})
        assert OrderFreeProof(tight.position, reach=2).go_on(Budget(), most_cases=3) is None, row["id"]


@both_engines
@pytest.mark.parametrize("theme", ["exchange", "map"])
def test_doing_without_the_exchange_or_the_map(engine, theme):
    for row in questions_for(engine, lambda row: row["without"][theme] != row["shortest"]):
        assert shortest(row["game"], engine, without=theme) == row["without"][theme], row["id"]


@both_engines
def test_of_wins_with_as_many_cards_one_without_an_exchange_is_given(engine):
    for row in questions_for(engine, lambda row: row["without"]["exchange"] == row["shortest"] is not None):
        result = solve(row["game"], shortest=True, engine=engine, time_limit=None)
        assert bool(result.exchanges) == (row["without"]["exchange"] != row["shortest"]), row["id"]


def with_ladders(game):
    """Few small positions are about holding the ladder, so the first card of each hand and of the pile becomes one."""

    def marked(cards):
        return tuple(
            card._replace(kind=Kind.LADDER) if index == 0 and card.kind is Kind.PLAIN else card
            for index, card in enumerate(cards)
        )

    return replace(game.after(0), hands=tuple(map(marked, game.hands[:2])) + game.hands[2:], pile=marked(game.pile))


@pytest.mark.parametrize("theme", THEMES)
def test_cpsat_does_without_each_theme(theme):
    """Where the search says that the theme matters. Long runs of CP-SAT are left to the long run of this test."""
    without, mattered = THEMES[theme], 0
    for small in (small for small in small_positions() if small.answer.shortest):
        game = with_ladders(small.game) if without is Without.HOLD_LADDER else small.game
        if not LONG_RUN and (mattered == 2 or len(game.position.cards_left) > 9):
            continue
        if shortest(game, "search", without=without) != shortest(game, "search"):
            answer = brute_force(game.position, allowed=lambda *step: not without.broken_by(*step))
            assert shortest(game, "cpsat", without=without) == answer.shortest, small.seed
            mattered += 1
    assert mattered


@both_engines
def test_each_move(engine):
    for row in questions_for(engine, lambda row: len(row["each_move"]) == 2):
        result = solve(row["game"], each_move=True, engine=engine, time_limit=None)
        assert (result.cards, result.settled) == (row["shortest"], True), row["id"]
        expected = {parse_move(move): cards for move, cards in row["each_move"].items()}
        assert {each.move: each.cards for each in result.each_move} == expected, row["id"]
        lengths = [each.cards or 99 for each in result.each_move]
        assert lengths == sorted(lengths)
        for each in result.each_move:
            assert each.settled
            assert not each.cards or (each.solution[0], result.game.play(*each.solution).position.status) == (
                each.move,
                "won",
            )


def test_each_move_of_a_map():
    small = next(
        small for small in small_positions() if small.game.position.decision == "map" and small.answer.shortest
    )
    position = small.game.position
    result = solve(position, each_move=True, time_limit=None)
    expected = {move: brute_force(position.play(move)).shortest for move in position.legal_moves()}
    assert {each.move: each.cards for each in result.each_move} == expected


def test_a_move_that_has_the_theme_loses_without_it():
    game = {"hands": [["W-x", "W-x:map"]], "pile": ["W-E"], "table": ONE_EXIT}
    plain, with_map = solve(game, each_move=True, without="map").to_json()["each_move"]
    assert (plain["move"], plain["cards"], plain["shortest"]) == ("W-x 2,0 E", 1, True)
    assert (with_map["verdict"], "cards" in with_map) == ("unsolvable", False)


def test_moves_that_the_time_does_not_reach_are_unknown():
    game = solver.deal(3, mode="lovers")
    result = solve(game, each_move=True, budget=Budget(positions=10))
    assert [each.verdict for each in result.each_move] == [Verdict.UNKNOWN] * len(game.legal_moves())


def test_a_move_that_draws_an_unknown_card_is_unknown():
    game = {"hands": [["W-x", "W-E"]], "pile": [], "table": ONE_EXIT, "rest_unknown": "bandido"}
    assert [each.verdict for each in solve(game, each_move=True).each_move] == [Verdict.SOLVABLE, Verdict.UNKNOWN]


def test_the_cross_check_does_without_several_themes_and_the_result_names_them():
    result = solve(QUESTIONS[0]["game"], shortest=True, without=["Map", "exchange"], cross_check=True, time_limit=None)
    assert (result.cards, result.to_json()["without"]) == (4, ["exchange", "map"])
    assert "agrees" in result.engine
    assert repr(result) == "<Result: solvable without exchange, map in 4 cards, the shortest>"


def test_a_win_that_has_the_theme_is_never_reported(monkeypatch):
    honest = Search.__init__
    monkeypatch.setattr(
        Search, "__init__", lambda *given, **named: honest(*given, **named | {"without": Without.NOTHING})
    )
    with pytest.raises(EngineError, match="does not do without the theme exchange"):
        solve(QUESTIONS[1]["game"], without="exchange")


def test_an_unknown_theme_is_named():
    with pytest.raises(solver.BandidaError, match="hold-the-ladder"):
        solve(solver.deal(1), without=["ladder"])


def test_progress_begins_before_the_end_and_its_bounds_only_close():
    game, heard = solver.deal(3, mode="lovers"), []
    result = solve(game, shortest=True, budget=Budget(positions=300_000), on_progress=heard.append)
    wins = [each for each in heard if each.cards]
    assert wins[0].positions < result.positions
    assert game.play(*wins[0].solution).position.status == "won"
    assert [each.cards for each in wins] == sorted((each.cards for each in wins), reverse=True)
    assert [each.at_least for each in heard] == sorted(each.at_least for each in heard)
    assert replace(heard[-1], seconds=0, positions=0) == replace(result, seconds=0, positions=0)


def test_cpsat_reports_its_bound_as_it_rises():
    heard = []
    solve(QUESTIONS[0]["game"], engine="cpsat", time_limit=None, on_progress=heard.append)
    assert [(each.at_least, each.cards) for each in heard] == [(2, None), (3, None), (3, 3)]
