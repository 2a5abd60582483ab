"""A search for a win of a few cards that needs only the cards that the player knows.

A card that is face down counts as fitting wherever some unseen card would, but is never played. So a line stops where
an unknown card might force a move, and a line that gets through is legal whatever those cards are, alarms apart.
"""

from solver.jit.compiler import entry, inlined, kernel
from solver.jit.records import Array, Numbers, Record
from solver.kernel.integers import MoveCode
from solver.kernel.moves import DISCARD, EXCHANGE, PLACE, VERB, card_in, list_moves
from solver.kernel.shapes import STEP
from solver.kernel.state import AT_MAP, CARD_BITS, LOST, MAP, MAX_NAMES, WON, Setting, State
from solver.kernel.table import Table, is_open, open_range, show
from solver.kernel.turns import play, take_back
from solver.players.choice import Mind
from solver.players.knowledge import FACE_DOWN, Knowledge
from solver.players.shortlist import Shortlist, is_in_order, list_likely_removals

MOST_CARDS = 4
MOST_MOVES = 12  # of a line, with those that place no card
NO_WIN = -1
_STEPS_A_REMOVAL = 10  # any other move is one step


class Scope(Record):
    may_draw: bool  # else only lines count that draw no card
    steps: int
    removals: int  # of a map's choices, only so many are tried
    map_slack: int  # the cards that a map is assumed to save at most


class Frame(Record):
    state: State
    next: int  # the moves yet to try
    end: int


@entry(Mind, Setting, Table, Knowledge, [Frame], Scope)
def find_short_win(
    mind: Mind, setting: Setting, table: Table, known: Knowledge, frames: Array[Frame], scope: Scope
) -> MoveCode:
    """The first move of a win with the fewest cards, or NO_WIN."""
    show(table, known.laid, known.size)
    frames[0].state = known.state
    short, moves, steps = mind.short, mind.moves, 0
    for cards in range(1, MOST_CARDS + 1):
        limit, depth = known.state.placed + cards, 0
        frames[0].next = frames[0].end = 0
        _expand(frames[0], short, setting, table, moves, scope, limit)
        while depth >= 0:
            frame = frames[depth]
            if frame.next == frame.end or steps > scope.steps:
                depth -= 1
                if depth >= 0:
                    take_back(table, frames[depth].state, moves[frames[depth].next - 1])
                continue
            move, child = moves[frame.next], frames[depth + 1]
            frame.next += 1
            if not _is_known(move):
                continue
            steps += _STEPS_A_REMOVAL if frame.state.decision == AT_MAP else 1
            child.state = frame.state
            play(setting, table, child.state, move)
            if child.state.decision == WON:
                return int(moves[frames[0].next - 1])
            depth += 1
            child.next = child.end = frame.end
            drew = move & VERB == EXCHANGE or child.state.pile_size < frame.state.pile_size
            if child.state.decision < LOST and depth < MOST_MOVES and (scope.may_draw or not drew):
                _expand(child, short, setting, table, moves, scope, limit)
    return NO_WIN


@kernel
def _expand(
    frame: Frame, short: Shortlist, setting: Setting, table: Table, moves: Numbers, scope: Scope, limit: int
) -> None:
    """Give an empty frame its moves, unless no win is in reach by the time that `limit` cards are placed."""
    state, start = frame.state, frame.end
    if not _is_in_reach(setting, table, state, limit - state.placed, scope.map_slack):
        return
    if state.decision == AT_MAP:
        list_likely_removals(short, -1, table, moves[start:], scope.removals)
        for index in range(short.count):
            moves[start + index] = short.moves[index]
        frame.end += short.count
    elif start < len(moves) // 2:  # else many exchanges of large hands have filled the room
        frame.end = list_moves(setting, table, state, moves, start)


@inlined
def _is_in_reach(setting: Setting, table: Table, state: State, cards: int, map_slack: int) -> bool:
    """Whether so many known cards might cover every open cell, and bring the goal cards."""
    known, goals = int(state.alarm != 0), 0
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            card = state.hands[seat, index]
            known, goals = known + (card != FACE_DOWN), goals | setting.goal[card]
    for height in range(state.pile_size):
        known, goals = known + (state.pile[height] != FACE_DOWN), goals | setting.goal[state.pile[height]]
    cards = min(cards, known)
    if cards < 1 or setting.goals & ~(table.goals[table.size] | goals):
        return False
    halves = 0  # an open cell takes a whole card, or half of one if another is next to it
    start, end = open_range(table)
    for index in range(start, end):
        shared = False
        for side in range(4):
            shared |= is_open(table.grid[table.open_cells[index] + STEP[side]])
        halves += 2 - shared
    return halves <= 2 * (cards + (map_slack if state.decision == AT_MAP or (state.left[MAP] and cards > 1) else 0))


@inlined
def _is_known(move: MoveCode) -> bool:
    """Whether the move names only known cards. Of the orders of an exchange, one is enough."""
    if move & VERB == EXCHANGE:
        cards = move & ~VERB
        while cards >> CARD_BITS:
            cards >>= CARD_BITS
        return is_in_order(move) and cards & MAX_NAMES != FACE_DOWN  # which has the highest number, so comes last
    return (move & VERB != PLACE and move & VERB != DISCARD) or card_in(move) != FACE_DOWN
