"""A skim is a pass of the complete search that leaves out lines on purpose. It finds wins, and proves nothing.

Most of a search with a map goes into trying every place for the cards that the map will remove, though for most wins
nearly any place will do. A skim lets a card be such a throwaway only if it is the first move with that card, or the
first on that open cell. It also plays only one map, and never digs for it. So it takes a small part of the time, and is
run before the real search of each length.
"""

from solver.engines.search.pruning.cell_bitset import Cells, covered_by
from solver.kernel.interface import MoveCode, Record, card_in, inlined


class Throwaways(Record):
    """What has been tried from one position."""

    cards: int  # a bit for each card number, modulo 64
    cells: Cells


@inlined
def is_new_throwaway(tried: Throwaways, open_cells: Cells, move: MoveCode) -> bool:
    card, cells = 1 << (card_in(move) & 63), covered_by(move) & open_cells
    is_new = card & ~tried.cards != 0 or cells & ~tried.cells != 0
    tried.cards |= card
    tried.cells |= cells
    return is_new
