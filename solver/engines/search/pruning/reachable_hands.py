"""What a player may have to place from in the next few moves, whatever the table looks like. stuck.py uses this.

The table bears on the hands and the pile only when something fits nowhere: a hand at the start of a turn, a hand after
a dynamite, which skips its second card, or a drawn alarm, which is set aside. Up to the first such moment a line goes
just as it would on a sandbox table, where each card fits. So every order of cards is played on the sandbox, and all
three kinds of "hand" are noted. The result does not depend on the real table, so it is remembered.

    hand: a b c      after 0 cards:  abc
    pile: x A y      after 1 card:   abx, acx, bcx
                     after 2 cards:  the alarm A alone
"""

import numpy as np

from solver.jit.bits import mix
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Array, Numbers, Record, field
from solver.kernel.integers import CardNumber, Key, ShapeSet
from solver.kernel.moves import DISCARD, mover, placing
from solver.kernel.shapes import ORIGIN, placement
from solver.kernel.state import AT_ALARM, AT_DISCARD, AT_MAP, LOST, Setting, State, hand_shapes, state_key
from solver.kernel.table import Table, lift
from solver.kernel.turns import play

HORIZON = 3  # cards
MAX_HANDS = 16
SANDBOX = np.array([placement(ORIGIN, 0, 1 << 5, 0)], np.int32)  # one dead end, with room all around its mouth
_OUT_OF_THE_WAY = placement(ORIGIN + 9, 0, 0, 0)
_PLIES = 24
_EFFORT = 2000  # moves
_REMEMBERED = 4096


class Prospect(Record):
    """By the number of cards placed from now: the shapes of each hand that someone may then have to place from."""

    key: Key
    count: Numbers = field(np.int64, HORIZON + 1)
    hands: Numbers = field(np.int64, (HORIZON + 1, MAX_HANDS))


class Lookahead(Record):
    sandbox: Table
    line: Array[State] = field(State.dtype, _PLIES)
    tried: Numbers = field(np.int8, _PLIES)  # at each ply, how many cards of the hand
    prospects: Array[Prospect] = field(Prospect.dtype, _REMEMBERED)


@kernel
def play_in_sandbox(setting: Setting, sandbox: Table, state: State, card: CardNumber) -> None:
    """Place or discard the card, whichever is due."""
    play(setting, sandbox, state, placing(card, DISCARD if state.decision == AT_DISCARD else _OUT_OF_THE_WAY))
    if sandbox.size > 1:
        lift(sandbox)


@inlined
def prospect_of(lookahead: Lookahead, setting: Setting, state: State, horizon: int) -> Prospect:
    key = state_key(setting, state) ^ mix(state.buried | HORIZON - horizon << 16)
    prospect = lookahead.prospects[key & _REMEMBERED - 1]
    if prospect.key != key:
        prospect.key = key
        lookahead.line[0] = state
        _look_ahead(lookahead, prospect, setting, horizon)
    return prospect


@kernel
def _look_ahead(lookahead: Lookahead, prospect: Prospect, setting: Setting, horizon: int) -> None:
    """Wherever it cannot follow a line, it notes an empty hand, which is stuck on any table."""
    sandbox, line = lookahead.sandbox, lookahead.line
    for placed in range(HORIZON + 1):
        prospect.count[placed] = 0
    ply = effort = lookahead.tried[0] = 0
    _note_hand(prospect, setting, line[0], 0)
    while ply >= 0:
        state, index = line[ply], lookahead.tried[ply]
        seat, placed = mover(setting, state), state.placed - line[0].placed
        choices = 1 if state.decision == AT_ALARM else state.held[seat]
        if index == choices or (placed == horizon and state.decision != AT_DISCARD):
            ply -= 1
            continue
        lookahead.tried[ply] += 1
        card = state.alarm if state.decision == AT_ALARM else state.hands[seat, index]
        line[ply + 1] = state
        after = line[ply + 1]
        play_in_sandbox(setting, sandbox, after, card)
        effort += 1
        placed = after.placed - line[0].placed
        if after.unburied or after.shuffled > state.shuffled or effort > _EFFORT or ply + 2 == _PLIES:
            _note(prospect, placed, 0)
        elif after.decision < LOST and after.decision != AT_MAP:
            _note_hand(prospect, setting, after, placed)
            ply += 1
            lookahead.tried[ply] = 0


@inlined
def _note_hand(prospect: Prospect, setting: Setting, state: State, placed: int) -> None:
    if state.decision != AT_DISCARD:
        _note(prospect, placed, setting.shapes[state.alarm] if state.alarm else hand_shapes(setting, state, state.turn))


@kernel
def _note(prospect: Prospect, placed: int, shapes: ShapeSet) -> None:
    """A hand with fewer shapes is stuck whenever one with more is, so it can stand for both."""
    count = prospect.count[placed]
    for index in range(count):
        common = prospect.hands[placed, index] & shapes
        if common in (prospect.hands[placed, index], shapes) or index == MAX_HANDS - 1:
            prospect.hands[placed, index] = common
            return
    prospect.hands[placed, count] = shapes
    prospect.count[placed] += 1
