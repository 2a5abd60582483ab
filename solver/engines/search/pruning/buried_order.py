"""Buried order: if no line from a position reached the exchanged cards, their order under the pile does not matter.

Argument. Two positions that differ only in that order have the same moves, with the same results, until a buried card
is drawn or burnt or the pile is shuffled. `play` reports each of those as `unburied`. No bound depends on the order:
timing.py stops at the buried cards, reachable_hands.py notes an empty hand where it would draw one, and what was
inherited about timing has run out by the exchange. So if the search below one position met no such move, it would go
just the same way below the other. A line that was cut off as a transposition of one particular order counts as having
met one.

Where that holds for all the moves tried from a position so far, its exchanges in other orders need not even be played.

    pile:  p q r s t a b        After the exchange "a b", every line ended before t was drawn.
    pile:  p q r s t b a        So the exchange "b a" is not searched.
"""

from solver.engines.search.pruning.transpositions import see, was_seen
from solver.jit.compiler import inlined
from solver.jit.records import Numbers
from solver.kernel.integers import Key, MoveCode
from solver.kernel.moves import VERB
from solver.kernel.state import CARD_BITS, MAX_NAMES, State
from solver.kernel.table import Table


@inlined
def was_seen_in_any_order(seen: Numbers, table: Table, state: State, key: Key) -> bool:
    """`key` leaves out the order, here and below."""
    return state.buried != 0 and was_seen(seen, table.key[table.size], key)


@inlined
def see_in_any_order(seen: Numbers, table: Table, state: State, key: Key) -> None:
    if state.buried:
        see(seen, table.key[table.size], key)


@inlined
def is_reordering(exchange: MoveCode) -> bool:
    """Whether the same cards were tried before in another order. The order with falling numbers always comes first."""
    cards = exchange & ~VERB
    while cards and cards & MAX_NAMES >= cards >> CARD_BITS & MAX_NAMES:
        cards >>= CARD_BITS
    return cards != 0
