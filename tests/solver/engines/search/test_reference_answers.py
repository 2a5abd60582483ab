"""The search on the reference cases."""

import json

from solver.engines.budget import Budget
from solver.engines.quick_win import quick_win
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
    game = from_json(json.loads((CASES / "faults" / "many-names.json").read_text()))
    assert len(set(game.position.cards_left)) > 127
    assert game.play(*search(game).solution).position.status is Status.WON


def test_one_pass_of_the_beam_wins_from_a_drifting_table():
    games = [from_json(row["game"]).after(row["winnable_after"] - 8) for row in rows("lost-games")[::4]]
    wins = [(game, win) for game in games if (win := quick_win(game.position, 60, Budget()))]
    assert len(wins) > len(games) // 2
    assert all(game.play(*win).position.status is Status.WON for game, win in wins)


def test_a_pile_with_the_ladder_at_the_bottom_is_won_by_getting_stuck():
    for row in rows("hard-orders")[13::7]:
        result = search(from_json(row["game"]))
        assert (result.verdict, result.exchanges > 0) == (Verdict.SOLVABLE, True), row["id"]


def test_one_player_gets_stuck_on_a_table_of_branches_to_reach_the_last_card():
    games = [from_json(row["game"]) for row in rows("hard-orders") if row["kind"] == "branches-first"]
    results = (solve(game, budget=Budget(positions=1_500_000)) for game in games if len(game.hands) == 1)
    assert any(result.verdict is Verdict.SOLVABLE for result in results)
