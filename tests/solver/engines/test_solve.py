"""`solve` as its callers see it: limits, threads, reasons and the checks on its engines."""

from dataclasses import replace
from threading import Event

import pytest

import solver
from solver.engines import solve as solving
from solver.engines.budget import Budget
from solver.engines.result import EngineError, Result, Verdict
from solver.engines.search.engine import Search
from solver.engines.solve import final_tables, solve
from solver.files.game_file import from_json
from tests.reference import rows

# The start card with only its east exit open.
ONE_EXIT = ["N-N 0,1 E", "N-N 1,-1 W"]


def game(hand, pile=("W-E", "W-E"), table=ONE_EXIT, **keys):
    return from_json({"hands": [hand], "pile": list(pile), "table": table} | keys)


def test_a_position_budget_repeats_exactly():
    deal = solver.deal(3, mode="lovers")
    first, second = (solve(deal, shortest=True, engine="search", budget=Budget(positions=300_000)) for _ in range(2))
    assert replace(first, seconds=0) == replace(second, seconds=0)
    assert first.verdict is Verdict.SOLVABLE
    assert not first.shortest
    assert 1 < first.at_least < first.cards


def test_a_search_that_is_cut_short_says_unknown():
    result = solve(solver.deal(3, mode="lovers"), budget=Budget(positions=10))
    assert result.verdict is Verdict.UNKNOWN
    assert "cut short" in result.reason


def test_a_stop_request_gives_the_best_so_far():
    class StopsLater(Budget):
        def spend(self, positions):
            super().spend(positions)
            if self.spent > 500_000:
                self.stop.set()

    result = solve(solver.deal(3, mode="lovers"), shortest=True, jobs=2, budget=StopsLater(stop=Event()))
    assert (result.verdict, result.interrupted, result.shortest) == (Verdict.SOLVABLE, True, False)


def test_threads_prove_the_same_par():
    for row in [row for row in rows("deals") if row["proven"] and row["best_known"] == 8][:3]:
        result = solve(from_json(row["game"]), shortest=True, engine="search", jobs=3, time_limit=None)
        assert (result.cards, result.shortest) == (8, True)


def test_a_game_that_is_over_needs_no_search():
    won = game(["W-x"]).play("W-x 2,0 E")
    assert (solve(won).verdict, solve(won).cards, solve(won).solution) == (Verdict.SOLVABLE, 1, ())
    assert solve(game(["W-x"], mode="escape").play("W-x 2,0 E")).verdict is Verdict.UNSOLVABLE


def test_final_tables_stop_at_the_cap():
    position = game(["W-x", "N-x", "S-x"], max_cards=1).position
    endings = final_tables(position, cap=2, budget=Budget())
    assert (len(endings.wins), endings.complete) == (2, False)


@pytest.mark.parametrize("direction", "NESW")
def test_a_straight_tunnel_of_150_cards(direction):
    x, y, dx, dy = {"N": (0, -1, 0, -2), "E": (2, 0, 2, 0), "S": (0, 1, 0, 2), "W": (-1, 0, -2, 0)}[direction]
    exits = {"0,-1 N", "1,-1 N", "2,0 E", "0,1 S", "1,1 S", "-1,0 W"} - {f"{x},{y} {direction}"}
    table = [f"W-x {way}" for way in exits] + [f"W-E {x + n * dx},{y + n * dy} {direction}" for n in range(150)]
    assert solve(game(["W-E"], ["W-x"] * 4, table, start=6), shortest=True).cards == 2


@pytest.mark.parametrize(
    ("lost", "words", "culprits"),
    [
        (game(["W-x"], mode="escape"), "the ladder is not on the table, in a hand or in the pile", ()),
        (game(["W-x:ladder"], mode="lovers"), "Bandido's card is not", ()),
        (game(["W-x:ladder", "NSW-NES:bandido"], mode="lovers", max_cards=1), "must still be placed", ()),
        (game(["W-E"], ["W-E"] * 9 + ["W-x:ladder", "W-x"], mode="escape", max_cards=4), "10 cards down", ()),
        (game(["W-x"], table=["N-N 0,1 E"], max_cards=2), "need a card each", ((0, -1), (1, -1), (2, 0))),
        (game(["W-E"], ["W-E", "W-E", "W-x"], max_cards=3), "every line was tried", ()),
    ],
)
def test_the_reason_for_a_loss(lost, words, culprits):
    result = solve(lost)
    assert result.verdict is Verdict.UNSOLVABLE
    assert words in result.reason
    assert result.culprits == culprits


@pytest.mark.parametrize(
    ("pile", "words"), [(["W-x"], "can ever fill 1,-1"), (["W-E:map", *["W-x"] * 5], "no line with a map")]
)
def test_a_cell_that_nothing_fills(pile, words):
    result = solve(game(["W-x"], pile, ["N-N 0,1 E", "SW-x 0,-1 N"], max_cards=2))
    assert words in result.reason
    assert result.culprits == ((1, -1),)


def test_a_win_that_does_not_replay_is_never_reported(monkeypatch):
    honest = Search.result
    monkeypatch.setattr(Search, "result", lambda search: replace(r := honest(search), solution=r.solution[:-1]))
    with pytest.raises(EngineError, match="does not replay"):
        solve(solver.deal(1))


def test_the_cross_check_names_both_engines():
    result = solve(game(["W-E"], ["W-x"] * 4), shortest=True, cross_check=True, time_limit=None)
    assert (result.cards, result.shortest) == (2, True)
    assert "agrees" in result.engine


@pytest.mark.parametrize("claim", [{"verdict": Verdict.UNSOLVABLE}, {"verdict": Verdict.UNKNOWN, "at_least": 3}])
def test_the_cross_check_fails_loudly(monkeypatch, claim):
    monkeypatch.setattr("solver.engines.cpsat.decide", lambda *_, **__: Result(engine="cpsat", **claim))
    with pytest.raises(EngineError, match="disagree"):
        solve(game(["W-E"], ["W-x"] * 4), cross_check=True)


def test_an_unknown_engine_is_named():
    with pytest.raises(solver.BandidaError, match=", ".join(solving.ENGINES)):
        solve(solver.deal(1), engine="magic")


def test_a_typed_game_is_checked_against_the_box():
    assert solve(game(["W-x"]), deck="bandido").cards == 1
    with pytest.raises(solver.GameFileError, match="holds 4 of W-x"):
        solve(game(["W-x"], ["W-x"] * 3), deck="bandido")


def test_auto_asks_cpsat_when_the_search_gets_nowhere(monkeypatch):
    monkeypatch.setattr(Search, "run", lambda search, budget: None)
    result = solve(game(["W-E"], ["W-x"] * 4), time_limit=None)
    assert (result.verdict, result.engine) == (Verdict.SOLVABLE, "cpsat")
