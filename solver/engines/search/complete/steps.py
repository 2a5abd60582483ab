"""The pruning steps that judge a position. Each is argued in the file of pruning/ that its comment names.

A win is either direct or plays a map. Some steps rule out the one kind and some the other, and a position is dropped
when neither is left.
"""

from solver.engines.search.complete.workspace import Node, Workspace
from solver.engines.search.pruning.any_order import ANY_SHAPE, may_close
from solver.engines.search.pruning.bounds import NEVER, Bounds
from solver.engines.search.pruning.buried_order import see_in_any_order, was_seen_in_any_order
from solver.engines.search.pruning.cell_bitset import cards_to_cover, fold_open_cells
from solver.engines.search.pruning.dig_first import must_dig_first
from solver.engines.search.pruning.first_guesses import (
    first_guesses,
)
from solver.engines.search.pruning.goals import goal_is_gone, goals_missing, soonest_goals, soonest_without_exchange
from solver.engines.search.pruning.last_cards import last_cards_keys
from solver.engines.search.pruning.map_bound import (
    MAX_GUESSES,
    fewest_after_map,
    guesses_after,
    limits_of,
    maps_to_remove,
    new_card,
    show_staying,
)
from solver.engines.search.pruning.map_timing import count_maps, drop_late_maps
from solver.engines.search.pruning.open_cells import cards_needed
from solver.engines.search.pruning.price import can_be_one_of, price_guesses
from solver.engines.search.pruning.reachable_hands import HORIZON
from solver.engines.search.pruning.stuck import soonest_stuck
from solver.engines.search.pruning.switches import (
    ANY_ORDER,
    BURIED_ORDER,
    DIG_FIRST,
    GOALS,
    LAST_CARDS,
    MAP_BOUND,
    MAP_TIMING,
    OPEN_CELLS,
    PRICE,
    STUCK,
    TRANSPOSITIONS,
)
from solver.engines.search.pruning.timing import soonest_placed
from solver.engines.search.pruning.transpositions import see
from solver.game.tunnels import MAP_REMOVES
from solver.kernel.interface import (
    AT_MAP,
    AT_TURN,
    BANDIDO_GOAL,
    EXCHANGE,
    LADDER_GOAL,
    LOST,
    MAP,
    NO_EXCHANGE,
    PLACE,
    REMOVE,
    VERB,
    MoveCode,
    Numbers,
    ShapeSet,
    State,
    Table,
    add,
    any_fits,
    cards_left,
    count_bits,
    hand_shapes,
    inlined,
    kernel,
    mix,
    shapes_left,
    state_key,
)

_FEW_CARDS = 24  # with more cards left than this nearly every shape is among them, and looking does not pay
_POSITIONS_A_CARD = 8  # what each card laid by dig_first.py counts for
_SHORT_FINISH = 3  # cards, up to which playing order is as quick as any order


@kernel
def is_hopeful(work: Workspace, state: State, above: Node, node: Node, move: MoveCode) -> bool:
    """Fill in the bounds of the position that `move` has led to, and say whether they allow a win."""
    setting, table, rules, before, now = work.setting, work.table, work.rules, above.bounds, node.bounds
    afresh, remaining = move & VERB == REMOVE, cards_left(setting, state)
    left = now.left = min(work.bound - state.placed, remaining)
    if state.decision == LOST or left < 1:
        return False
    tried = node.maps_tried
    tried.shapes, tried.again, tried.map_stays = 0, False, state.decision == AT_MAP and above.maps_tried.again
    node.throwaways.cards = node.throwaways.cells = 0

    # Step 1, goals.py: each missing goal card must still be in the game, and in reach if exchanges are forbidden.
    missing = goals_missing(setting, table) if rules & GOALS else 0
    if missing and (count_bits(missing) > left or goal_is_gone(setting, table, state)):
        return False
    if missing and setting.without & NO_EXCHANGE:
        regular = soonest_goals(setting, table, state, left + setting.players)
        if soonest_without_exchange(regular, setting.players) > left:
            return False
    now.bandido_due = missing & BANDIDO_GOAL != 0 and rules & PRICE != 0

    # Step 2, open_cells.py and price.py: a direct win must cover the open cells.
    now.shapes = shapes_left(setting, state) if remaining <= _FEW_CARDS else before.shapes
    now.direct = (afresh or before.direct) and state.decision != AT_MAP
    if now.direct and rules & OPEN_CELLS:
        needed = cards_needed(table, now.shapes)
        if needed == left and now.bandido_due:
            needed += not can_be_one_of(table, work.bandido_shapes, needed)
        now.direct = needed <= left

    # Step 3, map_bound.py: a win with a map must have a guess.
    count_maps(setting, state, before, now, move)
    if work.skim:  # it plays one map at most
        now.maps = 0 if afresh and work.ply else min(now.maps, 1)
    now.guessing, now.first_guess, now.last_guess = False, before.last_guess, before.last_guess
    if now.maps and rules & MAP_BOUND:
        _guess(work, before, now, move, not tried.map_stays)
    if not now.direct and not now.maps:
        return False

    # Step 4, timing.py: how soon does regular play bring a map, and how soon must it come?
    regular_map = _regular_map(work, state, now)
    latest_map = left - (fewest_after_map(work.guesses, now.first_guess, now.last_guess) if now.guessing else 1)

    # Step 5, dig_first.py: a map that comes in time may still be of no use without an exchange before it.
    now.dig_first = before.dig_first and not afresh and move & VERB != EXCHANGE
    if rules & DIG_FIRST and not now.dig_first and now.guessing and regular_map <= latest_map:
        laid = work.finishing.tried
        now.dig_first = must_dig_first(work.finishing, work.guesses, now, setting, table, state)
        work.positions += _POSITIONS_A_CARD * (work.finishing.tried - laid)
    if now.dig_first and state.decision == AT_MAP:
        return False
    if now.dig_first:
        regular_map = NEVER
    if work.skim and regular_map > latest_map:  # it does not dig for a map
        now.maps, regular_map = 0, NEVER

    # Step 6, stuck.py: if a map or a goal card must be dug for, how soon can that start? The answer holds only
    # until a map changes the table, so it is of no use for a goal card while regular play may bring a map.
    dig_for_map = now.maps != 0 and regular_map > latest_map
    dig_for_goal = missing != 0 and regular_map >= left and soonest_goals(setting, table, state, left) > left
    now.stuck_at = 0 if afresh else max(0, before.stuck_at - 1)
    if rules & STUCK and state.decision == AT_TURN:
        most = left - 1 if dig_for_goal and left - 1 <= HORIZON else latest_map - 1 if dig_for_map else -1
        # While digging, each position has other hands, and looking far ahead for all of them does not pay.
        horizon = min(most, HORIZON - 1) if state.buried else HORIZON
        if now.stuck_at <= most <= horizon:
            now.stuck_at = soonest_stuck(work.spoiling, setting, table, state, (now.stuck_at, most, horizon))

    # Step 7, goals.py: too late for the goal card.
    if dig_for_goal and now.stuck_at >= left:
        return False

    # Step 8, map_timing.py: too late for a map. One that does not fit is worth noticing only on a tight table.
    if now.maps and now.map_at == 1 and not now.stuck_at and rules & MAP_TIMING:
        now.map_at += not any_fits(table, setting.map_shapes)
    drop_late_maps(now, regular_map, latest_map)

    # Step 9, price.py. Guesses that are shared with the parent have been priced there.
    if now.maps and now.guessing and now.first_guess == before.last_guess and now.map_at and rules & PRICE:
        shapes = work.bandido_shapes if now.bandido_due else setting.map_shapes
        price_guesses(work.guesses, now, table, shapes)

    now.open = fold_open_cells(table)
    return now.direct or now.maps != 0


@inlined
def is_new(work: Workspace, state: State, above: Node, node: Node, seen: Numbers) -> bool:
    """Mark the position in the transposition table, and say whether it has to be searched."""
    table, now = work.table, node.bounds

    # Step 10, last_cards.py: a key that merges more positions. With two cards to go it pays only while digging.
    is_near_end = now.left == 1 or (now.left == 2 and state.buried != 0)
    if is_near_end and not now.maps and work.rules & LAST_CARDS:
        key, order = last_cards_keys(work.classes, work.setting, table, state, now.left)
    else:
        key, order = state_key(work.setting, state), state.order_key
    spared_map = table.laid[table.size - 1] if node.maps_tried.map_stays else 0
    node.key, node.order_mattered = key ^ mix(work.salt << 32 | spared_map), False
    if not work.rules & TRANSPOSITIONS or work.ply < work.shared_plies:
        return True

    # Step 11, buried_order.py: it has been searched, and the order of the buried cards did not matter.
    if was_seen_in_any_order(seen, table, state, node.key):
        return False

    # Step 12, transpositions.py: it has been entered just as it is.
    if see(seen, table.key[table.size], add(node.key, order)):
        above.order_mattered |= state.buried != 0
        return False
    work.stored += 1
    return True


@inlined
def is_closable(work: Workspace, state: State, above: Node, node: Node, move: MoveCode) -> bool:
    """Step 13, any_order.py. It is slow, so it is asked once for a table, and only where it pays: before a run of
    exchanges, and when few cards are left in the game.
    """
    setting, table, now = work.setting, work.table, node.bounds
    node.closing_asked = above.closing_asked and move & VERB != PLACE and move & VERB != REMOVE
    with_maps = now.maps != 0 and now.guessing and now.map_at != 0
    if (now.direct or with_maps) and not node.closing_asked and work.rules & ANY_ORDER:
        stuck = not any_fits(table, hand_shapes(setting, state, state.turn))
        if stuck or (now.direct and now.left > _SHORT_FINISH and cards_left(setting, state) <= _FEW_CARDS):
            node.closing_asked = True
            now.direct = now.direct and _may_close(work, table, state, now.left, ANY_SHAPE)
            if stuck and with_maps and not _may_close_a_guess(work, state, now):
                now.maps = 0
    return now.direct or now.maps != 0


@inlined
def leave(work: Workspace, state: State, above: Node, node: Node, seen: Numbers) -> None:
    """Every move from the position has been tried. This is what step 11 looks up."""
    if not node.order_mattered and work.rules & BURIED_ORDER and work.ply > work.shared_plies:
        see_in_any_order(seen, work.table, state, node.key)
    above.order_mattered |= node.order_mattered


@inlined
def _guess(work: Workspace, before: Bounds, now: Bounds, move: MoveCode, may_go: bool) -> None:
    """Give the position its guesses: new ones, the parent's after one more card, or just the parent's."""
    table, limits, most = work.table, limits_of(now), MAX_GUESSES
    if move & VERB == REMOVE or not before.guessing:
        tried = work.network.tried
        end = first_guesses(work.guesses, work.network, table, before.last_guess, limits)
        work.positions += (work.network.tried - tried) // 2
    elif move & VERB == PLACE:
        card = new_card(table, before, move, table.size, may_go)
        end = guesses_after(work.guesses, before.first_guess, before.last_guess, card, limits, most + 1)
    else:
        now.first_guess, end = before.first_guess, before.last_guess
    if end == now.first_guess:
        now.maps = 0
    elif 0 < end - now.first_guess <= most:
        now.last_guess, now.guessing = end, True


@inlined
def _regular_map(work: Workspace, state: State, now: Bounds) -> int:
    if not now.maps:
        return NEVER
    if state.decision == AT_MAP:
        return 0
    return soonest_placed(work.setting, state, MAP, now.left) if work.rules & MAP_TIMING else 1


@kernel
def _may_close(work: Workspace, table: Table, state: State, left: int, map_shapes: ShapeSet) -> bool:
    missing, tried = goals_missing(work.setting, table), work.closing.tried
    ladder = work.ladder_shapes if missing & LADDER_GOAL else ANY_SHAPE
    bandido = work.bandido_shapes if missing & BANDIDO_GOAL else ANY_SHAPE
    closes = may_close(work.closing, work.setting, table, state, left, (ladder, bandido, map_shapes))
    work.positions += work.closing.tried - tried
    return closes


@inlined
def _may_close_a_guess(work: Workspace, state: State, now: Bounds) -> bool:
    for index in range(now.first_guess, now.last_guess):
        guess = work.guesses.stack[index]
        gone = count_bits(guess.removed)
        if gone == work.table.size - 1:  # a map may clear the table, and then the shortfall does not hold
            return True
        shortfall = MAP_REMOVES * maps_to_remove(gone) - gone
        # With no shortfall a map stays, unless there are cards to spare for one more map.
        map_stays = not shortfall and now.left - cards_to_cover(guess.open) < MAP_REMOVES
        show_staying(work.guesses.spare, work.table, guess.removed)
        work.positions += work.table.size
        shapes = work.setting.map_shapes if map_stays else ANY_SHAPE
        if _may_close(work, work.guesses.spare, state, now.left - shortfall, shapes):
            return True
    return False
