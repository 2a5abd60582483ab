"""The complete search: depth first, in playing order, for a win of at most `bound` cards.

Every line ends. Only so many cards can be placed or drawn as alarms, so an endless line would end in a stretch with
neither, in which the table stands still and no card leaves the game. At the start of each turn some card fits, or else
the game is lost; that is what happens when an alarm5 has burnt the last one. In the stretch it is always the same card.
If a hand holds it, that player must place a card on their turn. If it is in the pile, every turn draws at least one
card and puts cards only under it, so it comes to the top and is drawn.
"""

import numpy as np

from solver.engines.search.complete.move_order import SORTED_PLIES, sort_best_first
from solver.engines.search.complete.move_steps import is_worth_exchanging, is_worth_placing, is_worth_removing
from solver.engines.search.complete.steps import is_closable, is_hopeful, is_new, leave
from solver.engines.search.complete.workspace import MAX_PLIES, MOVE_ROOM, NOT_BEGUN, Node, Workspace
from solver.engines.search.pruning.bounds import NEVER
from solver.engines.search.pruning.goals import soonest_goals
from solver.engines.search.pruning.guessed_removals import list_guessed
from solver.engines.search.pruning.open_cells import may_win
from solver.game.tunnels import MAP_REMOVES
from solver.kernel.interface import (
    AT_MAP,
    EXCHANGE,
    MAX_MOVES,
    PLACE,
    REMOVE,
    VERB,
    WON,
    Array,
    Numbers,
    Setting,
    State,
    Table,
    entry,
    inlined,
    list_allowed,
    play,
    shapes_left,
    take_back,
)

PAUSED, FOUND, AT_SHUFFLE, EXHAUSTED, OUT_OF_ROOM = range(5)


@entry([Workspace], [np.int64], int)
def explore(workspace: Array[Workspace], seen: Numbers, quota: int) -> int:
    """Go on from where the last call stopped, for about `quota` positions. `seen` is the transposition table.

    After FOUND or AT_SHUFFLE, the line is the move before `next` in nodes 1 to `ply`.
    """
    work = workspace[0]  # numba takes an array in far less time than so large a record
    setting, table, pause = work.setting, work.table, work.positions + quota
    while work.positions < pause or work.ply == NOT_BEGUN:
        ply = max(0, work.ply)
        node, state, child = work.nodes[ply], work.states[ply], work.states[ply + 1]
        if work.ply == NOT_BEGUN:
            work.ply, move = 0, REMOVE  # the root inherits nothing, as if it came after a removal
            node.bounds.shapes = shapes_left(setting, child)
        elif node.next < node.end:
            if node.end + MAX_MOVES > MOVE_ROOM or ply + 2 >= MAX_PLIES:
                return OUT_OF_ROOM
            move = int(work.moves[node.next])
            node.next += 1
            work.positions += 1 + (node.bounds.last_guess - node.bounds.first_guess >> 3)
            if move & VERB == PLACE and not is_worth_placing(work, node, move):
                continue
            if move & VERB == REMOVE and not is_worth_removing(work, node, move):
                continue
            if move & VERB == EXCHANGE and not is_worth_exchanging(work, node, move):
                continue
            work.states[ply + 1] = state
            play(setting, table, child, move)
            node.order_mattered |= child.unburied
            if child.decision == WON:
                work.won_in, work.won_table = child.placed, table.key[table.size]
                take_back(table, state, move)
                return FOUND
            if child.shuffled and work.reports_shuffle and may_win(setting, table, child, work.bound, -1):
                take_back(table, state, move)
                return AT_SHUFFLE
        elif ply <= 1:
            return EXHAUSTED
        else:
            above = work.nodes[ply - 1]
            leave(work, state, above, node, seen)
            take_back(table, work.states[ply - 1], int(work.moves[above.next - 1]))
            work.ply -= 1
            continue
        below = work.nodes[ply + 1]
        if (
            is_hopeful(work, child, node, below, move)
            and is_new(work, child, node, below, seen)
            and is_closable(work, child, node, below, move)
        ):
            _list_moves(work, child, below, node.end)
            work.ply += 1
        elif ply:
            take_back(table, state, move)
    return PAUSED


@inlined
def _list_moves(work: Workspace, state: State, node: Node, start: int) -> None:
    table, now, node.next = work.table, node.bounds, start
    if state.decision == AT_MAP and now.guessing and table.size > 1 + MAP_REMOVES:
        node.end = list_guessed(work.guesses, work.network, now, table, work.moves, start)
        return
    node.end = list_allowed(work.setting, table, state, work.moves, start)
    if work.ply < SORTED_PLIES and work.moves[start] & VERB == PLACE:
        sort_best_first(table, now.open, work.moves, start, node.end)


@entry(Setting, Table, State)
def cards_until_goals(setting: Setting, table: Table, state: State) -> int:
    """`soonest_goals` for Python."""
    return soonest_goals(setting, table, state, NEVER)
