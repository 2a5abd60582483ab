"""Moves as integers, and the legal ones in compiled code.

The verb is in the top bits. Below it, a placing move has a placement (shapes.py) and its card; a removal is as in
removals.py; a discard has its card; an exchange has eight bits for each card, the first to go under lowest.
"""

from solver.jit.bits import count_bits, lowest_bit
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers
from solver.kernel.integers import CardNumber, MoveCode, Placement, Seat
from solver.kernel.removals import list_removals
from solver.kernel.shapes import MAX_CARDS, PLACEMENT, placement
from solver.kernel.state import (
    AFTER_EXCHANGE,
    AT_ALARM,
    AT_DISCARD,
    AT_MAP,
    CARD_BITS,
    LOST,
    MAX_NAMES,
    Setting,
    State,
    hand_shapes,
)
from solver.kernel.table import Table, is_open, open_range, slot_over, slot_shapes

PLACE, REMOVE, DISCARD, EXCHANGE, PASS = (verb << 58 for verb in range(5))
VERB = 7 << 58
_CARD_SHIFT = PLACEMENT.bit_length()
MAX_MOVES = MAX_CARDS**3 // 6  # of one position: any three cards for the map


@inlined
def card_in(move: MoveCode) -> CardNumber:
    """The card of a placing move or a discard."""
    return move >> _CARD_SHIFT & MAX_NAMES


@inlined
def placing(card: CardNumber, place: Placement) -> MoveCode:
    return place | card << _CARD_SHIFT


@inlined
def mover(setting: Setting, state: State) -> Seat:
    seat = (state.turn + (lowest_bit(state.discarders) if state.discarders else 0)) % setting.players
    return seat


@kernel
def list_moves(setting: Setting, table: Table, state: State, moves: Numbers, start: int) -> int:
    """Write each distinct legal move from `moves[start]` on, and return where they end."""
    if state.decision >= LOST:
        return start
    if state.decision == AT_MAP:
        return list_removals(table, REMOVE, moves, start)
    if state.decision == AT_DISCARD:
        return _list_discards(state, mover(setting, state), moves, start)
    end = _list_placements(setting, table, state, moves, start)
    if end == start and state.held[state.turn] and state.pile_size:
        return _list_exchanges(setting, state, moves, start)
    if end == start or state.decision == AFTER_EXCHANGE:
        moves[end] = PASS
        end += 1
    return end


@inlined
def _list_placements(setting: Setting, table: Table, state: State, moves: Numbers, end: int) -> int:
    alarm, seat = state.decision == AT_ALARM, state.turn
    offered = setting.shapes[state.alarm] if alarm else hand_shapes(setting, state, seat)
    start, stop = open_range(table)
    for index in range(start, stop):
        for way in range(4):
            cell, vertical = slot_over(table.open_cells[index], way)
            fitting = slot_shapes(table, cell, vertical) & offered
            if not fitting or (way >= 2 and is_open(table.grid[cell])):  # then the slot is listed under that cell
                continue
            previous = 0
            for held in range(1 if alarm else state.held[seat]):
                card = int(state.alarm if alarm else state.hands[seat, held])
                shapes = fitting & setting.shapes[card] if card != previous else 0
                previous = card
                for _ in range(count_bits(shapes)):
                    shape = lowest_bit(shapes)
                    shapes ^= 1 << shape
                    moves[end] = placing(card, placement(cell, vertical, shape, setting.goal[card]))
                    end += 1
    return end


@inlined
def _list_discards(state: State, seat: Seat, moves: Numbers, end: int) -> int:
    for index in range(state.held[seat]):
        if not index or state.hands[seat, index] != state.hands[seat, index - 1]:
            moves[end] = DISCARD | state.hands[seat, index] << _CARD_SHIFT
            end += 1
    return end


@kernel
def _list_exchanges(setting: Setting, state: State, moves: Numbers, start: int) -> int:
    """Each listed exchange is extended in turn by each card that it leaves in the hand."""
    hand, end, shorter = state.hands[state.turn], start, start - 1
    while shorter < end:
        cards = 0 if shorter < start else int(moves[shorter]) & ~VERB
        copies = 0
        for index in range(state.held[state.turn]):
            copies = copies + 1 if index and hand[index] == hand[index - 1] else 1
            used = shift = 0
            while cards >> shift:
                used += cards >> shift & MAX_NAMES == hand[index]
                shift += CARD_BITS
            if copies == used + 1:
                moves[end] = EXCHANGE | cards | hand[index] << shift
                end += 1
        shorter += 1
    if not setting.exchange_whole_hand:
        return end
    kept = start
    for index in range(start, end):
        moves[kept] = moves[index]
        kept += (moves[index] & ~VERB) >> CARD_BITS * (state.held[state.turn] - 1) != 0
    return kept
