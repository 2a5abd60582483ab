"""Many positions of one game, moved on together by the compiled rules."""

from collections.abc import Callable

import numpy as np

from solver.game.position import Position
from solver.kernel.bits import add
from solver.kernel.compiler import Numbers, Records, entry, inlined, load_together, record
from solver.kernel.encoding import Encoded
from solver.kernel.hashes import state_key
from solver.kernel.moves import MAX_MOVES, list_moves
from solver.kernel.state import AT_MAP, LOST, MAP, SETTING, STATE, WON, Setting, State, shapes_left
from solver.kernel.table import TABLE, Table, open_range, shapes_over, show
from solver.kernel.turns import play, take_back

# A legal move that does not lose at once, and what a player sees when it is made.
STEP = record(
    move=np.int64,
    key=np.int64,  # equal for equal positions
    origin=np.int32,  # which position of the frontier it is made in
    tunnels=np.int16,  # how many are open
    cells=np.int16,  # the empty cells that they run into
    missing=np.int8,  # the bits of the goal cards that are not on the table
    won=np.bool_,
    hopeless=np.bool_,
)
STEPS_A_POSITION = 100  # room on average; only a map has more


class Frontier:
    def __init__(self, position: Position) -> None:
        self._game = Encoded(position)
        self._table = self._game.table()
        self._moves = np.empty(MAX_MOVES, np.int64)
        self._longest = len(position.table.cards) + min(position.max_cards or MAX_MOVES, len(position.cards_left))
        self.restart()

    def restart(self) -> None:
        """Hold just the first position."""
        laid = self._game.laid
        self._states = self._game.state
        self._tables = np.zeros((1, 1 + self._longest), np.int32)  # each row: how many cards, and then the cards
        self._tables[0, : 1 + len(laid)] = (len(laid), *laid)

    def steps(self) -> Records:
        """The steps from each position, in the order of the positions. If room runs out, the last have none."""
        steps = np.empty(STEPS_A_POSITION * (len(self._states) + 100), STEP)
        spare = np.empty(1, STATE)
        count = _list_steps(self._game.setting, self._table, self._states, self._tables, self._moves, spare, steps)
        return steps[:count]

    def advance(self, steps: Records) -> None:
        """Hold the positions that these steps lead to."""
        self._states, self._tables = self._states.take(steps["origin"]), self._tables[steps["origin"]]
        _take_steps(self._game.setting, self._table, self._states, self._tables, steps)


def prepare_frontier(on_compile: Callable[[], None] | None = None) -> None:
    load_together((_list_steps, _take_steps), on_compile)


@entry(SETTING, TABLE, [STATE], [[np.int32]], [np.int64], [STATE], [STEP])
def _list_steps(
    setting: Setting, table: Table, states: Records, tables: Numbers, moves: Numbers, spare: Records, steps: Records
) -> int:
    count = 0
    for origin in range(len(states)):
        show(table, tables[origin, 1:], tables[origin, 0])
        end = list_moves(setting, table, states[origin], moves, 0)
        if count + end > len(steps):
            break
        for index in range(end):
            move = int(moves[index])
            spare[0] = states[origin]
            state = spare[0]
            play(setting, table, state, move)
            if state.decision != LOST:
                step, (first, last) = steps[count], open_range(table)
                step.move, step.origin, step.won = move, origin, state.decision == WON
                step.key = add(table.key[table.size] ^ state_key(setting, state), state.order_key)
                step.tunnels, step.cells = table.tunnels[table.size], last - first
                step.missing = setting.goals & ~table.goals[table.size]
                step.hopeless = _looks_hopeless(setting, table, state)
                count += 1
            take_back(table, states[origin], move)
    return count


@entry(SETTING, TABLE, [STATE], [[np.int32]], [STEP])
def _take_steps(setting: Setting, table: Table, states: Records, tables: Numbers, steps: Records) -> None:
    for index in range(len(steps)):
        show(table, tables[index, 1:], tables[index, 0])
        play(setting, table, states[index], steps[index].move)
        tables[index, 0] = table.size
        for card in range(table.size):
            tables[index, 1 + card] = table.laid[card]


@inlined
def _looks_hopeless(setting: Setting, table: Table, state: State) -> bool:
    """What a person sees at a glance: more open cells than the cards left can cover, or a cell that no card fits.

    These are not the search's bounds, so that tuning those never changes a grade.
    """
    first, last = open_range(table)
    hopeless = last - first > 2 * (setting.max_cards - state.placed)
    shapes = 0 if hopeless else shapes_left(setting, state)
    while first < last and not hopeless:
        hopeless = not shapes_over(table, table.open_cells[first]) & shapes
        first += 1
    return hopeless and not _map_is_near(setting, state)


@inlined
def _map_is_near(setting: Setting, state: State) -> bool:
    """In a hand, or to be drawn before the cards run out."""
    near: bool = state.decision == AT_MAP
    for seat in range(setting.players):
        for index in range(state.held[seat]):
            near |= setting.kind[state.hands[seat, index]] == MAP
    for height in range(max(0, state.pile_size - (setting.max_cards - state.placed)), state.pile_size):
        near |= setting.kind[state.pile[height]] == MAP
    return near
