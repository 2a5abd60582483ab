"""The beam: card by card, keep only the most promising positions. It finds wins and proves nothing.

A step of the beam lays one card or makes one removal. The exchanges, passes and discards before it are part of the step
(digging.py), so a line that digs through the whole pile is compared with others that have placed as many cards.
"""

import numpy as np

from solver.engines.search.beam.digging import choose_idle_move
from solver.engines.search.beam.score import HOPELESS, Weights, cards_score, rough_score, table_score
from solver.engines.search.pruning.cell_bitset import fold_open_cells, open_after, open_after_removal
from solver.engines.search.pruning.goals import may_win
from solver.engines.search.pruning.half_turn import is_image
from solver.engines.search.pruning.transpositions import see
from solver.jit.bits import GAMMA, mix, shift_right
from solver.jit.compiler import entry, inlined, kernel
from solver.jit.records import Array, Numbers, Record, field
from solver.kernel.moves import PASS, PLACE, REMOVE, VERB, card_in
from solver.kernel.removals import tunnels_reopened
from solver.kernel.restrictions import list_allowed
from solver.kernel.state import AT_MAP, LOST, MAX_NAMES, WON, Setting, State, shapes_left, state_key
from solver.kernel.table import Table, joints_of, restore_table, save_table, tunnels_opened
from solver.kernel.turns import play, take_back

PAUSED, FOUND, ENDED = range(3)
_REMOVAL_BITS = 24
_MOST_EXCHANGES = 400  # in one line. Each is followed by at most one pass, or by three of players with no cards.
_MOST_MOVES = 4096
_MANY_TUNNELS = 15


class BeamStep(Record):
    """A position in the beam, by the way to it from the step before. Candidates form a heap with the worst on top."""

    move: int
    before: int = field(np.int32)
    score: int = field(np.int32)
    dice: int = field(np.int32)  # decides the idle moves that come before `move`
    idle: int = field(np.int32)  # how many they are
    tunnels: int = field(np.int32)  # open after it, up to _MANY_TUNNELS


class Beam(Record):
    setting: Setting
    weights: Weights
    width: int
    digs: int  # how many ways to dig are tried from a position
    bound: int  # only a win of at most so many cards counts
    salt: int
    depth: int
    first: int  # the stretch of `trail` that is the present layer, and how far it has been expanded
    next: int
    end: int
    kept: int  # candidates for the next layer
    crowd: Numbers = field(np.int64, _MANY_TUNNELS + 1)  # those candidates, counted by their open tunnels
    positions: int  # with the work on a map's removals, counted as so many positions
    step: BeamStep  # the one that is being tried
    waiting: State  # after its idle moves
    child: State  # after its move
    # By card: the value of `positions` when it was last tried, and the least `cards_score` that it led to there.
    tried_at: Numbers = field(np.int64, MAX_NAMES + 1)
    cards_score: Numbers = field(np.int32, MAX_NAMES + 1)
    length: int  # of `line`, which holds the moves of a win
    line: Numbers = field(np.int64, _MOST_MOVES)


@entry([Beam], [Table], [State], [[np.int32]], [BeamStep], [BeamStep], [np.int64], [np.int64], int)
def advance(
    beams: Array[Beam],
    one_table: Array[Table],
    states: Array[State],
    tables: Numbers,
    trail: Array[BeamStep],
    heap: Array[BeamStep],
    moves: Numbers,
    seen: Numbers,
    quota: int,
) -> int:
    """Go on for about `quota` positions. After FOUND the win is in `line`, and its last state in `child`.

    Step n of the trail has its state and its table in row n modulo two widths, so the layer before is still there.
    The last row holds the root. The beam and the table come as arrays of one, which numba takes in far less time.
    """
    beam, table, rows = beams[0], one_table[0], len(tables) - 1
    pause = beam.positions + quota
    while beam.positions < pause:
        if beam.next == beam.end and not _next_layer(beam, trail, heap, moves):
            return ENDED
        index, row = beam.next, beam.next % rows
        source = trail[index].before % rows if index else rows
        beam.next += 1
        states[row] = states[source]
        restore_table(table, tables[source])
        beam.length = 0
        if index:
            _follow(beam, table, states[row], trail[index], moves)
        save_table(table, tables[row])
        if _expand(beam, table, states[row], heap, moves, seen):
            beam.child, beam.length, index = states[rows], 0, _turn_round(beam, trail)
            restore_table(table, tables[rows])
            while index:
                _follow(beam, table, beam.child, trail[index], moves)
                index = trail[index].before
            return FOUND
    return PAUSED


@kernel
def _follow(beam: Beam, table: Table, state: State, step: BeamStep, moves: Numbers) -> None:
    """Play the moves of a step, and add them to the line."""
    for index in range(step.idle + 1):
        move = step.move
        if index < step.idle:
            count = list_allowed(beam.setting, table, state, moves, 0)
            move = choose_idle_move(beam.weights, beam.setting, state, moves, count, step.dice)
        play(beam.setting, table, state, move)
        beam.line[beam.length] = move
        beam.length += 1


@inlined
def _turn_round(beam: Beam, trail: Array[BeamStep]) -> int:
    """Make each step of the win point to the one after it, and return the first."""
    trail[beam.end] = beam.step
    index, following = beam.end, 0
    while index:
        trail[index].before, following, index = following, index, trail[index].before
    return following


@inlined
def _expand(beam: Beam, table: Table, state: State, heap: Array[BeamStep], moves: Numbers, seen: Numbers) -> bool:
    """Offer each step from the position to the next layer. Stop at one that wins, and say so."""
    setting, step, waiting = beam.setting, beam.step, beam.waiting
    step.before = beam.next - 1
    for dig in range(beam.digs):
        beam.waiting = state
        step.dice, step.idle = mix(beam.salt << 32 ^ beam.next << 8 ^ dig) & 0xFFFFFF if dig else 0, 0
        while waiting.exchanges < _MOST_EXCHANGES:
            count = list_allowed(setting, table, waiting, moves, 0)
            if not count:
                break
            if moves[0] & VERB <= REMOVE:
                may_pass = moves[count - 1] == PASS
                if _offer(beam, table, heap, moves, count - may_pass, seen):
                    return True
                if not may_pass:
                    break
            play(setting, table, waiting, choose_idle_move(beam.weights, setting, waiting, moves, count, step.dice))
            step.idle += 1
            beam.positions += 2
        if not step.idle:
            break
    return False


@inlined
def _offer(beam: Beam, table: Table, heap: Array[BeamStep], moves: Numbers, count: int, seen: Numbers) -> bool:
    """Try the placements or removals that are listed for `waiting`."""
    setting, weights, state, child, listed_at = beam.setting, beam.weights, beam.waiting, beam.child, beam.positions
    shapes, tunnels, open_cells = shapes_left(setting, state), table.tunnels[table.size], fold_open_cells(table)
    if state.decision == AT_MAP:
        listed, count = count, _best_removals(weights, table, moves, count, 2 + beam.width // 5)
        beam.positions += listed + count * table.size
    for index in range(count):
        move = beam.step.move = int(moves[index])
        card, placing = card_in(move), move & VERB == PLACE
        is_known = placing and beam.tried_at[card] > listed_at
        beam.positions += 1
        worst = heap[0].score if beam.kept == beam.width else HOPELESS
        if placing and is_image(table, move):
            continue
        if is_known:
            after = tunnels + tunnels_opened(table, move)
            rough = rough_score(weights, after, open_after(open_cells, move, joints_of(table, move)))
            if after and rough + beam.cards_score[card] - weights.margin > worst:
                continue
        beam.child = state
        play(setting, table, child, move)
        if child.decision == WON:
            return True
        points = cards_score(weights, setting, table, child)
        if placing and (not is_known or points < beam.cards_score[card]):
            beam.tried_at[card], beam.cards_score[card] = beam.positions, points
        if child.decision != LOST and may_win(setting, table, child, beam.bound, shapes):
            points += table_score(weights, setting, table, child, shapes)
            beam.step.tunnels = min(table.tunnels[table.size], _MANY_TUNNELS)
            points += weights.crowd * beam.crowd[beam.step.tunnels] // beam.width
            if points < min(worst, HOPELESS >> 1):
                key = state_key(setting, child) ^ mix(beam.salt << 16 ^ beam.depth ^ GAMMA)
                beam.step.score = points + (shift_right(mix(key ^ table.key[table.size]), 48) * weights.noise >> 16)
                if beam.step.score < worst and not see(seen, table.key[table.size], key):
                    _keep(beam, heap)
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
def _keep(beam: Beam, heap: Array[BeamStep]) -> None:
    points = beam.step.score
    beam.crowd[beam.step.tunnels] += 1
    if beam.kept < beam.width:
        at = beam.kept
        beam.kept += 1
        while at and heap[(at - 1) >> 1].score < points:
            heap[at] = heap[(at - 1) >> 1]
            at = (at - 1) >> 1
    else:
        beam.crowd[heap[0].tunnels] -= 1
        at, below = 0, 1
        while below < beam.kept:
            below += below + 1 < beam.kept and heap[below + 1].score > heap[below].score
            if heap[below].score <= points:
                break
            heap[at] = heap[below]
            at, below = below, 2 * below + 1
    heap[at] = beam.step


@kernel
def _next_layer(beam: Beam, trail: Array[BeamStep], heap: Array[BeamStep], counts: Numbers) -> bool:
    """Move the candidates to the trail in the order of their parents, so that neighbours share most of a table."""
    if not beam.kept or beam.end + beam.kept >= len(trail):
        return False
    for parent in range(beam.end - beam.first + 1):
        counts[parent] = 0
    for index in range(beam.kept):
        counts[heap[index].before - beam.first + 1] += 1
        beam.crowd[heap[index].tunnels] = 0
    for parent in range(beam.end - beam.first):
        counts[parent + 1] += counts[parent]
    for index in range(beam.kept):
        parent = heap[index].before - beam.first
        trail[beam.end + counts[parent]] = heap[index]
        counts[parent] += 1
    beam.first, beam.end, beam.kept = beam.end, beam.end + beam.kept, 0
    beam.depth += 1
    return True
