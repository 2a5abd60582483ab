import signal
import subprocess
import sys
from dataclasses import replace
from threading import Event

import pytest
from ortools.sat.python.cp_model import UNKNOWN, CpModel, CpSolver

from solver import deal
from solver.engines.budget import Budget
from solver.engines.cpsat import decide, logic, proof, runner
from solver.engines.cpsat.runner import run
from solver.engines.replay import replayed_length
from solver.engines.result import EngineError, Verdict
from solver.files.game_file import from_json
from solver.game.position import Mode
from solver.game.restrictions import Without
from tests.command_line import PATIENCE, environment
from tests.reference import rows

CASES = {row["id"]: row for row in rows("verdicts")}


def case(number):
    return from_json(CASES[f"verdicts-{number:03}"]["game"])


@pytest.mark.parametrize("name", list(CASES)[::50])
def test_reference_verdicts(name):
    """benchmarks/cpsat.py checks them all."""
    row = CASES[name]
    result = decide(from_json(row["game"]).position, Budget(), shortest=True)
    assert (result.verdict, result.cards, result.engine) == (row["verdict"], row["shortest"], "cpsat")


def test_games_that_are_over():
    won = case(1).play(*CASES["verdicts-001"]["a_solution"])
    result = decide(won.position, Budget(seconds=0))
    assert (result.verdict, result.solution, result.cards, result.shortest) == (Verdict.SOLVABLE, (), 3, True)
    lost = replace(won, max_cards=1).after(1).position
    result = decide(lost, Budget(seconds=0))
    assert (result.verdict, result.reason) == (Verdict.UNSOLVABLE, lost.ending)


@pytest.mark.parametrize(("mode", "without"), [("lovers", Without.NOTHING), ("catch", Without.EXCHANGE | Without.MAP)])
def test_a_whole_deal_is_won_but_not_called_shortest(mode, without):
    game = deal(1005, mode=mode, players=2, start=6)
    result = decide(game.position, Budget(positions=200_000), without=without)
    assert replayed_length(game.position, result.solution, without) == result.cards
    assert not result.shortest
    assert 1 < result.at_least < result.cards


def test_a_budget_of_positions_ends_it_and_the_reason_says_what_is_open():
    budget = Budget(positions=100)
    result = decide(deal(1, mode="lovers").position, budget)
    assert (result.verdict, result.interrupted) == (Verdict.UNKNOWN, False)
    assert f"did not cover wins of {result.at_least} to 71 cards, because its budget ran out" in result.reason
    assert 100 <= result.positions == budget.spent < 200


def test_a_model_that_grows_too_large_gives_unknown(monkeypatch):
    monkeypatch.setattr(logic, "MOST_CONSTRAINTS", 3000)
    result = decide(deal(1).position, Budget())
    assert result.verdict is Verdict.UNKNOWN
    assert "too large" in result.reason


@pytest.mark.parametrize("how", ["stop", "ctrl-c"])
def test_a_running_solve_is_interrupted(monkeypatch, how):
    """CP-SAT is handed 30 pigeons for 29 holes, so the solve does not end by itself."""
    pigeons = CpModel()
    holes = [[pigeons.new_bool_var("") for _ in range(29)] for _ in range(30)]
    for pigeon in holes:
        pigeons.add_bool_or(pigeon)
    for hole in zip(*holes, strict=True):
        pigeons.add_at_most_one(hole)
    budget, solve, ended = Budget(seconds=PATIENCE), CpSolver.solve, []

    def interrupted_solve(solver, _):
        if how == "stop":
            budget.stop.set()
        else:
            signal.raise_signal(signal.SIGINT)
        ended.append(solve(solver, pigeons))
        return ended[0]

    monkeypatch.setattr(CpSolver, "solve", interrupted_solve)
    result = decide(deal(1).position, budget)
    assert (result.verdict, result.interrupted) == (Verdict.UNKNOWN, True)
    assert budget.seconds_left
    assert ended == [UNKNOWN]


def test_a_solve_that_hangs_is_left_behind(monkeypatch):
    """As a deadlock inside OR-Tools would, it heeds no request to stop."""
    budget, released = Budget(), Event()
    monkeypatch.setattr(runner, "STOP_SECONDS", 0)
    monkeypatch.setattr(CpSolver, "solve", lambda *_: budget.stop.set() or released.wait(PATIENCE))
    result = decide(deal(1).position, budget)
    released.set()
    assert (result.verdict, result.interrupted) == (Verdict.UNKNOWN, True)


def test_an_invalid_model_is_a_fault():
    model = CpModel()
    model.proto.constraints.add().bool_or.literals.append(7)
    with pytest.raises(EngineError, match="refuses the model"):
        run(model, Budget())


def test_a_line_that_does_not_win_is_a_fault(monkeypatch):
    replay = proof.replay
    monkeypatch.setattr(proof, "replay", lambda model, solution: replay(model, solution)[:-1])
    with pytest.raises(EngineError, match="does not win"):
        decide(case(1).position, Budget())


def test_it_loads_no_search_and_leaves_ctrl_c_to_python():
    program = """
import signal, sys
from solver import deal
from solver.engines.budget import Budget
from solver.engines.cpsat import decide
decide(deal(1).position, Budget(positions=5))
print([name for name in sys.modules if name.startswith(("solver.engines.search", "numba"))])
try:
    signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt:
    print("heard")
"""
    done = subprocess.run([sys.executable, "-c", program], env=environment(), capture_output=True, timeout=PATIENCE)
    assert done.stdout.split() == [b"[]", b"heard"]


def test_a_whole_deal_without_its_goal_card_is_unsolvable():
    game = replace(deal(1), mode=Mode.ESCAPE)
    assert decide(game.position, Budget(positions=500)).verdict is Verdict.UNSOLVABLE


def test_a_long_game_with_a_hole_is_unsolvable():
    around_a_hole = ["N-E 1,1 E", "NW-S 3,0 S", "S-E 1,-1 E"]
    game = from_json(deal(1, deck="bandido").to_json() | {"table": around_a_hole})
    assert decide(game.position, Budget(positions=500)).verdict is Verdict.UNSOLVABLE


def test_a_win_is_kept_if_the_budget_ends_while_its_exchanges_are_lessened(monkeypatch):
    budget, replay = Budget(), proof.replay
    monkeypatch.setattr(logic, "CHECK_EVERY", 1)
    monkeypatch.setattr(proof, "replay", lambda *found: budget.stop.set() or replay(*found))
    result = decide(case(44).position, budget)
    assert (result.cards, result.exchanges > 0) == (2, True)
