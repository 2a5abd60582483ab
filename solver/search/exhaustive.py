"""The complete search: depth first, in playing order, for a win of at most `bound` cards.

No line can go on for ever. A game that is not lost has a card that fits; that card cannot be exchanged, every
exchange brings it nearer the top of the pile, and once held it forces a placement.
"""

from typing import TypeAlias

import numpy as np

from solver.search.bits import add, count_bits, mix
from solver.search.bounds import cards_needed
from solver.search.closing import CLOSING, Closing, may_close
from solver.search.compiling import Numbers, Record, Records, entry, inlined, kernel, record
from solver.search.folding import beyond, cards_to_cover, covered_by, fold_open_cells
from solver.search.guesses import GUESS, MAX_GUESSES, MAX_LEFT, first_guesses, guesses_after, is_guessed
from solver.search.moves import MAX_MOVES, PLACE, REMOVE, VERB, card_in
from solver.search.pruning import Pruning
from solver.search.restrictions import NO_EXCHANGE, NO_MAP, list_allowed
from solver.search.seen import see, was_seen
from solver.search.shapes import shape_in
from solver.search.state import (
    AT_MAP,
    LOST,
    MAP,
    SETTING,
    STATE,
    WON,
    Setting,
    State,
    cards_left,
    hand_shapes,
    shapes_left,
    state_key,
)
from solver.search.stuck import may_get_stuck
from solver.search.table import TABLE, Table, any_fits, joints_of
from solver.search.timing import goal_is_gone, goals_in_reach, goals_missing, in_reach
from solver.search.turns import play, take_back

PAUSED, FOUND, EXHAUSTED, OUT_OF_ROOM = range(4)
NOT_BEGUN = -1
GUESS_ROOM = 2 * (MAX_LEFT + 6) * MAX_GUESSES
_OPEN_CELLS, _GOALS, _MAP_TIMING = Pruning.OPEN_CELLS.value, Pruning.GOALS.value, Pruning.MAP_TIMING.value
_MAP_GUESSES, _STUCK, _ANY_ORDER = Pruning.MAP_GUESSES.value, Pruning.STUCK.value, Pruning.ANY_ORDER.value
_TRANSPOSITIONS, _BURIED_ORDER = Pruning.TRANSPOSITIONS.value, Pruning.BURIED_ORDER.value
_FEW_CARDS = 24  # with more cards left than this nearly every shape is among them, and looking does not pay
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
    left=np.int64,  # cards that may still be placed
    shapes=np.int64,  # no other shape is left
    open=np.int64,  # the open cells, folded
    maps=np.int64,  # that may yet remove cards
    first_guess=np.int64,
    last_guess=np.int64,
    key=np.int64,
    direct=np.bool_,  # there may be a win that removes no more cards
    guessing=np.bool_,  # the guesses are all there are; else any removal counts as possible
    closable=np.bool_,  # closing.py has been asked about this table
    order_mattered=np.bool_,  # some line from here has drawn on the order of the buried cards
)


@entry(SEARCH, SETTING, TABLE, CLOSING, [STATE], [FRAME], [np.int64], [GUESS], [np.int64], int)
def explore(
    search: Search,
    setting: Setting,
    table: Table,
    closing: Closing,
    states: Records,
    frames: Records,
    moves: Numbers,
    guesses: Records,
    seen: Numbers,
    quota: int,
) -> int:
    """Go on from where the last call stopped, for about `quota` positions.

    Frame 0 is a dummy above the root. After FOUND, the win is the move before `next` in frames 1 to `search.ply`.
    """
    pause = search.positions + closing.tried + quota
    while search.positions + closing.tried < pause:
        ply = max(0, search.ply)
        frame, state, child = frames[ply], states[ply], states[ply + 1]
        if search.ply == NOT_BEGUN:
            search.ply, move = 0, REMOVE  # as after a removal, nothing is inherited
            frame.shapes = shapes_left(setting, child)
        elif frame.next < frame.end:
            if frame.end + MAX_MOVES > len(moves) or ply + 2 >= len(frames):
                return OUT_OF_ROOM
            move = int(moves[frame.next])
            frame.next += 1
            search.positions += 1
            if not _is_worth_playing(search, setting, table, frame, guesses, move):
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
            if (
                state.buried
                and not frame.order_mattered
                and search.pruning & _BURIED_ORDER
                and ply > search.shared_plies
            ):
                see(seen, table.key[table.size], frame.key)
            frames[ply - 1].order_mattered |= frame.order_mattered
            take_back(table, states[ply - 1], int(moves[frames[ply - 1].next - 1]))
            search.ply -= 1
            continue
        below = frames[ply + 1]
        if _is_hopeful(search, setting, table, child, frame, below, guesses, move) and _enter(
            search, setting, table, closing, child, frame, below, seen
        ):
            below.next = frame.end
            below.end = list_allowed(setting, table, child, moves, frame.end)
            search.ply += 1
        elif ply:
            take_back(table, state, move)
    return PAUSED


@inlined
def _is_worth_playing(
    search: Search, setting: Setting, table: Table, frame: Frame, guesses: Records, move: int
) -> bool:
    """The bounds that need no card laid. They turn down most moves."""
    if move & VERB == REMOVE:
        return not frame.guessing or is_guessed(guesses, frame.first_guess, frame.last_guess, move)
    if move & VERB != PLACE or not search.pruning & _OPEN_CELLS:
        return True
    joints, left = joints_of(table, move), frame.left - 1
    if frame.direct and cards_to_cover(frame.open & ~covered_by(move) | beyond(move, shape_in(move) & ~joints)) <= left:
        return True
    # A removal always opens a tunnel, so a card must follow the map.
    if not frame.maps or left < (1 if setting.kind[card_in(move)] == MAP else 2):
        return False
    if not frame.guessing:
        return True
    start, end = frame.first_guess, frame.last_guess
    return bool(guesses_after(guesses, start, end, move, joints, table.size + 1, frame.maps, left, True) > end)


@inlined
def _is_hopeful(
    search: Search,
    setting: Setting,
    table: Table,
    state: State,
    above: Frame,
    frame: Frame,
    guesses: Records,
    move: int,
) -> bool:
    """Fill in the frame of the position that `move` has led to, and say whether the bounds allow a win from it."""
    remaining = cards_left(setting, state)
    left = frame.left = min(search.bound - state.placed, remaining)
    if state.decision == LOST or left < 1:
        return False
    if search.pruning & _GOALS and not _goals_in_time(search, setting, table, state, left):
        return False
    anew = move & VERB == REMOVE
    frame.shapes = shapes_left(setting, state) if remaining <= _FEW_CARDS else above.shapes
    frame.direct = (anew or above.direct) and state.decision != AT_MAP
    if frame.direct and search.pruning & _OPEN_CELLS:
        frame.direct = cards_needed(table, frame.shapes) <= left
    frame.closable = above.closable and move & VERB > REMOVE
    frame.maps = _maps_in_time(search, setting, table, state, left) if anew or above.maps else 0
    frame.first_guess = frame.last_guess = above.last_guess
    frame.guessing = False
    if frame.maps and search.pruning & _MAP_GUESSES:
        _guess(table, above, frame, guesses, move)
    return bool(frame.direct or frame.maps)


@kernel
def _guess(table: Table, above: Frame, frame: Frame, guesses: Records, move: int) -> None:
    start, end = above.first_guess, above.last_guess
    if not above.guessing or move & VERB == REMOVE:
        last = first_guesses(table, guesses, end, frame.maps, frame.left)
    elif move & VERB == PLACE:
        joints = joints_of(table, move)
        last = guesses_after(guesses, start, end, move, joints, table.size, frame.maps, frame.left, False)
    else:
        frame.first_guess, frame.guessing = start, True
        return
    if last == end:
        frame.maps = 0
    elif end < last <= end + MAX_GUESSES:
        frame.last_guess, frame.guessing = last, True


@inlined
def _may_dig(search: Search, setting: Setting, table: Table, state: State, within: int) -> bool:
    """Whether regular play (timing.py) may end before more than `within` cards are placed."""
    return may_get_stuck(setting, table, state, within) if search.pruning & _STUCK else within >= 0


@inlined
def _goals_in_time(search: Search, setting: Setting, table: Table, state: State, left: int) -> bool:
    """Each missing goal card must be placed, so it must be in the game, and be reached by drawing or by digging."""
    missing = goals_missing(setting, table)
    if not missing:
        return True
    if goal_is_gone(setting, table, state) or count_bits(missing) > left:
        return False
    return goals_in_reach(setting, table, state, left) or _may_dig(search, setting, table, state, left - 1)


@inlined
def _maps_in_time(search: Search, setting: Setting, table: Table, state: State, left: int) -> int:
    """How many maps may remove cards in a win. A map that is the last card removes none."""
    pending, maps = int(state.decision == AT_MAP), 0 if setting.without & NO_MAP else int(state.left[MAP])
    if maps and search.pruning & _MAP_TIMING:
        maps = min(maps, left - 1)
        drawn = in_reach(setting, state, MAP, left - 1)
        while maps > drawn and not _may_dig(search, setting, table, state, left - 1 - (maps - drawn)):
            maps -= 1
    return pending + maps


@inlined
def _enter(
    search: Search,
    setting: Setting,
    table: Table,
    closing: Closing,
    state: State,
    above: Frame,
    frame: Frame,
    seen: Numbers,
) -> bool:
    """The dearer tests: whether the position is new, and whether its table can be closed at all.

    Exchanges that differ only in the order of the buried cards lead to the same game until one of those cards is
    drawn or shuffled. So a position in which no line came to that is remembered without the order.
    """
    frame.key, frame.order_mattered = state_key(setting, state) ^ mix(search.salt), False
    if search.pruning & _TRANSPOSITIONS and search.ply >= search.shared_plies:
        if state.buried and was_seen(seen, table.key[table.size], frame.key):
            return False
        if see(seen, table.key[table.size], add(frame.key, state.order_key)):
            above.order_mattered |= state.buried != 0
            return False
        search.stored += 1
    if frame.direct and not frame.closable and search.pruning & _ANY_ORDER:
        stuck = not any_fits(table, hand_shapes(setting, state, state.turn)) and not setting.without & NO_EXCHANGE
        if stuck or (frame.left > 3 and cards_left(setting, state) <= _FEW_CARDS):
            frame.closable = True
            frame.direct = may_close(closing, setting, table, state, frame.left, _CLOSING_EFFORT)
    frame.open = fold_open_cells(table)
    return bool(frame.direct or frame.maps)
