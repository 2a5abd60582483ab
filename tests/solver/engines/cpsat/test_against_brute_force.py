"""docs/cpsat.md has the command for the long run."""

import pytest

from solver.engines.budget import Budget
from solver.engines.cpsat import decide, driver, proof
from solver.engines.result import Verdict
from tests.small_positions import COUNT, RARE_SEEDS, RULES, small_position


def assert_agrees(small):
    result, shortest = decide(small.game.position, Budget(), shortest=True), small.answer.shortest
    if shortest is None:
        assert result.verdict is Verdict.UNSOLVABLE, small.seed
    else:
        assert (result.cards, result.at_least, result.shortest) == (shortest, shortest, True), small.seed
        assert small.game.play(*result.solution).position.status == "won", small.seed


@pytest.mark.parametrize("rule", RULES)
def test_verdict_and_shortest_length_are_those_of_the_brute_force(rule):
    for seed in range(RULES.index(rule), COUNT // 3, len(RULES)):
        assert_agrees(small_position(seed))


@pytest.mark.parametrize("rule", RARE_SEEDS)
def test_positions_that_need_a_rule_which_few_do(rule):
    for small in map(small_position, RARE_SEEDS[rule]):
        assert (small.rule, small.needs_its_rule) == (rule, True)
        assert_agrees(small)


def test_descents_change_neither(monkeypatch):
    monkeypatch.setattr(proof, "HARD_CONFLICTS", -1)
    monkeypatch.setattr(driver, "SHORT_GAME", 0)
    for seed in range(0, COUNT, 40):
        assert_agrees(small_position(seed))
