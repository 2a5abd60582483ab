"""The rescue's compiled table: cards are laid and lifted, with no hands, turns or effects.

A *piece* is a card as it lies, packed into one integer. Cards that differ only in an effect are of one *sort*, and the
*stock* counts the cards of each sort that are off the table. A piece is *at home* if the final table has just that
piece there. It is *kept* if pieces at home join it to the start card; all other cards of that table were taken back.

The grid is so large that no joined table can reach its edge, so a search on it has no window to look beyond.
"""

import numpy as np

from solver.game.cards import GOAL_KINDS
from solver.game.grid import DIRECTIONS
from solver.game.limits import MOST_CARDS
from solver.kernel.interface import Numbers, Record, count_bits, field, inlined, kernel, lowest_bit

WIDTH = 4 * MOST_CARDS + 9  # a chain of all cards in either direction, and a border
ORIGIN = WIDTH * (WIDTH // 2) + WIDTH // 2  # the square of cell 0,0
STEPS = (-WIDTH, 1, WIDTH, -1)  # by direction

# A piece, from the low bits up: the mouths of its north or west half (4), those of the other half (4), whether it
# lies north to south (1), its sort (6), and the square of its north or west half.
UPRIGHT_BIT, SORT_SHIFT, SQUARE_SHIFT = 8, 9, 15
MOST_SORTS = 64
PATTERNS = 64  # ways to put mouths on a card's six edges
EDGE_CODES = 256  # of a square: 16 times its edges that touch a card, plus those of them that meet a mouth

MOST_FITTING = 256  # pieces that can cover one square
MOST_OPEN = 6 * (MOST_CARDS + 1)


class Board(Record):
    # These never change.
    start: int
    home: Numbers = field(np.int64, WIDTH * WIDTH)  # the final table's piece on each square, or 0
    patterns: Numbers = field(np.int64, MOST_SORTS)  # a bit for each pattern that a sort can show
    goal: Numbers = field(np.int64, MOST_SORTS)  # which goal a sort meets, from 1, or 0
    # For a card whose other half lies in a direction: the patterns that suit the edge code of the square itself,
    # those that suit the code of the other square, and each pattern as a piece of sort 0 on square 0.
    suits_near: Numbers = field(np.int64, (len(DIRECTIONS), EDGE_CODES))
    suits_far: Numbers = field(np.int64, (len(DIRECTIONS), EDGE_CODES))
    as_piece: Numbers = field(np.int64, (len(DIRECTIONS), PATTERNS))
    goals: int
    # `lay` and `lift` keep these.
    piece_on: Numbers = field(np.int64, WIDTH * WIDTH)
    edges: Numbers = field(np.int16, WIDTH * WIDTH)
    stock: Numbers = field(np.int64, MOST_SORTS)
    in_stock: int  # a bit for each sort
    spare: int  # the cards in stock
    goal_cards: Numbers = field(np.int64, 1 + len(GOAL_KINDS))  # on the table, by goal
    journal: Numbers = field(np.int64, 4 * MOST_CARDS)  # each piece laid, and minus each piece lifted
    changes: int
    # `survey` fills these, and `lay` adds to `opened`.
    pieces: Numbers = field(np.int64, MOST_CARDS + 1)  # the start card, the kept ones, then the rest in a legal order
    size: int
    kept: int  # without the start card
    opened: Numbers = field(np.int64, 2 * MOST_OPEN)  # every open square, and some that were covered since
    opened_count: int
    reached: Numbers = field(np.int64, WIDTH * WIDTH)  # the number of the last survey that came to a square
    surveys: int


@inlined
def first_square(piece: int) -> int:
    return piece >> SQUARE_SHIFT


@inlined
def square_of(piece: int, half: int) -> int:
    return first_square(piece) + half * (1 + (piece >> UPRIGHT_BIT & 1) * (WIDTH - 1))


@inlined
def mouths_of(piece: int, half: int) -> int:
    return piece >> 4 * half & 15


@inlined
def sort_of(piece: int) -> int:
    return piece >> SORT_SHIFT & MOST_SORTS - 1


@inlined
def needed(board: Board, square: int) -> int:
    """The edges of a square that a tunnel runs into."""
    return int(board.edges[square]) & 15


@inlined
def is_open(board: Board, square: int) -> bool:
    return bool(board.piece_on[square] == 0) and needed(board, square) != 0


@kernel
def missing_goals(board: Board) -> int:
    missing = 0
    for goal in range(1, board.goals + 1):
        missing += board.goal_cards[goal] == 0
    return missing


@kernel
def change(board: Board, signed_piece: int) -> None:
    """Lay a piece that fits, or lift minus a piece. `undo` takes it back."""
    board.journal[board.changes] = signed_piece
    board.changes += 1
    _apply(board, signed_piece)


@kernel
def undo(board: Board, changes: int) -> None:
    """Go back to when there were so many changes. What a survey has filled in is not restored."""
    while board.changes > changes:
        board.changes -= 1
        _apply(board, -board.journal[board.changes])


@kernel
def _apply(board: Board, signed_piece: int) -> None:
    piece, sign = abs(signed_piece), 1 if signed_piece > 0 else -1
    sort = sort_of(piece)
    board.stock[sort] -= sign
    board.spare -= sign
    board.in_stock = board.in_stock & ~(1 << sort) | (board.stock[sort] > 0) << sort
    board.goal_cards[board.goal[sort]] += sign
    for half in range(2):
        square, mouths = square_of(piece, half), mouths_of(piece, half)
        board.piece_on[square] = max(signed_piece, 0)
        for side in range(len(STEPS)):
            board.edges[square + STEPS[side]] ^= (16 | mouths >> side & 1) << (side ^ 2)


@kernel
def lay(board: Board, piece: int) -> None:
    """Lay a piece that fits, and add the squares that it opens to `opened`."""
    for half in range(2):
        for side in range(len(STEPS)):
            beyond = square_of(piece, half) + STEPS[side]
            if mouths_of(piece, half) >> side & 1 and board.piece_on[beyond] == 0 and needed(board, beyond) == 0:
                board.opened[board.opened_count] = beyond
                board.opened_count += 1
    change(board, piece)


@kernel
def survey(board: Board) -> None:
    """Walk the tunnels from the start card, and list the pieces and the open squares that they reach."""
    board.surveys += 1
    board.pieces[0] = board.start
    board.reached[first_square(board.start)] = board.surveys
    board.size, board.opened_count = 1, 0
    for at_home_only in (True, False):
        board.kept = board.size - 1  # true once the first round is over
        index = 0
        while index < board.size:
            piece = board.pieces[index]
            index += 1
            mouths = piece & 255
            while mouths:
                bit = lowest_bit(mouths)
                mouths &= mouths - 1
                square = square_of(piece, bit >> 2) + STEPS[bit & 3]
                other = board.piece_on[square]
                mark = first_square(other) if other else square
                if board.reached[mark] == board.surveys or (other and at_home_only and other != board.home[square]):
                    continue
                board.reached[mark] = board.surveys
                if other:
                    board.pieces[board.size] = other
                    board.size += 1
                else:
                    board.opened[board.opened_count] = square
                    board.opened_count += 1


@kernel
def lift_if_cut_off(board: Board, piece: int) -> None:
    """Lift the piece if it lies on the table and the last survey has not reached it."""
    square = first_square(piece)
    if board.piece_on[square] == piece and board.reached[square] != board.surveys:
        change(board, -piece)


@kernel
def list_fitting(board: Board, square: int, out: Numbers) -> int:
    """Write each piece from the stock that can cover an empty square to `out`, and give their number."""
    count = 0
    for side in range(len(STEPS)):
        other = square + STEPS[side]
        if board.piece_on[other]:
            continue
        suitable = board.suits_near[side, board.edges[square]] & board.suits_far[side, board.edges[other]]
        sorts = board.in_stock
        while sorts:
            sort = lowest_bit(sorts)
            sorts &= sorts - 1
            patterns = suitable & board.patterns[sort]
            here = (square << SQUARE_SHIFT) + (sort << SORT_SHIFT)
            while patterns:
                out[count] = here + board.as_piece[side, lowest_bit(patterns)]
                patterns &= patterns - 1
                count += 1
    return count


@kernel
def tunnels_closed_by(board: Board, piece: int) -> int:
    """The open tunnels that a fitting piece would close, less those that it would open."""
    met = count_bits(needed(board, square_of(piece, 0)) | needed(board, square_of(piece, 1)) << 4)
    return 2 * met - count_bits(piece & 255)
