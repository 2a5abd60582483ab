"""The pruning steps that judge a position. Each comment names the file of pruning/ that has the argument."""

from solver.engines.search.complete.workspace import Node, Workspace
from solver.engines.search.pruning.bounds import Bounds
from solver.engines.search.pruning.buried_order import see_in_any_order, was_seen_in_any_order
from solver.engines.search.pruning.cell_bitset import fold_open_cells
from solver.engines.search.pruning.first_guesses import first_guesses
from solver.engines.search.pruning.goals import goal_is_gone, goals_missing, soonest_goals, soonest_without_exchange
from solver.engines.search.pruning.in_time import is_within_a_dig, may_close
from solver.engines.search.pruning.last_cards import last_cards_keys
from solver.engines.search.pruning.map_bound import MAX_GUESSES, fewest_after_map, guesses_after, limits_of
from solver.engines.search.pruning.map_timing import count_later_maps, count_maps, drop_late_maps
from solver.engines.search.pruning.price import can_be_one_of, price_guesses
from solver.engines.search.pruning.reachable_hands import HORIZON
from solver.engines.search.pruning.sketch import PLANNED, SKETCH, aside_key, cards_for_late_ones, yet_to_go
from solver.engines.search.pruning.stuck import soonest_stuck
from solver.engines.search.pruning.switches import (
    BURIED_ORDER,
    GOALS,
    IN_TIME,
    LAST_CARDS,
    MAP_BOUND,
    MAP_TIMING,
    OPEN_CELLS,
    PRICE,
    STUCK,
    TRANSPOSITIONS,
)
from solver.engines.search.pruning.timing import soonest_placed
from solver.engines.search.pruning.transpositions import see, slot_of
from solver.jit.bits import add, count_bits, mix
from solver.jit.compiler import inlined
from solver.jit.records import Numbers
from solver.kernel.integers import MoveCode
from solver.kernel.moves import PLACE, REMOVE, VERB
from solver.kernel.open_cells import NEVER, cards_needed
from solver.kernel.restrictions import NO_EXCHANGE
from solver.kernel.shapes import BANDIDO_GOAL
from solver.kernel.state import AFTER_EXCHANGE, AT_MAP, MAP, State, cards_left, hand_shapes, shapes_left, state_key
from solver.kernel.table import any_fits, joints_of

_FEW_CARDS = 24  # with more cards left than this nearly every shape is among them, and looking does not pay
_SHORT_FINISH = 3  # cards, up to which playing order is as quick as any order


@inlined
def is_sketching(work: Workspace, state: State) -> bool:
    return work.stage == SKETCH and not state.maps_played


@inlined
def is_new(work: Workspace, state: State, above: Node, node: Node, seen: Numbers) -> bool:
    """Mark the position in the transposition table, and say whether it has to be searched."""
    table, left = work.table, work.bound - state.placed

    # last_cards.py: while digging near the end, a key that merges more positions.
    if left <= 2 and state.buried and not above.bounds.maps and work.rules & LAST_CARDS:
        key, order = last_cards_keys(work.classes, work.setting, table, state, left)
    else:
        key, order = state_key(work.setting, state), state.order_key
    if is_sketching(work, state):
        key = add(key, aside_key(work.plan, node.aside, table))
    if work.most_exchanges < NEVER:
        key = add(key, mix(state.exchanges))
    node.key, node.order_mattered = key ^ mix(work.salt << 32), False
    if not work.rules & TRANSPOSITIONS or work.ply < work.shared_plies:
        return True

    # buried_order.py: it has been searched, and the order of the buried cards did not matter.
    if was_seen_in_any_order(seen, table, state, node.key):
        return False

    # transpositions.py: it has been entered just as it is.
    node.marked_at = slot_of(seen, table.key[table.size], add(node.key, order))[0]
    if see(seen, table.key[table.size], add(node.key, order)):
        above.order_mattered |= state.buried != 0
        return False
    work.stored += 1
    return True


@inlined
def leave(work: Workspace, state: State, above: Node, node: Node, seen: Numbers) -> None:
    """The position is done. This is what buried_order.py looks up."""
    if not node.order_mattered and work.rules & BURIED_ORDER and work.ply > work.shared_plies:
        see_in_any_order(seen, work.table, state, node.key)
    above.order_mattered |= node.order_mattered


@inlined
def is_hopeful(work: Workspace, state: State, above: Node, node: Node, move: MoveCode) -> bool:
    """Fill in the bounds of the position that `move` has led to, and say whether they allow a win."""
    setting, table, rules, before, now = work.setting, work.table, work.rules, above.bounds, node.bounds
    afresh = not work.ply or move & VERB == REMOVE
    remaining, sketching = cards_left(setting, state), is_sketching(work, state)
    now.left = min(work.bound - state.placed, remaining)
    if now.left < 1:
        return False

    # sketch.py: the map must come in regular play. The bounds are then those of the table that it will leave.
    after_first_map = 0
    if sketching:
        after_first_map = now.left - (0 if state.decision == AT_MAP else soonest_placed(setting, state, MAP, now.left))
        now.left -= yet_to_go(work.plan, node.aside, table, state)
        if after_first_map < 1 or not table.tunnels[table.size]:
            return False

    # goals.py: each missing goal card must still be in the game.
    missing = goals_missing(setting, table) if rules & GOALS else 0
    if count_bits(missing) > now.left or (missing and not sketching and goal_is_gone(setting, table, state)):
        return False
    now.bandido_due = missing & BANDIDO_GOAL != 0 and rules & PRICE != 0

    # open_cells.py and price.py: a direct win must cover the open cells.
    now.shapes = (
        -1 if sketching else shapes_left(setting, state) if remaining <= _FEW_CARDS or afresh else before.shapes
    )
    needs_map = state.decision == AT_MAP or (work.stage == PLANNED and not state.maps_played)
    now.direct = (afresh or before.direct) and (sketching or not needs_map)
    if now.direct and rules & OPEN_CELLS:
        needed = cards_needed(table, now.shapes)
        if needed == now.left and now.bandido_due:
            needed += not can_be_one_of(table, work.bandido_shapes, needed)
        if sketching:
            needed = max(needed, cards_for_late_ones(work.plan, node.aside, table))
        now.direct = needed <= now.left

    # map_bound.py: a win with a map must have a guess.
    if sketching:
        count_later_maps(state, before, now, afresh, after_first_map)
    else:
        count_maps(setting, state, before, now, move, afresh)
    now.guessing, now.first_guess, now.last_guess = False, before.last_guess, before.last_guess
    if now.maps and rules & MAP_BOUND:
        _guess(work, before, now, move, afresh)
    now.dig_first = before.dig_first and not state.was_stuck
    if not (now.direct or now.maps) or not (sketching or _comes_in_time(work, state, before, now, missing, afresh)):
        return False

    # price.py. Guesses that are shared with the parent have been priced there.
    if now.bandido_due and now.maps and now.guessing and now.first_guess == before.last_guess and now.map_at:
        price_guesses(work.guesses, now, table, work.bandido_shapes)

    # in_time.py. It is slow, so it is asked once for a table.
    node.closing_asked = above.closing_asked and not afresh and move & VERB != PLACE
    if not node.closing_asked and rules & IN_TIME and not sketching:
        node.closing_asked = _ask_table_first(work, state, now)
    now.open = fold_open_cells(table)
    return now.direct or now.maps != 0


@inlined
def _guess(work: Workspace, before: Bounds, now: Bounds, move: MoveCode, afresh: bool) -> None:
    """Give the position its guesses: new ones, the parent's after one more card, or just the parent's."""
    table, limits = work.table, limits_of(now)
    if afresh or not before.guessing:
        tried = work.network.tried
        end = first_guesses(work.guesses, work.network, table, before.last_guess, limits)
        work.positions += (work.network.tried - tried) // 2
    elif move & VERB == PLACE:
        card = move, joints_of(table, move), table.size
        end = guesses_after(work.guesses, before.first_guess, before.last_guess, card, limits, MAX_GUESSES + 1)
    else:
        now.first_guess, end = before.first_guess, before.last_guess
    if end == now.first_guess:
        now.maps = 0
    elif 0 < end - now.first_guess <= MAX_GUESSES:
        now.last_guess, now.guessing = end, True


@inlined
def _comes_in_time(work: Workspace, state: State, before: Bounds, now: Bounds, missing: int, afresh: bool) -> bool:
    """Drop the wins for which a map or a goal card comes too late, and say whether any is left."""
    setting, table, rules, left = work.setting, work.table, work.rules, now.left

    # timing.py: how soon does regular play bring a map, and how soon must it come?
    regular_map = NEVER
    if now.maps and not now.dig_first:
        regular_map = (
            0 if state.decision == AT_MAP else soonest_placed(setting, state, MAP, left) if rules & MAP_TIMING else 1
        )
    latest_map = _latest_map(work, now)
    must_dig = regular_map > latest_map
    if must_dig and (state.decision == AT_MAP or (work.stage == PLANNED and not state.maps_played)):
        return False

    # goals.py: how many goal cards must be dug for? stuck.py holds only until a map changes the table.
    deep_goals = 0
    if missing and (must_dig or setting.without & NO_EXCHANGE):
        ladder, bandido = soonest_goals(setting, table, state, left + setting.players)
        if setting.without & NO_EXCHANGE and soonest_without_exchange(max(ladder, bandido), setting.players) > left:
            return False
        deep_goals = must_dig * ((ladder > left) + (bandido > left))

    # stuck.py: how soon can the digging start, and how soon must it?
    now.stuck_at = 0 if afresh else max(0, before.stuck_at - 1)
    for_map = min(latest_map - 1, left - deep_goals - 1) if now.maps and must_dig else -1
    if rules & STUCK and state.decision != AFTER_EXCHANGE and not state.exchanging:
        most = left - deep_goals if now.direct and deep_goals and left - deep_goals <= HORIZON else for_map
        # While digging, each position has other hands, and looking far ahead for all of them does not pay.
        horizon = min(most, HORIZON - 1) if state.buried else HORIZON
        if now.stuck_at <= most <= horizon:
            now.stuck_at = soonest_stuck(work.spoiling, setting, table, state, (now.stuck_at, most, horizon))
    if deep_goals and now.stuck_at > left - deep_goals:
        return False

    # map_timing.py: too late for a map. One that does not fit is worth noticing only on a tight table.
    if must_dig and now.stuck_at > for_map:
        now.maps = 0
    if now.maps and now.map_at == 1 and not now.stuck_at and rules & MAP_TIMING:
        now.map_at += not any_fits(table, setting.map_shapes)
    drop_late_maps(now, regular_map, latest_map)
    return now.direct or now.maps != 0


@inlined
def _ask_table_first(work: Workspace, state: State, now: Bounds) -> bool:
    """Only where it pays: before a run of exchanges, and when few cards are left in the game. Says whether it did."""
    setting, table, tried = work.setting, work.table, work.ordering.closing.tried
    stuck = not any_fits(table, hand_shapes(setting, state, state.turn))
    if not stuck and (not now.direct or now.left <= _SHORT_FINISH or cards_left(setting, state) > _FEW_CARDS):
        return False
    now.direct = now.direct and may_close(work.ordering, setting, table, state, now.left)
    work.positions += work.ordering.closing.tried - tried
    if stuck and now.maps and now.map_at == 1 and not is_within_a_dig(setting, table, state, MAP):
        now.map_at = 2
        drop_late_maps(now, now.map_at, _latest_map(work, now))
    return True


@inlined
def _latest_map(work: Workspace, now: Bounds) -> int:
    return now.left - (fewest_after_map(work.guesses, now.first_guess, now.last_guess) if now.guessing else 1)
