"""The pruning steps that judge a move before it is played. They turn down most moves; steps.py has the others."""

from solver.engines.search.complete.steps import is_sketching
from solver.engines.search.complete.workspace import Node, Workspace
from solver.engines.search.pruning.buried_order import is_reordering
from solver.engines.search.pruning.cell_bitset import cards_to_cover, open_after, open_after_removal
from solver.engines.search.pruning.half_turn import is_image
from solver.engines.search.pruning.map_bound import guesses_after
from solver.engines.search.pruning.sketch import PLANNED, is_planned
from solver.engines.search.pruning.switches import BURIED_ORDER, HALF_TURN, OPEN_CELLS
from solver.game.tunnels import MAP_REMOVES
from solver.jit.compiler import inlined
from solver.kernel.integers import MoveCode
from solver.kernel.moves import EXCHANGE, PLACE, REMOVE, VERB, card_in
from solver.kernel.open_cells import NEVER
from solver.kernel.shapes import BANDIDO_GOAL, goal_in
from solver.kernel.state import MAP
from solver.kernel.table import joints_of


@inlined
def is_worth_trying(work: Workspace, node: Node, move: MoveCode) -> bool:
    state, verb = work.states[work.ply], move & VERB

    # sketch.py: before the map, only the cards that go may lie outside the plan.
    if work.stage == PLANNED and not state.maps_played:
        is_unplanned = verb == PLACE and not is_planned(work.plan, move)
        work.nodes[work.ply + 1].unplanned = unplanned = node.unplanned + is_unplanned
        if verb >= EXCHANGE or unplanned > MAP_REMOVES or (is_unplanned and not work.plan.going[card_in(move)]):
            return False

    if verb == PLACE:
        return _is_worth_placing(work, node, move, is_sketching(work, state))
    if verb == REMOVE:
        return is_sketching(work, state) or _is_worth_removing(work, node, move)

    if verb == EXCHANGE and work.most_exchanges <= min(state.exchanges, NEVER - 1):
        return False

    # buried_order.py: one order is enough, as long as no line from here has reached the buried cards.
    return verb != EXCHANGE or node.order_mattered or not work.rules & BURIED_ORDER or not is_reordering(move)


@inlined
def _is_worth_placing(work: Workspace, node: Node, move: MoveCode, sketching: bool) -> bool:
    table, now, left = work.table, node.bounds, node.bounds.left - 1
    is_map = work.setting.kind[card_in(move)] == MAP and not sketching

    # half_turn.py: its image is tried instead.
    if work.rules & HALF_TURN and is_image(table, move):
        return False

    # open_cells.py: the move is kept if a direct win may follow.
    if not work.rules & OPEN_CELLS:
        return True
    if now.direct and cards_to_cover(open_after(now.open, move, joints_of(table, move))) <= left:
        return True

    # map_timing.py: otherwise it takes a map, and a card after that.
    after_map = left - (0 if is_map else max(1, now.map_at - 1))
    if not now.maps or after_map < 1:
        return False

    # map_bound.py: and some guess must pass with this card.
    if not now.guessing:
        return True
    work.positions += now.last_guess - now.first_guess >> 3
    card = move, joints_of(table, move), table.size + 1
    limits = left, after_map, now.maps, is_map, now.bandido_due and goal_in(move) != BANDIDO_GOAL
    return guesses_after(work.guesses, now.first_guess, now.last_guess, card, limits, 1) > now.last_guess


@inlined
def _is_worth_removing(work: Workspace, node: Node, move: MoveCode) -> bool:
    table, now = work.table, node.bounds

    # open_cells.py: after the last map the win is direct. With guesses, only their removals were listed.
    if now.maps == 1 and not now.guessing and work.rules & OPEN_CELLS:
        return cards_to_cover(open_after_removal(table, now.open, move)) <= now.left
    return True
