"""What is said of a game as people remember it must hold for the true order, and for any other."""

import random
from dataclasses import replace

from solver.analysis.review import analyse
from solver.core.budget import Budget
from solver.engines.solve import solve
from solver.game.file import from_json
from solver.game.position import Status
from tests.lost_games import HOLE
from tests.reference import rows
from tests.remembering import remembered


def test_the_losing_move_is_proven_and_the_rest_estimated():
    document = analyse(from_json(HOLE), Budget(positions=2_000_000)).to_json()
    assert (document["losing_move"], document["pile_known"]) == (4, False)
    assert document["fair"]["at_start"]["playouts"]


def test_a_win_that_needs_unknown_cards_is_not_claimed():
    game = from_json(HOLE | {"pile": [], "moves": []})
    document = analyse(game, Budget(positions=1_000_000)).to_json()
    assert [entry["verdict"] for entry in document["positions"]] == ["unknown"]
    assert document["fair"]["now"]["estimate"] > 0.5


def test_a_win_holds_in_any_order_of_the_rest():
    game = from_json(HOLE)
    win = solve(game.after(0), budget=Budget(positions=100_000)).solution
    for seed in range(5):
        rest = random.Random(seed).sample(game.position.unseen, len(game.position.unseen))
        assert replace(game, pile=(*game.pile, *rest), rest_unknown=None, moves=win).position.status is Status.WON


def test_no_verdict_contradicts_the_true_order():
    verdicts = []
    for row in rows("traces")[::3]:
        real = from_json(row)
        if document := remembered(real):
            pairs = list(zip(real.positions(), from_json(document).positions(), strict=True))
            for truth, memory in pairs[-5:-1]:
                said = solve(memory, engine="search", budget=Budget(positions=3000))
                true = solve(truth, engine="search", budget=Budget(positions=3000))
                assert {said.verdict, true.verdict} != {"solvable", "unsolvable"}, row["id"]
                verdicts.append((said.verdict, said.engine))
    assert {("unsolvable", "rules"), ("unsolvable", "complete search")} <= set(verdicts)
    assert {"solvable", "unknown"} <= {verdict for verdict, _ in verdicts}
