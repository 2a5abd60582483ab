"""With no seed, what the search says holds for every shuffle of alarm5."""

from dataclasses import replace
from functools import cache

from solver.engines.budget import Budget
from solver.engines.result import Verdict
from solver.engines.search.engine import Search, wins_by_final_table
from solver.game.cards import parse_card
from solver.game.position import Status
from tests.brute_force import TooManyPositionsError, brute_force
from tests.small_positions import NO_TUNNEL, small_positions


def keeps_the_order(position, move):
    return not position.play(move).reshuffled


@cache
def shuffling():
    """Small games with a goal card, each with an alarm5 put among the first cards of its pile."""
    found = []
    for small in small_positions():
        position = small.game.position
        if position.mode.goals and position.status is Status.PLAYING and position.pile and not position.reshuffled:
            alarm, at = parse_card("NW-S:alarm5"), small.seed % 3
            pile = (*position.pile[:at], alarm, *position.pile[at:], *[NO_TUNNEL] * (small.seed % 7))
            position = replace(position, pile=pile, reshuffle_seed=None)
            try:
                sure = brute_force(position, allowed=keeps_the_order, most_positions=300)
                seeded = [brute_force(replace(position, reshuffle_seed=n), most_positions=300) for n in range(3)]
            except TooManyPositionsError:
                continue
            found.append((position, sure, [answer.shortest for answer in seeded if answer.shortest]))
    return found


def test_no_win_passes_the_shuffle_and_no_shuffle_beats_the_bound():
    hanging = refuted = 0
    for position, sure, lucky in shuffling():
        search = Search(position, shortest=True, memory=1 << 24)
        search.run(Budget())
        result = search.result()
        assert result.cards == sure.shortest
        assert all(result.at_least <= cards for cards in lucky)
        if result.verdict is Verdict.UNSOLVABLE:
            assert not lucky
            refuted += 1
        elif not result.shortest:
            assert result.meets_shuffle
            *before, last = search.opening()
            for move in before:
                position = position.play(move)
            assert keeps_the_order(position, last) == position.reshuffled
            hanging += bool(lucky)
    assert hanging
    assert refuted


def test_the_final_tables_are_complete_only_if_no_shuffle_adds_one():
    for position, sure, lucky in shuffling():
        wins = list(wins_by_final_table(position, Budget(), 1 << 24))
        assert len([win for win in wins if win is not None]) == len(sure.final_tables)
        assert None not in wins or not lucky or sure.shortest == min(lucky)
