"""The quick search: move by move, keep only the most promising positions. It finds wins and proves nothing."""

import numpy as np

from solver.engines.search.beam.score import HOPELESS, Weights, cards_score, rough_score, table_score
from solver.engines.search.pruning.cell_bitset import fold_open_cells, open_after, open_after_removal
from solver.engines.search.pruning.open_cells import may_win
from solver.engines.search.pruning.transpositions import see
from solver.kernel.interface import (
    AT_MAP,
    GAMMA,
    LOST,
    MAX_NAMES,
    PLACE,
    REMOVE,
    VERB,
    WON,
    Array,
    Numbers,
    Record,
    Setting,
    State,
    Table,
    card_in,
    entry,
    field,
    inlined,
    joints_of,
    kernel,
    list_allowed,
    mix,
    play,
    restore_table,
    save_table,
    shapes_left,
    shift_right,
    state_key,
    take_back,
    tunnels_opened,
    tunnels_reopened,
)

PAUSED, FOUND, ENDED = range(3)
_REMOVAL_BITS = 24


class Beam(Record):
    width: int
    bound: int  # only a win of at most so many cards counts
    salt: int
    depth: int
    first: int  # the stretch of `trail` that is the present layer, and how far it has been expanded
    next: int
    end: int
    kept: int  # candidates for the next layer
    positions: int
    map_work: int  # removals ranked and cards laid again: they take long, and the pass must pause on time
    won_in: int
    # By card: one more than the step from which it was last tried, and the least `cards_score` that it led to there.
    tried_from: Numbers = field(np.int32, MAX_NAMES + 1)
    cards_score: Numbers = field(np.int32, MAX_NAMES + 1)


class Step(Record):
    """A position in the beam: a move, and the step before it. Candidates form a heap with the worst on top."""

    move: int
    before: int = field(np.int32)
    score: int = field(np.int32)


@entry(Beam, Weights, Setting, Table, [State], [[np.int32]], [Step], [Step], [np.int64], [np.int64], int)
def advance(
    beam: Beam,
    weights: Weights,
    setting: Setting,
    table: Table,
    states: Array[State],
    tables: Numbers,
    trail: Array[Step],
    heap: Array[Step],
    moves: Numbers,
    seen: Numbers,
    quota: int,
) -> int:
    """Go on for about `quota` positions. After FOUND, `trail[beam.end]` is the last step of the win.

    Step n of the trail has its state and its table in row n modulo two widths, so the layer before is still there.
    The last state is scratch.
    """
    rows, pause = len(tables), beam.positions + beam.map_work + quota
    while beam.positions + beam.map_work < pause:
        if beam.next == beam.end and not _next_layer(beam, trail, heap, moves):
            return ENDED
        step, row, source = beam.next, beam.next % rows, trail[beam.next].before % rows
        beam.next += 1
        state = states[row]
        restore_table(table, tables[source])
        if step:
            states[row] = states[source]
            play(setting, table, state, trail[step].move)
            save_table(table, tables[row])
        if _expand(beam, weights, setting, table, states, row, trail[beam.end], heap, moves, seen):
            trail[beam.end].before = step
            return FOUND
    return PAUSED


@inlined
def _expand(
    beam: Beam,
    weights: Weights,
    setting: Setting,
    table: Table,
    states: Array[State],
    row: int,
    win: Step,
    heap: Array[Step],
    moves: Numbers,
    seen: Numbers,
) -> bool:
    """Offer each child of the position to the next layer, and say whether one of them is a win."""
    state, child, parent = states[row], states[-1], beam.next - 1
    shapes, tunnels, open_cells = shapes_left(setting, state), table.tunnels[table.size], fold_open_cells(table)
    count = list_allowed(setting, table, state, moves, 0)
    if state.decision == AT_MAP:
        listed, count = count, _best_removals(weights, table, moves, count, 2 + beam.width // 5)
        beam.map_work += listed + count * table.size
    for index in range(count):
        move = int(moves[index])
        card, placing = card_in(move), move & VERB == PLACE
        beam.positions += 1
        worst = heap[0].score if beam.kept == beam.width else HOPELESS
        if placing and beam.tried_from[card] == beam.next:
            after = tunnels + tunnels_opened(table, move)
            rough = rough_score(weights, after, open_after(open_cells, move, joints_of(table, move)))
            if after and rough + beam.cards_score[card] - weights.margin > worst:
                continue
        states[-1] = state
        play(setting, table, child, move)
        if child.decision == WON:
            beam.won_in, win.move = child.placed, move
            return True
        points = cards_score(weights, setting, table, child)
        if placing and (beam.tried_from[card] != beam.next or points < beam.cards_score[card]):
            beam.tried_from[card], beam.cards_score[card] = beam.next, points
        if child.decision != LOST and may_win(setting, table, child, beam.bound, shapes):
            points += table_score(weights, setting, table, child, shapes)
            if points < min(worst, HOPELESS >> 1):
                key = state_key(setting, child) ^ mix(beam.salt << 16 ^ beam.depth ^ GAMMA)
                points += shift_right(mix(key ^ table.key[table.size]), 48) * weights.noise >> 16
                if points < worst and not see(seen, table.key[table.size], key):
                    _keep(beam, heap, move, parent, points)
        take_back(table, state, move)
    return False


@kernel
def _best_removals(weights: Weights, table: Table, moves: Numbers, count: int, most: int) -> int:
    """Keep at most so many of the listed removals, by their rough score, and say how many that is.

    A large table has thousands. Each is slow to play, and together they would crowd all else out of the beam.
    """
    open_cells, kept = fold_open_cells(table), 0
    for index in range(count):
        move = int(moves[index])
        rough = rough_score(weights, tunnels_reopened(table, move), open_after_removal(table, open_cells, move))
        ranked, at = rough << _REMOVAL_BITS | move & ~VERB, kept
        kept += kept < most
        while at and moves[at - 1] > ranked:
            if at < most:
                moves[at] = moves[at - 1]
            at -= 1
        if at < most:
            moves[at] = ranked
    for index in range(kept):
        moves[index] = REMOVE | moves[index] & (1 << _REMOVAL_BITS) - 1
    return kept


@kernel
def _keep(beam: Beam, heap: Array[Step], move: int, before: int, points: int) -> None:
    if beam.kept < beam.width:
        at = beam.kept
        beam.kept += 1
        while at and heap[(at - 1) >> 1].score < points:
            heap[at] = heap[(at - 1) >> 1]
            at = (at - 1) >> 1
    else:
        at, below = 0, 1
        while below < beam.kept:
            below += below + 1 < beam.kept and heap[below + 1].score > heap[below].score
            if heap[below].score <= points:
                break
            heap[at] = heap[below]
            at, below = below, 2 * below + 1
    heap[at].move, heap[at].before, heap[at].score = move, before, points


@kernel
def _next_layer(beam: Beam, trail: Array[Step], heap: Array[Step], counts: Numbers) -> bool:
    """Move the candidates to the trail in the order of their parents, so that neighbours share most of a table."""
    if not beam.kept or beam.end + beam.kept >= len(trail):
        return False
    for parent in range(beam.end - beam.first + 1):
        counts[parent] = 0
    for index in range(beam.kept):
        counts[heap[index].before - beam.first + 1] += 1
    for parent in range(beam.end - beam.first):
        counts[parent + 1] += counts[parent]
    for index in range(beam.kept):
        parent = heap[index].before - beam.first
        trail[beam.end + counts[parent]] = heap[index]
        counts[parent] += 1
    beam.first, beam.end, beam.kept = beam.end, beam.end + beam.kept, 0
    beam.depth += 1
    return True
