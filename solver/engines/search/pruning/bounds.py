"""What the rules have found out about the wins from one position.

Each field is a fact about every such win. A win from a child is also a win from its parent, so a child starts from
what is known of the parent. Only a removal starts afresh, because most of the facts end there.
"""

from solver.engines.search.pruning.cell_bitset import Cells
from solver.jit.records import Record
from solver.kernel.integers import ShapeSet


class Bounds(Record):
    left: int  # it places at most so many more cards,
    shapes: ShapeSet  # all of these shapes,
    open: Cells  # and if it is direct, it covers these cells
    bandido_due: bool  # it has yet to place Bandido's card. False may also mean that no rule is to use this.
    direct: bool  # it may be direct
    maps: int  # at most so many maps remove cards in it,
    map_at: int  # and the first is at best the nth card placed from now, or 0 if it has just been placed
    dig_first: bool  # some hand is stuck before that map
    # Unless a map comes first, it places at least so many cards before any hand or drawn alarm fits nowhere, and so
    # before any exchange or pass.
    stuck_at: int
    # If `guessing`, the cards of this table that it removes are one of these guesses on map_bound.py's stack.
    guessing: bool
    first_guess: int
    last_guess: int
