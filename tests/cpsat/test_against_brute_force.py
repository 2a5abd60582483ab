"""Set BANDIDA_SMALL_POSITIONS=3000 for the long run."""

import pytest

from solver.budget import Budget
from solver.cpsat import decide
from solver.result import Verdict
from tests.small_positions import COUNT, RULES, small_position


@pytest.mark.parametrize("rule", RULES)
def test_verdict_and_shortest_length_are_those_of_the_brute_force(rule):
    for small in map(small_position, range(RULES.index(rule), COUNT, len(RULES))):
        result = decide(small.game.position, Budget(), shortest=True)
        if small.answer.shortest is None:
            assert result.verdict is Verdict.UNSOLVABLE, small.seed
        else:
            assert (result.cards, result.at_least, result.shortest) == (*[small.answer.shortest] * 2, True), small.seed
            assert small.game.play(*result.solution).position.status == "won", small.seed
