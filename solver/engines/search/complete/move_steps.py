"""The pruning steps that judge a move before it is played. They turn down most moves; steps.py has the others."""

from solver.engines.search.complete.skim import is_new_throwaway
from solver.engines.search.complete.workspace import Node, Workspace
from solver.engines.search.pruning.buried_order import is_reordering
from solver.engines.search.pruning.cell_bitset import cards_to_cover, open_after, open_after_removal
from solver.engines.search.pruning.half_turn import is_image
from solver.engines.search.pruning.map_bound import guesses_after, new_card
from solver.engines.search.pruning.map_once import note_map
from solver.engines.search.pruning.switches import BURIED_ORDER, HALF_TURN, MAP_ONCE, OPEN_CELLS
from solver.kernel.interface import BANDIDO_GOAL, MAP, MoveCode, card_in, goal_in, inlined, joints_of, removes


@inlined
def is_worth_placing(work: Workspace, node: Node, move: MoveCode) -> bool:
    table, now, left = work.table, node.bounds, node.bounds.left - 1
    is_map = work.setting.kind[card_in(move)] == MAP

    # Step P1, half_turn.py: its image is tried instead.
    if work.rules & HALF_TURN and is_image(table, move):
        return False

    # Step P2, map_once.py: if this map was tried elsewhere, it need not remove itself from here.
    if is_map and work.rules & MAP_ONCE:
        note_map(node.maps_tried, work.setting, table, move)

    # Step P3, open_cells.py: the move is kept if a direct win may follow.
    if not work.rules & OPEN_CELLS:
        return True
    if now.direct and cards_to_cover(open_after(now.open, move, joints_of(table, move))) <= left:
        return True

    # Step P4, map_timing.py: otherwise it takes a map, and a card after that.
    after_map = left - (0 if is_map else max(1, now.map_at - 1))
    if not now.maps or after_map < 1:
        return False

    # Step P5, map_bound.py: and some guess must pass with this card.
    if not now.guessing:
        return True
    may_go = not (is_map and node.maps_tried.again)
    if work.skim and not is_map:
        may_go = is_new_throwaway(node.throwaways, now.open, move)
    card = new_card(table, now, move, table.size + 1, may_go)
    limits = left, after_map, now.maps, is_map, now.bandido_due and goal_in(move) != BANDIDO_GOAL
    return guesses_after(work.guesses, now.first_guess, now.last_guess, card, limits, 1) > now.last_guess


@inlined
def is_worth_removing(work: Workspace, node: Node, move: MoveCode) -> bool:
    table, now = work.table, node.bounds

    # Step R1, map_once.py: the map has removed itself from another place.
    if node.maps_tried.map_stays and removes(move, table.size - 1):
        return False

    # Step R2, open_cells.py: after the last map the win is direct. With guesses, only their removals were listed.
    if now.maps == 1 and not now.guessing and work.rules & OPEN_CELLS:
        return cards_to_cover(open_after_removal(table, now.open, move)) <= now.left
    return True


@inlined
def is_worth_exchanging(work: Workspace, node: Node, move: MoveCode) -> bool:
    """buried_order.py: one order is enough, as long as no line from here has reached the buried cards."""
    return node.order_mattered or not work.rules & BURIED_ORDER or not is_reordering(move)
