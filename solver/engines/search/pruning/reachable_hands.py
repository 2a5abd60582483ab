"""What the players may hold in the next few moves of regular play (timing.py), whatever the table looks like.

It is found by playing every order of cards on a sandbox table where each card fits. That does not depend on the real
table, so a search meets few different cases, and they are remembered.
"""

from typing import TypeAlias

import numpy as np

from solver.kernel.bits import mix
from solver.kernel.compiler import Record, Records, inlined, kernel, record
from solver.kernel.hashes import state_key
from solver.kernel.moves import DISCARD, mover
from solver.kernel.shapes import ORIGIN, placement
from solver.kernel.state import AT_ALARM, AT_DISCARD, AT_MAP, LOST, Setting, State, hand_shapes
from solver.kernel.table import Table
from solver.kernel.turns import play, take_back

HORIZON = 3  # cards
SANDBOX_PLIES = 24
MAX_HANDS = 16
_EFFORT = 2000
_OUT_OF_THE_WAY = placement(ORIGIN + 9, 0, 0, 0)
SANDBOX = np.array([placement(ORIGIN, 0, 1 << 5, 0)], np.int32)  # one dead end, with room all around its mouth

Prospect: TypeAlias = Record
PROSPECT = record(
    key=np.int64,
    # By the number of cards placed from now: the shapes of each hand that someone may then have to place from.
    count=(np.int64, HORIZON + 1),
    hands=(np.int64, (HORIZON + 1, MAX_HANDS)),
    tried=(np.int8, SANDBOX_PLIES),
)


@inlined
def prospect_of(prospects: Records, setting: Setting, sandbox: Table, line: Records, state: State) -> Prospect:
    key = state_key(setting, state) ^ mix(state.buried)
    prospect = prospects[key & len(prospects) - 1]
    if prospect.key != key:
        prospect.key = key
        line[0] = state
        _look_ahead(prospect, setting, sandbox, line)
    return prospect


@kernel
def _look_ahead(prospect: Prospect, setting: Setting, sandbox: Table, line: Records) -> None:
    """Wherever it cannot follow a line, it notes an empty hand, which is stuck on any table."""
    for placed in range(HORIZON + 1):
        prospect.count[placed] = 0
    ply = effort = prospect.tried[0] = 0
    _note_hand(prospect, setting, line[0], 0)
    while ply >= 0:
        state, index = line[ply], prospect.tried[ply]
        seat, placed = mover(setting, state), state.placed - line[0].placed
        choices = 1 if state.decision == AT_ALARM else state.held[seat]
        if index == choices or (placed == HORIZON and state.decision != AT_DISCARD):
            ply -= 1
            continue
        prospect.tried[ply] += 1
        card = state.alarm if state.decision == AT_ALARM else state.hands[seat, index]
        move = card << 29 | (DISCARD if state.decision == AT_DISCARD else _OUT_OF_THE_WAY)
        line[ply + 1] = state
        after = line[ply + 1]
        play(setting, sandbox, after, move)
        take_back(sandbox, state, move)
        effort += 1
        placed = after.placed - line[0].placed
        if after.unburied or effort > _EFFORT or ply + 2 == SANDBOX_PLIES:
            _note(prospect, placed, 0)
        elif after.decision < LOST and after.decision != AT_MAP:
            _note_hand(prospect, setting, after, placed)
            ply += 1
            prospect.tried[ply] = 0


@inlined
def _note_hand(prospect: Prospect, setting: Setting, state: State, placed: int) -> None:
    if state.decision != AT_DISCARD:
        _note(prospect, placed, setting.shapes[state.alarm] if state.alarm else hand_shapes(setting, state, state.turn))


@kernel
def _note(prospect: Prospect, placed: int, shapes: int) -> None:
    """A hand with fewer shapes is stuck whenever one with more is, so it can stand for both."""
    count = prospect.count[placed]
    for index in range(count):
        common = prospect.hands[placed, index] & shapes
        if common in (prospect.hands[placed, index], shapes) or index == MAX_HANDS - 1:
            prospect.hands[placed, index] = common
            return
    prospect.hands[placed, count] = shapes
    prospect.count[placed] += 1
