"""The frozen edition counts positions exactly as release 1.0 did, which made tests/cases/frozen-counts.jsonl.

If this fails, published challenges would change. Mend the code, never the counts.
"""

from dataclasses import replace

import pytest

import solver
from solver.engines.budget import Budget
from solver.engines.frozen import solve_frozen
from solver.engines.solve import final_tables
from solver.files.game_file import from_json
from solver.game.restrictions import Without
from tests.reference import rows


@pytest.mark.parametrize("ask", ["any", "shortest", "final tables"])
def test_the_answers_and_counts_are_those_of_the_release(ask):
    midgames = {row["id"]: row["game"] for row in rows("midgames")}
    questions = [row for row in rows("frozen-counts") if row["ask"] == ask]
    assert questions
    for row in questions:
        if "deal" in row:
            game = replace(solver.deal(**row["deal"]), max_cards=row["max_cards"])
        else:
            game = from_json(row.get("game") or midgames[row["midgame"]])
        budget = Budget(positions=1_000_000)
        if ask == "final tables":
            endings = final_tables(game.position, cap=2, budget=budget)
            answer = [len(endings.wins), endings.complete]
        else:
            without = Without[row.get("without", "NOTHING")]
            result = solve_frozen(game.position, budget, shortest=ask == "shortest", without=without)
            answer = [result.verdict, result.at_least]
        assert [*answer, budget.spent] == row["answer"], row
