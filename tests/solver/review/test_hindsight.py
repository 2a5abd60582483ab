from dataclasses import replace
from threading import Event

import pytest

from solver.engines.budget import Budget
from solver.engines.result import EngineError, Result, Verdict
from solver.engines.solve import solve
from solver.files.game_file import from_json
from solver.review.analyse import analyse
from solver.review.hindsight.findings import Findings
from solver.review.hindsight.summary import marks
from tests.lost_games import HOLE, fault, whole
from tests.reference import cases, rows


def reviewed(game, positions=50_000_000, **options):
    review = analyse(game, pile="shown", budget=Budget(positions=positions), **options)
    document = review.to_json()
    assert len(document["positions"]) == len(game.moves) + 1
    for number, entry in enumerate(document["positions"]):
        assert ("solution" in entry) == (entry["verdict"] == "solvable")
        if "solution" in entry:
            end = game.after(number).play(*entry["solution"]).position
            assert (end.status, end.placed) == ("won", entry["cards"])
    return document


@pytest.mark.parametrize("row", cases("lost-challenges")[::5])
def test_the_losing_move_of_a_challenge_is_proven(row):
    game = from_json(row)
    document = reviewed(game)
    assert document["losing_move"] == document["lost_after"] == row["lost_after"]
    assert document["winnable_after"] == row["winnable_after"]
    assert document["turning_point"]["better"] == document["solution"][0]
    assert document["turning_point"]["player"] == game.after(row["winnable_after"]).position.mover + 1


def test_the_losing_move_is_explained():
    document = reviewed(whole(HOLE))
    assert document["turning_point"] == {
        "number": 4,
        "player": 2,
        "move": "SW-x 2,0 S",
        "effect": "left a tunnel running into a one-square hole at 1,1",
        "better": "SW-x 2,0 E",
        "proven": True,
    }
    assert (document["status"], document["culprits"]) == ("playing", ["1,1"])
    assert [entry.get("cards_to_go") for entry in document["positions"]] == [5, 4, 3, 2, None, None, None]
    assert [entry.get("mark") for entry in document["positions"][3:5]] == [None, "missed-quick-win"]


def test_using_the_last_card_that_fits_is_named():
    table = ["N-N 1,-1 W", "S-E 0,2 N", "SW-x 1,2 S", "W-E 2,0 E"]
    game = from_json({"table": table, "hands": [["NS-x", "W-x"]], "pile": ["W-E", "W-E", "W-E"]})
    assert game.play("W-x 4,0 E", "NS-x 1,1 E").position.status == "won"
    document = reviewed(game.play("NS-x 4,0 S"))
    assert document["turning_point"]["effect"] == "spent a card that fits 1,1, and then no card left fits there"


def test_a_deal_that_never_could_be_won():
    document = reviewed(replace(whole(HOLE), max_cards=2).after(2))
    assert (document["winnable_after"], document["lost_after"], document["losing_move"]) == (None, 0, None)
    assert document["solution"] is document["turning_point"] is None


def test_a_game_that_was_won():
    document = reviewed(whole(HOLE).after(3).play("SW-x 2,0 E", "NS-N 1,1 E"))
    assert (document["status"], document["winnable_after"], document["solution"]) == ("won", 5, [])
    assert document["lost_after"] is document["losing_move"] is None


@pytest.mark.parametrize("moves", [0, 3])
def test_a_game_that_is_still_going(moves):
    document = reviewed(whole(HOLE).after(moves))
    assert (document["status"], document["winnable_after"], document["lost_after"]) == ("playing", moves, None)


@pytest.mark.parametrize(("jobs", "positions"), [(1, 3_000_000), (2, 1_000_000)])
def test_a_long_game_is_narrowed_from_both_sides(jobs, positions):
    row = rows("lost-games")[6]
    document = reviewed(from_json(row), positions, jobs=jobs)
    assert document["winnable_after"] < document["lost_after"] <= row["lost_after"]
    if jobs == 1:  # with threads, who gets the budget depends on the machine
        assert document["winnable_after"] >= row["winnable_after"]
        assert document["lost_after"] < row["lost_after"] - 3
        assert document["losing_move"] is None
        assert not document["turning_point"]["proven"]


def test_a_move_that_makes_the_win_much_longer_is_marked():
    row = rows("lost-games")[6]
    game = from_json(row).after(row["winnable_after"]).play(*row["a_solution"])
    findings = Findings(game.positions(), game.moves)
    assert not marks(findings)
    findings.search(0, Budget(positions=300_000), shortest=True)
    (mark,) = marks(findings)
    assert (mark.kind, mark.proven) == ("much-longer", False)
    assert findings.wins[mark.move - 1].cards < findings.wins[mark.move].cards == game.position.placed


def test_a_stop_gives_what_is_known():
    stop = Event()
    stop.set()
    document = analyse(from_json(rows("lost-games")[0]), budget=Budget(stop=stop)).to_json()
    assert document["interrupted"]
    assert (document["winnable_after"], document["lost_after"]) == (None, 63)


@pytest.mark.parametrize("stated", [["SW-x 2,0 E"], ["nonsense"], [7], "pass"])
def test_a_stated_solution_is_not_taken_on_trust(stated):
    game = replace(whole(HOLE), extra={"solution": stated})
    assert analyse(game, budget=Budget(positions=0)).hindsight.winnable_after is None


def test_a_proof_that_a_win_contradicts_is_a_fault():
    game = whole(HOLE)
    findings = Findings(game.positions(), game.moves)
    findings.note(2, Result(verdict=Verdict.UNSOLVABLE))
    with pytest.raises(EngineError):
        findings.offer(3, game.after(3).play("SW-x 2,0 E", "NS-N 1,1 E").moves[3:])


@pytest.mark.parametrize(
    ("case", "words"),
    [(14, "No turn is left for"), (1, "takes 5 more cards, and the limit leaves only 4")],
)
def test_a_lost_challenge_gets_a_plain_cause(case, words):
    assert words in reviewed(from_json(rows("lost-challenges")[case]))["reason"]


def test_a_remembered_game_is_proven_only_as_far_as_its_draws_are_known():
    assert analyse(HOLE, budget=Budget(positions=8_000_000)).hindsight.losing_move == 4
    document = analyse(HOLE | {"pile": [], "moves": []}, budget=Budget(positions=1_000_000)).to_json()
    assert [entry["verdict"] for entry in document["positions"]] == ["unknown"]
    assert document["review"]["chance_now"] > 0.5


@pytest.mark.parametrize("name", ["shuffle-solvable", "shuffle-unsolvable"])
def test_no_verdict_rests_on_a_shuffle_that_has_no_seed(name):
    game = fault(name)
    assert reviewed(game, 300_000)["positions"][0]["verdict"] == "unknown"


def test_a_game_that_was_won_past_such_a_shuffle_shows_no_sure_win():
    game = fault("shuffle-solvable")
    won = replace(game, moves=solve(replace(game, reshuffle_seed=0)).solution)
    document = reviewed(won, 100_000)
    assert won.position.order_made_up and (document["status"], document["winnable_after"]) == ("won", None)
