"""The complete search alone, so that the quick one cannot cover for it."""

from dataclasses import dataclass

from solver.engines.search.complete import depth_first
from solver.engines.search.complete.searcher import CompleteSearch, Transpositions
from solver.engines.search.pruning.switches import ALL_RULES, HALF_TURN
from solver.kernel.encoding import Encoded

EVERY_TABLE = ALL_RULES - HALF_TURN  # the rules that lose no final table


@dataclass
class Wins:
    shortest: int | None
    tables: dict  # the moves of a win, by the kernel's hash of its final table
    positions: int


def all_wins(position, bound=None, *, rules=EVERY_TABLE, memory=1 << 24, most_positions=None):
    """None if that takes more than `most_positions`, where each win counts for a few hundred."""
    game = Encoded(position)
    search = CompleteSearch(game, Transpositions(memory), rules)
    search.begin(bound or position.placed + position.cards_allowed, salt=0)
    lengths, lines = [], {}
    while (outcome := search.run(10_000)) != depth_first.EXHAUSTED:
        assert outcome != depth_first.OUT_OF_ROOM
        if outcome == depth_first.FOUND:
            lengths.append(search.win().cards)
            lines[search.won_table] = search.win().moves
        if most_positions and search.positions + 300 * len(lengths) > most_positions:
            return None
    return Wins(min(lengths, default=None), lines, search.positions)
