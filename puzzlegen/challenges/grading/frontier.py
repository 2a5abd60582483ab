"""Many positions of one game, moved on together by the compiled rules."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from solver.game.position import Position
from solver.kernel.interface import (
    AT_MAP,
    LOST,
    MAP,
    MAX_MOVES,
    WON,
    Array,
    Encoded,
    Numbers,
    Record,
    Setting,
    State,
    Table,
    add,
    array_of,
    entry,
    field,
    inlined,
    list_moves,
    open_range,
    play,
    restore_table,
    save_table,
    shapes_left,
    shapes_over,
    state_key,
    take_back,
)


class Step(Record):
    """A legal move that does not lose at once, and what a player sees when it is made."""

    move: int
    key: int  # equal for equal positions
    origin: int = field(np.int32)  # which position of the frontier it is made in
    tunnels: int = field(np.int16)  # how many are open
    cells: int = field(np.int16)  # the empty cells that they run into
    missing: int = field(np.int8)  # the bits of the goal cards that are not on the table
    won: bool
    hopeless: bool


Steps: TypeAlias = NDArray[np.void]  # as Python sees an array of them: by columns

STEPS_A_POSITION = 100  # room on average; only a map has more
SPARE_POSITIONS = 100  # so that a small frontier has room for a map too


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

    def steps(self) -> Steps:
        """The steps from each position, in the order of the positions. If room runs out, the last have none."""
        steps: Steps = array_of(Step, STEPS_A_POSITION * (len(self._states) + SPARE_POSITIONS), zeroed=False)
        spare = array_of(State, 1, zeroed=False)
        count = _list_steps(self._game.setting, self._table, self._states, self._tables, self._moves, spare, steps)
        return steps[:count]

    def advance(self, steps: Steps) -> None:
        """Hold the positions that these steps lead to."""
        self._states, self._tables = self._states.take(steps["origin"]), self._tables[steps["origin"]]
        _take_steps(self._game.setting, self._table, self._states, self._tables, steps)


@entry(Setting, Table, [State], [[np.int32]], [np.int64], [State], [Step])
def _list_steps(
    setting: Setting,
    table: Table,
    states: Array[State],
    tables: Numbers,
    moves: Numbers,
    spare: Array[State],
    steps: Array[Step],
) -> int:
    count = 0
    for origin in range(len(states)):
        restore_table(table, tables[origin])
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


@entry(Setting, Table, [State], [[np.int32]], [Step])
def _take_steps(setting: Setting, table: Table, states: Array[State], tables: Numbers, steps: Array[Step]) -> None:
    for index in range(len(steps)):
        restore_table(table, tables[index])
        play(setting, table, states[index], steps[index].move)
        save_table(table, tables[index])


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
