"""The order in which the complete search tries placements. It changes how soon a win is found, and nothing else."""

from solver.engines.search.pruning.cell_bitset import Cells, cards_to_cover, open_after
from solver.kernel.interface import EDGES, PLACE, VERB, Numbers, Table, count_bits, joints_of, kernel, tunnels_opened

SORTED_PLIES = 3  # further down the sorting would cost more than it saves
_MOVE_BITS = 40  # a placing move fits in these, as PLACE is 0, and its score is put above them


@kernel
def sort_best_first(table: Table, open_cells: Cells, moves: Numbers, start: int, end: int) -> None:
    """Those that leave the least open come first."""
    for index in range(start, end):
        move = int(moves[index])
        if move & VERB == PLACE:
            after = open_after(open_cells, move, joints_of(table, move))
            move |= 2 * cards_to_cover(after) + count_bits(after) + tunnels_opened(table, move) + EDGES << _MOVE_BITS
        while index > start and moves[index - 1] > move:
            moves[index] = moves[index - 1]
            index -= 1
        moves[index] = move
    for index in range(start, end):
        if moves[index] & VERB == PLACE:
            moves[index] &= (1 << _MOVE_BITS) - 1
