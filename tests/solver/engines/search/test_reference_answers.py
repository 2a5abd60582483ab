"""The search on the reference cases."""

import json

from solver.engines.budget import Budget
from solver.engines.result import Verdict
from solver.engines.solve import solve
from solver.files.game_file import from_json
from solver.game.position import Status
from tests.reference import CASES, rows


def search(game, **options):
    return solve(game, engine="search", budget=Budget(positions=50_000_000), **options)


def test_every_verdict_and_shortest_length():
    for row in rows("verdicts"):
        result = search(from_json(row["game"]), shortest=True)
        assert (result.verdict, result.cards) == (row["verdict"], row.get("shortest")), row["id"]
        assert result.shortest == (result.verdict is Verdict.SOLVABLE)


def test_whole_deals_are_won():
    for row in rows("deals")[::3]:
        game = from_json(row["game"])
        assert game.play(*search(game).solution).position.status is Status.WON, row["id"]


def test_the_proven_pars():
    proven = [row for row in rows("deals") if row["proven"] and row["best_known"] <= 7]
    assert proven
    for row in proven:
        result = search(from_json(row["game"]), shortest=True)
        assert (result.cards, result.shortest, result.at_least) == (row["best_known"], True, row["best_known"])


def test_failed_challenges_turn_at_the_losing_move():
    for row in rows("lost-challenges")[::3]:
        game = from_json(row["game"])
        assert search(game.after(row["winnable_after"])).verdict is Verdict.SOLVABLE, row["id"]
        assert search(game.after(row["lost_after"])).verdict is Verdict.UNSOLVABLE, row["id"]


def test_a_game_in_which_no_two_cards_are_alike():
    game = from_json(json.loads((CASES / "faults" / "many-names.json").read_text()) | {"mode": "catch"})
    assert len(set(game.position.cards_left)) > 127
    assert game.play(*search(game).solution).position.status is Status.WON
