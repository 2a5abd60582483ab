"""The complete search: depth first, in playing order, for a win of at most `bound` cards.

No line can go on for ever. A game that is not lost has a card that fits; that card cannot be exchanged, every
exchange brings it nearer the top of the pile, and once held it forces a placement.
"""

from typing import TypeAlias

import numpy as np

from solver.engines.search.complete.node_bounds import FEW_CARDS, OUTLOOK, Outlook, is_hopeful, is_worth_playing
from solver.engines.search.pruning.any_order import CLOSING, Closing, may_close
from solver.engines.search.pruning.map_bound import GUESS, MAX_LEFT, MAX_TABLE
from solver.engines.search.pruning.reachable_hands import PROSPECT
from solver.engines.search.pruning.stuck import SPOILING, Spoiling
from solver.engines.search.pruning.switches import ANY_ORDER, BURIED_ORDER, LAST_CARD, TRANSPOSITIONS
from solver.engines.search.pruning.transpositions import see, was_seen
from solver.kernel.bits import add, mix
from solver.kernel.compiler import Numbers, Record, Records, entry, inlined, record
from solver.kernel.hashes import last_card_keys, state_key
from solver.kernel.moves import MAX_MOVES, REMOVE, VERB
from solver.kernel.restrictions import list_allowed
from solver.kernel.state import SETTING, STATE, WON, Setting, State, cards_left, hand_shapes, shapes_left
from solver.kernel.table import TABLE, Table, any_fits
from solver.kernel.turns import play, take_back

PAUSED, FOUND, EXHAUSTED, OUT_OF_ROOM = range(4)
NOT_BEGUN = -1
_CLOSING_EFFORT = 300

Search: TypeAlias = Record
SEARCH = record(
    bound=np.int64,
    pruning=np.int64,
    salt=np.int64,  # differs between searches that use one transposition table
    shared_plies=np.int64,  # so many plies are walked by every thread; below them the first to arrive does the work
    ply=np.int64,
    positions=np.int64,
    stored=np.int64,
    won_in=np.int64,
    won_table=np.int64,
)

Frame: TypeAlias = Record
FRAME = record(
    next=np.int64,  # the stretch of `moves` that is yet to be tried
    end=np.int64,
    key=np.int64,
    closable=np.bool_,  # closing.py has been asked about this table
    order_mattered=np.bool_,  # some line from here has drawn on the order of the buried cards
)


@entry(
    *(SEARCH, SETTING, TABLE, [STATE], [FRAME], [OUTLOOK], [np.int64], [GUESS], [np.int64]),
    *(CLOSING, SPOILING, [PROSPECT], TABLE, [STATE], TABLE, int),
)
def explore(
    search: Search,
    setting: Setting,
    table: Table,
    states: Records,
    frames: Records,
    outlooks: Records,
    moves: Numbers,
    guesses: Records,
    seen: Numbers,
    closing: Closing,
    spoiling: Spoiling,
    prospects: Records,
    sandbox: Table,
    sandbox_line: Records,
    spare: Table,
    quota: int,
) -> int:
    """Go on from where the last call stopped, for about `quota` positions.

    Ply 0 is a dummy above the root. After FOUND, the win is the move before `next` in frames 1 to `search.ply`.
    """
    effort = -closing.tried
    lookahead = spoiling, prospects, sandbox, sandbox_line, spare
    while effort + closing.tried < quota or search.ply == NOT_BEGUN:
        ply = max(0, search.ply)
        frame, outlook, state, child = frames[ply], outlooks[ply], states[ply], states[ply + 1]
        if search.ply == NOT_BEGUN:
            search.ply, move = 0, REMOVE  # as after a removal, nothing is inherited
            outlook.shapes = shapes_left(setting, child)
        elif frame.next < frame.end:
            if frame.end + MAX_MOVES > len(moves) or ply + 2 >= len(frames):
                return OUT_OF_ROOM
            move = int(moves[frame.next])
            frame.next += 1
            search.positions += 1
            effort += 1 + (outlook.last_guess - outlook.first_guess >> 3)
            if not is_worth_playing(search.pruning, setting, table, outlook, guesses, move):
                continue
            states[ply + 1] = state
            play(setting, table, child, move)
            frame.order_mattered |= child.unburied
            if child.decision == WON:
                search.won_in, search.won_table = child.placed, table.key[table.size]
                take_back(table, state, move)
                return FOUND
        elif ply <= 1:
            return EXHAUSTED
        else:
            _leave(search, table, state, frames[ply - 1], frame, seen)
            take_back(table, states[ply - 1], int(moves[frames[ply - 1].next - 1]))
            search.ply -= 1
            continue
        below, then = frames[ply + 1], outlooks[ply + 1]
        effort += _guessing_effort(table, outlook, move)
        below.closable = frame.closable and move & VERB > REMOVE
        if (
            is_hopeful(search.pruning, search.bound, setting, table, child, outlook, then, guesses, lookahead, move)
            and _is_new(search, setting, table, child, then, frame, below, seen)
            and _is_closable(search, setting, table, child, below, then, closing)
        ):
            below.next = frame.end
            below.end = list_allowed(setting, table, child, moves, frame.end)
            search.ply += 1
        elif ply:
            take_back(table, state, move)
    return PAUSED


@inlined
def _guessing_effort(table: Table, before: Outlook, move: int) -> int:
    """In positions. The search must pause on time also where each position takes many guesses."""
    if not before.maps or (before.guessing and move & VERB != REMOVE):
        return 0
    return int(min(table.size, MAX_TABLE) ** 3 >> 3 if before.left <= MAX_LEFT + 1 else table.size >> 3)


@inlined
def _is_new(
    search: Search,
    setting: Setting,
    table: Table,
    state: State,
    outlook: Outlook,
    above: Frame,
    frame: Frame,
    seen: Numbers,
) -> bool:
    if outlook.left == 1 and not outlook.maps and search.pruning & LAST_CARD:
        key, order_key = last_card_keys(setting, table, state)
    else:
        key, order_key = state_key(setting, state), state.order_key
    spared_map = table.laid[table.size - 1] if outlook.map_stays else 0
    frame.key, frame.order_mattered = key ^ mix(search.salt << 32 | spared_map), False
    if not search.pruning & TRANSPOSITIONS or search.ply < search.shared_plies:
        return True
    if state.buried and was_seen(seen, table.key[table.size], frame.key):
        return False
    if see(seen, table.key[table.size], add(frame.key, order_key)):
        above.order_mattered |= state.buried != 0
        return False
    search.stored += 1
    return True


@inlined
def _leave(search: Search, table: Table, state: State, above: Frame, frame: Frame, seen: Numbers) -> None:
    """Exchanges that differ only in the order of the buried cards lead to the same game until one of those cards is
    drawn or shuffled. So a position in which no line came to that is remembered without the order.
    """
    if state.buried and not frame.order_mattered and search.pruning & BURIED_ORDER and search.ply > search.shared_plies:
        see(seen, table.key[table.size], frame.key)
    above.order_mattered |= frame.order_mattered


@inlined
def _is_closable(
    search: Search, setting: Setting, table: Table, state: State, frame: Frame, outlook: Outlook, closing: Closing
) -> bool:
    """Ask closing.py where it pays: before a run of exchanges, and when few cards are left."""
    if outlook.direct and not frame.closable and search.pruning & ANY_ORDER:
        stuck = not any_fits(table, hand_shapes(setting, state, state.turn))
        if stuck or (outlook.left > 3 and cards_left(setting, state) <= FEW_CARDS):
            frame.closable = True
            outlook.direct = may_close(closing, setting, table, state, outlook.left, _CLOSING_EFFORT)
    return bool(outlook.direct or outlook.maps)
