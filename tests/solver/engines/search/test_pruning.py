"""Each pruning rule saves work and changes no answer, on games where its bound is tight."""

from functools import cache

import pytest

import solver
from solver.engines.search.pruning.switches import ALL_RULES, BURIED_ORDER, OPEN_CELLS, RULES, TRANSPOSITIONS
from solver.game.file import from_json
from solver.game.position import Status
from tests.small_positions import COUNT
from tests.solver.engines.search.searching import all_wins
from tests.solver.engines.search.tight_games import tight_game

PLAIN = OPEN_CELLS | TRANSPOSITIONS | BURIED_ORDER
EFFORT = 60_000


@cache
def judged():
    """Each game with the highest bound that the plain search can afford, and its answer there."""
    cases = []
    for seed in range(COUNT // 2):
        position, last = tight_game(seed).position, None
        for bound in range(1, 9) if position.status is Status.PLAYING else ():
            if not (wins := all_wins(position, bound, pruning=PLAIN, most_positions=EFFORT)):
                break
            last = (seed, position, bound, wins)
            if wins.tables:
                break
        cases += [last] if last else []
    return cases


@cache
def with_all_rules():
    return [all_wins(position, bound) for _, position, bound, _ in judged()]


def test_all_rules_together_lose_no_win():
    assert sum(bool(wins.tables) for *_, wins in judged()) > len(judged()) // 5
    for (seed, _, _, plain), pruned in zip(judged(), with_all_rules(), strict=True):
        assert pruned.tables.keys() == plain.tables.keys(), seed


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_saves_positions_and_changes_no_answer(rule):
    saved = 0
    for (seed, position, bound, _), pruned in zip(judged(), with_all_rules(), strict=True):
        other = all_wins(position, bound, pruning=ALL_RULES - RULES[rule], most_positions=2 * EFFORT)
        assert other is None or other.tables.keys() == pruned.tables.keys(), seed
        saved += other is None or other.positions > pruned.positions
    assert saved


@pytest.mark.parametrize("spoilers", [[], ["NSW-NES"], ["NSW-NES:map"], ["NSW-NES", "NSW-NES"]])
def test_a_map_that_clears_the_table(spoilers):
    """Cards that only open tunnels must be played first, and then the start card is closed in the fewest possible."""
    hands = [[card] for card in [*spoilers, "NS-NS:map"]]
    position = from_json({"hands": hands, "pile": ["N-N", "N-N", "W-x"] * 6}).position
    assert all_wins(position, len(spoilers) + 4).shortest == len(spoilers) + 4


@pytest.mark.parametrize("seed", range(4))
def test_whole_deals_with_and_without_the_map_rules(seed):
    position = solver.deal(seed, players=seed + 1).opening
    assert all_wins(position, 5).tables.keys() == all_wins(position, 5, pruning=PLAIN).tables.keys()
