"""The complete search: depth first, in playing order, for a win of at most `bound` cards.

Every line ends. Only so many cards can be placed or drawn as alarms, so an endless line would end in a stretch with
neither, in which the table stands still and no card leaves the game. At the start of each turn some card fits, or else
the game is lost; that is what happens when an alarm5 has burnt the last one. In the stretch it is always the same card.
If a hand holds it, that player must place a card on their turn. If it is in the pile, every turn draws at least one
card and puts cards only under it, so it comes to the top and is drawn.
"""

import numpy as np

from solver.engines.search.complete.move_steps import is_worth_trying
from solver.engines.search.complete.steps import is_hopeful, is_new, is_sketching, leave
from solver.engines.search.complete.workspace import MAX_PLIES, MOVE_ROOM, Node, Workspace
from solver.engines.search.pruning.goals import may_win, soonest_goals
from solver.engines.search.pruning.guessed_removals import list_guessed
from solver.engines.search.pruning.reachable_hands import play_in_sandbox
from solver.engines.search.pruning.sketch import LATE, SKETCH, keep_aside, list_sketched, note_plan
from solver.game.tunnels import MAP_REMOVES
from solver.jit.compiler import entry, inlined, kernel
from solver.jit.records import Array, Numbers
from solver.kernel.integers import MoveCode
from solver.kernel.moves import EXCHANGE, MAX_MOVES, PLACE, REMOVE, VERB, card_in
from solver.kernel.open_cells import NEVER
from solver.kernel.restrictions import list_allowed
from solver.kernel.shapes import PLACEMENT
from solver.kernel.state import AT_MAP, LOST, WON, Setting, State
from solver.kernel.table import Table, lay
from solver.kernel.turns import play, take_back

PAUSED, FOUND, AT_SHUFFLE, EXHAUSTED, OUT_OF_ROOM = range(5)
BEGIN = -1  # the only move of ply 0, which leads to the root


@entry([Workspace], [np.int64], int)
def explore(workspace: Array[Workspace], seen: Numbers, quota: int) -> int:
    """Go on from where the last call stopped, for about `quota` positions. `seen` is the transposition table.

    After FOUND or AT_SHUFFLE, the line is the move before `next` in nodes 1 to `ply`.
    """
    work = workspace[0]  # numba takes an array in far less time than so large a record
    pause = work.positions + quota
    while work.positions < pause:
        node, below, child = work.nodes[work.ply], work.nodes[work.ply + 1], work.states[work.ply + 1]
        if node.next == node.end:
            if not work.ply:
                return EXHAUSTED
            leave(work, work.states[work.ply], work.nodes[work.ply - 1], node, seen)
            _back_up(work)
            continue
        if node.end + MAX_MOVES > MOVE_ROOM or work.ply + 2 >= MAX_PLIES:
            return OUT_OF_ROOM
        move = int(work.moves[node.next])
        node.next += 1
        work.positions += 1
        if move != BEGIN and not is_worth_trying(work, node, move):
            continue

        _make(work, node, below, move)
        outcome = _ending(work, child)
        if child.decision < LOST and is_new(work, child, node, below, seen):
            if is_hopeful(work, child, node, below, move):
                _list_moves(work, child, below, node.end)
                work.ply += 1
                continue
            leave(work, child, node, below, seen)
        take_back(work.table, work.states[work.ply], move)
        if outcome != PAUSED:
            if work.stage == SKETCH:
                _note_sketch(work, seen)
            return outcome
    return PAUSED


@inlined
def _make(work: Workspace, node: Node, below: Node, move: MoveCode) -> None:
    state, child = work.states[work.ply], work.states[work.ply + 1]
    work.states[work.ply + 1] = state
    if is_sketching(work, state) and move & VERB != REMOVE and move != BEGIN:
        below.aside = node.aside
        keep_aside(below.aside, work.table, state, move)
        if not move & LATE:
            play_in_sandbox(work.setting, work.spoiling.lookahead.sandbox, child, card_in(move))
        if move & VERB == PLACE:
            lay(work.table, move & PLACEMENT)
    elif move != BEGIN:
        play(work.setting, work.table, child, move)
    node.order_mattered |= child.unburied


@inlined
def _ending(work: Workspace, state: State) -> int:
    """What there is to report of the position: FOUND, AT_SHUFFLE, or else PAUSED."""
    if state.decision == WON:
        work.won_table = work.table.key[work.table.size]
        return FOUND
    if not (state.shuffled and work.reports_shuffle):
        return PAUSED
    may_go_on = is_sketching(work, state) or may_win(work.setting, work.table, state, work.bound, -1)
    return AT_SHUFFLE if may_go_on else PAUSED


@inlined
def _list_moves(work: Workspace, state: State, node: Node, start: int) -> None:
    table, now, node.next = work.table, node.bounds, start
    if is_sketching(work, state):
        node.end = list_sketched(work.plan, node.aside, work.setting, table, state, work.moves, start)
    elif state.decision == AT_MAP and now.guessing and table.size > 1 + MAP_REMOVES:
        node.end = list_guessed(work.guesses, work.network, now, table, work.moves, start)
    else:
        node.end = list_allowed(work.setting, table, state, work.moves, start)
        if work.moves[start] & VERB == EXCHANGE:  # the largest first, so that a win takes few
            for index in range(node.end - start >> 1):
                first, last = start + index, node.end - 1 - index
                work.moves[first], work.moves[last] = work.moves[last], work.moves[first]


@kernel
def _back_up(work: Workspace) -> None:
    work.ply -= 1
    take_back(work.table, work.states[work.ply], int(work.moves[work.nodes[work.ply].next - 1]))


@inlined
def _note_sketch(work: Workspace, seen: Numbers) -> None:
    """One win is enough for a table that the map leaves. The positions on its way are not done: unmark them."""
    while work.states[work.ply].maps_played:
        seen[work.nodes[work.ply].marked_at] = 0
        _back_up(work)
    note_plan(work.plan, work.nodes[work.ply].aside, work.table)


@entry(Setting, Table, State)
def cards_until_goals(setting: Setting, table: Table, state: State) -> int:
    """How many cards regular play places at best until the missing goal cards lie on the table."""
    ladder, bandido = soonest_goals(setting, table, state, NEVER)
    return max(ladder, bandido)
