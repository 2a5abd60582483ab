"""The removals that are part of some guess of map_bound.py. No other removal leads to a win."""

from solver.engines.search.pruning.bounds import Bounds
from solver.engines.search.pruning.first_guesses import Network, trace_network
from solver.engines.search.pruning.map_bound import Guesses
from solver.jit.bits import lowest_bit
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers
from solver.kernel.moves import REMOVE
from solver.kernel.table import Table


@kernel
def list_guessed(guesses: Guesses, network: Network, now: Bounds, table: Table, moves: Numbers, end: int) -> int:
    """Write each legal removal of three cards of one guess from `moves[end]` on, and return where they end.

    More than three cards must lie beside the start card. This is much quicker than listing every legal removal first.
    """
    trace_network(network, table)
    thirds = network.met_at  # no longer needed, so it takes the third cards that go with each first and second
    for first in range(table.size):
        for second in range(first + 1, table.size):
            thirds[first, second] = 0
    for index in range(now.first_guess, now.last_guess):
        after_first = guesses.stack[index].removed
        while after_first:
            first = lowest_bit(after_first)
            after_first = after_second = after_first & after_first - 1
            while after_second:
                second = lowest_bit(after_second)
                after_second &= after_second - 1
                unlisted = after_second & ~thirds[first, second]
                thirds[first, second] |= unlisted
                while unlisted:
                    third = lowest_bit(unlisted)
                    unlisted &= unlisted - 1
                    moves[end] = REMOVE | first | second << 8 | third << 16
                    end += _are_joined(network, (1 << table.size) - 1 ^ (1 << first | 1 << second | 1 << third))
    return end


@inlined
def _are_joined(network: Network, cards: int) -> bool:
    """Whether tunnels lead from the start card to all these cards."""
    unreached, frontier = cards ^ 1, 1
    while frontier:
        met = network.joined[lowest_bit(frontier)] & unreached
        frontier, unreached = frontier & frontier - 1 | met, unreached ^ met
    return not unreached
