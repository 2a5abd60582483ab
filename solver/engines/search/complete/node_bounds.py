"""The bounds of the complete search, put together: what kind of win a position may still have.

A win either removes no more cards, and then bounds.py applies, or it plays a map, and then guesses.py does.
"""

from typing import TypeAlias

import numpy as np

from solver.engines.search.pruning.cell_bitset import cards_to_cover, fold_open_cells, open_after, open_after_removal
from solver.engines.search.pruning.map_bound import (
    MAX_GUESSES,
    fewest_after_map,
    first_guesses,
    guesses_after,
    is_guessed,
    price_maps,
)
from solver.engines.search.pruning.open_cells import NEVER, cards_needed
from solver.engines.search.pruning.reachable_hands import HORIZON, prospect_of
from solver.engines.search.pruning.stuck import Spoiling, soonest_stuck
from solver.engines.search.pruning.switches import (
    GOALS,
    MAP_GUESSES,
    MAP_ONCE,
    MAP_PRICE,
    MAP_TIMING,
    OPEN_CELLS,
    STUCK,
)
from solver.engines.search.pruning.timing import goal_is_gone, goals_in_reach, goals_missing, soonest_placed
from solver.kernel.bits import count_bits
from solver.kernel.compiler import Record, Records, inlined, kernel, record
from solver.kernel.moves import PLACE, REMOVE, VERB, card_in
from solver.kernel.removals import removes
from solver.kernel.restrictions import NO_MAP
from solver.kernel.state import AT_MAP, AT_TURN, LOST, MAP, Setting, State, cards_left, shapes_left
from solver.kernel.table import Table, joints_of, tunnels_opened

FEW_CARDS = 24  # with more cards left than this nearly every shape is among them, and looking does not pay

Outlook: TypeAlias = Record
OUTLOOK = record(
    left=np.int64,  # cards that may still be placed
    shapes=np.int64,  # no other shape is left
    open=np.int64,  # the open cells, folded
    stuck_at=np.int64,  # at least so many cards are placed before an exchange or pass, unless a map comes first
    maps=np.int64,  # that may yet remove cards
    map_at=np.int64,  # the first of them is at best the nth card placed from now, or 0 if it has just been
    first_guess=np.int64,
    last_guess=np.int64,
    guessing=np.bool_,  # the guesses are all there are; else any removal counts as possible
    maps_laid=np.int64,  # the shapes of the maps that have been tried from here in some place
    again=np.bool_,  # the move being tried lays one of those in another place
    map_stays=np.bool_,  # the map that has just been placed is not to remove itself
    goal_too_deep=np.bool_,  # regular play cannot place a goal card in time
    direct=np.bool_,  # there may be a win that removes no more cards
)

Lookahead: TypeAlias = tuple[Spoiling, Records, Table, Records, Table]  # room for stuck.py, prospects.py, guesses.py


@inlined
def is_worth_playing(pruning: int, setting: Setting, table: Table, now: Outlook, guesses: Records, move: int) -> bool:
    """The bounds that need no card laid. They turn down most moves."""
    if move & VERB == REMOVE:
        if now.map_stays and removes(move, table.size - 1):
            return False
        if now.guessing:
            return is_guessed(guesses, now.first_guess, now.last_guess, move)
        last = now.maps == 1 and pruning & OPEN_CELLS
        return not last or bool(cards_to_cover(open_after_removal(table, now.open, move)) <= now.left)
    if move & VERB != PLACE:
        return True
    is_map = setting.kind[card_in(move)] == MAP
    if is_map and pruning & MAP_ONCE:
        # A map that removes itself leaves the same position wherever it lay, so that is tried from one place only.
        now.again = now.maps_laid & setting.shapes[card_in(move)] != 0
        if table.tunnels[table.size] + tunnels_opened(table, move):
            now.maps_laid |= setting.shapes[card_in(move)]
    if not pruning & OPEN_CELLS:
        return True
    joints, left = joints_of(table, move), now.left - 1
    if now.direct and cards_to_cover(open_after(now.open, move, joints)) <= left:
        return True
    after_map = left - (0 if is_map else max(1, now.map_at - 1))
    if not now.maps or after_map < 1:
        return False
    if not now.guessing:
        return True
    limits, may_go = (left, after_map, now.maps, is_map), not (is_map and now.again)
    end = guesses_after(guesses, now.first_guess, now.last_guess, move, joints, table.size + 1, may_go, limits)
    return bool(end > now.last_guess)


@kernel
def is_hopeful(
    pruning: int,
    bound: int,
    setting: Setting,
    table: Table,
    state: State,
    before: Outlook,
    now: Outlook,
    guesses: Records,
    lookahead: Lookahead,
    move: int,
) -> bool:
    """Fill in the outlook of the position that `move` has led to, and say whether it allows a win."""
    remaining = cards_left(setting, state)
    left = now.left = min(bound - state.placed, remaining)
    missing = goals_missing(setting, table) if pruning & GOALS else 0
    if state.decision == LOST or left < 1 or count_bits(missing) > left:
        return False
    if missing and goal_is_gone(setting, table, state):
        return False
    now.goal_too_deep = missing != 0 and not goals_in_reach(setting, table, state, left)
    anew = move & VERB == REMOVE
    now.shapes = shapes_left(setting, state) if remaining <= FEW_CARDS else before.shapes
    now.direct = (anew or before.direct) and state.decision != AT_MAP
    if now.direct and pruning & OPEN_CELLS:
        now.direct = cards_needed(table, now.shapes) <= left
    now.stuck_at = 0 if anew else max(0, before.stuck_at - 1)
    now.maps_laid, now.again, now.map_stays = 0, False, state.decision == AT_MAP and before.again
    spoiling, prospects, sandbox, line, spare = lookahead
    drawn_at = _expect_maps(pruning, setting, table, state, before, now, guesses, move)
    if not now.direct and not now.maps:
        return False
    # A map or a goal card that regular play does not reach in time has to be dug for by exchanges.
    latest_map = left - (fewest_after_map(guesses, now.first_guess, now.last_guess) if now.guessing else 1)
    dig_for_map = now.maps and drawn_at > latest_map
    dig_for_goal = now.goal_too_deep and drawn_at >= left
    if pruning & STUCK and state.decision == AT_TURN:
        most = left - 1 if dig_for_goal and left - 1 <= HORIZON else latest_map - 1 if dig_for_map else -1
        if now.stuck_at <= most <= HORIZON:
            prospect = prospect_of(prospects, setting, sandbox, line, state)
            now.stuck_at = soonest_stuck(spoiling, prospect, table, now.stuck_at, most)
    if dig_for_goal and now.stuck_at >= left:
        return False
    now.map_at = max(now.map_at, min(drawn_at, now.stuck_at + 1))
    now.maps = min(now.maps, left - now.map_at) if now.map_at <= latest_map else 0
    if now.maps and now.guessing and now.first_guess == before.last_guess and now.map_at and pruning & MAP_PRICE:
        limits = left, left - now.map_at, now.maps, False
        now.last_guess = price_maps(guesses, now.first_guess, now.last_guess, table, spare, setting.map_shapes, limits)
        now.maps *= now.last_guess > now.first_guess
    now.open = fold_open_cells(table)
    return bool(now.direct or now.maps)


@kernel
def _expect_maps(
    pruning: int,
    setting: Setting,
    table: Table,
    state: State,
    before: Outlook,
    now: Outlook,
    guesses: Records,
    move: int,
) -> int:
    """Fill in the outlook's maps and guesses. Returns how soon regular play can place a map."""
    anew, laid, pending = move & VERB == REMOVE, move & VERB == PLACE, state.decision == AT_MAP
    maps = pending + (0 if setting.without & NO_MAP else state.left[MAP])
    now.map_at = 0 if pending else 1 if anew else max(1, before.map_at - laid)
    now.maps = max(0, min(maps if anew else min(maps, before.maps), now.left - now.map_at))  # a card follows the last
    now.first_guess = now.last_guess = before.last_guess
    now.guessing = False
    if now.maps and pruning & MAP_GUESSES:
        start, end = before.first_guess, before.last_guess
        limits, may_go = (now.left, now.left - now.map_at, now.maps, pending), not now.map_stays
        if anew or not before.guessing:
            last = first_guesses(table, guesses, end, limits)
        elif laid:
            last = guesses_after(guesses, start, end, move, joints_of(table, move), table.size, may_go, limits)
        else:
            now.first_guess, last = start, end
        if last == now.first_guess:
            now.maps = 0
        elif 0 < last - now.first_guess <= MAX_GUESSES:
            now.last_guess, now.guessing = last, True
    if not now.maps:
        return NEVER
    return 0 if pending else soonest_placed(setting, state, MAP, now.left) if pruning & MAP_TIMING else 1
