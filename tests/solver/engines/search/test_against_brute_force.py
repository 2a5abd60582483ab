"""The search against every line of the reference rules. BANDIDA_SMALL_POSITIONS sets how many positions it takes."""

import pytest

from solver.engines.budget import Budget
from solver.engines.result import Verdict
from solver.engines.search.pruning.switches import RULES
from solver.engines.solve import final_tables, solve
from solver.game.moves import Exchange
from solver.game.position import Status
from solver.game.restrictions import Without
from tests.brute_force import brute_force, final_table
from tests.small_positions import COUNT, small_position
from tests.solver.engines.search.searching import EVERY_TABLE, all_wins

SETTINGS = {f"no {name}": {"rules": EVERY_TABLE & ~rule} for name, rule in RULES.items()} | {
    "no rule": {"rules": 0},
    "four transpositions": {"memory": 40},
}


def small_positions():
    return map(small_position, range(COUNT))


@pytest.mark.parametrize("setting", SETTINGS)
def test_the_complete_search_finds_every_final_table_and_the_shortest_win(setting):
    for small in small_positions():
        position, answer = small.game.position, small.answer
        wins = all_wins(position, **SETTINGS[setting])
        assert (wins.shortest, len(wins.tables)) == (answer.shortest, len(answer.final_tables)), small.seed
        if answer.shortest:
            assert all_wins(position, answer.shortest, **SETTINGS[setting]).shortest == answer.shortest, small.seed


def test_solve_and_final_tables():
    for small in small_positions():
        result = solve(small.game, shortest=True, engine="search", time_limit=None)
        assert result.verdict is (Verdict.SOLVABLE if small.answer.shortest else Verdict.UNSOLVABLE), small.seed
        assert (result.cards, result.shortest) == (small.answer.shortest, bool(small.answer.shortest)), small.seed
        endings = final_tables(small.game.position, cap=10_000, budget=Budget())
        assert endings.complete
        assert len(endings.wins) == len(small.answer.final_tables)
        assert {final_table(small.game.play(*win).position.table) for win in endings.wins} == small.answer.final_tables


@pytest.mark.parametrize("without", Without, ids=lambda without: without.name)
def test_doing_without(without):
    mattered = 0
    for small in (small for small in small_positions() if small.answer.shortest):
        found = solve(small.game, shortest=True, engine="search", time_limit=None, without=without).cards
        if found != small.answer.shortest or small.seed % 8 == 0:
            answer = brute_force(small.game.position, allowed=lambda *step: not without.broken_by(*step))
            assert found == answer.shortest, small.seed
            mattered += found != small.answer.shortest
    assert mattered


def test_of_the_shortest_wins_one_with_the_fewest_exchanges_is_given():
    digging = 0
    for small in small_positions():
        result = solve(small.game, shortest=True, engine="search", time_limit=None)
        if result.exchanges:
            digging += 1
            assert not wins_within(small.game.position, result.cards, result.exchanges - 1), small.seed
    assert digging > 10


def wins_within(position, cards, exchanges):
    if position.status is not Status.PLAYING or position.placed >= cards:
        return position.status is Status.WON
    moves = ((move, exchanges - isinstance(move, Exchange)) for move in position.legal_moves())
    return any(wins_within(position.play(move), cards, left) for move, left in moves if left >= 0)
