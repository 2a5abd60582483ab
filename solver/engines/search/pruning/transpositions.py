"""Transpositions: a position that the search has entered before, with the same bound, has no win that is new.

Argument. The key holds all that the rules of the game look at: the table, hands, pile, limits, turn and cards placed.
It leaves out the `Bounds` that were inherited on the way there. It may, because those are facts about every win from
the position, whichever way they were found: the first visit skipped no win. A position is marked when it is entered,
not when it is done, which is safe because no line leads back to it (complete/depth_first.py). That holds for the
coarser keys of last_cards.py too, as the card that fits, and rises through the pile, keeps a class of its own.
Forgetting a mark costs time and nothing else.

    a a . .      a a b b      . . b b      One player places a and then b, or b and then a.
    # # # #  ->  # # # #  <-  # # # #      The table, the hand and the pile end up the same.
"""

from solver.jit.bits import add, mix, rotate
from solver.jit.compiler import inlined
from solver.jit.records import Numbers
from solver.kernel.integers import Key


@inlined
def slot_of(seen: Numbers, table_key: Key, state_key: Key) -> tuple[int, int]:
    """The place and the mark come from different mixes, so a larger table makes a false match no likelier."""
    return mix(add(table_key, state_key)) & len(seen) - 1, table_key ^ rotate(state_key, 29)


@inlined
def was_seen(seen: Numbers, table_key: Key, state_key: Key) -> bool:
    index, mark = slot_of(seen, table_key, state_key)
    return bool(seen[index] == mark)


@inlined
def see(seen: Numbers, table_key: Key, state_key: Key) -> bool:
    """Remember the position, and say whether it was there already."""
    index, mark = slot_of(seen, table_key, state_key)
    before, seen[index] = seen[index], mark
    return bool(before == mark)
