"""A simple solver that the grader does not use: a randomised best-first search by open tunnels."""

import numpy as np

from solver.game.position import Position
from solver.kernel.interface import (
    GAMMA,
    LOST,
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
    mix,
    play,
    remainder,
    restore_table,
    save_table,
    state_key,
    take_back,
)

MOST_POSITIONS = 100_000
NOISE = 2  # a position is ranked by its open tunnels plus a random number below this
RANKS = 32


class Node(Record):
    state: State
    table: Numbers = field(np.int32, 49)


class BestFirst:
    def __init__(self) -> None:
        self._nodes = array_of(Node, MOST_POSITIONS + 1, zeroed=False)
        self._waiting = np.empty((RANKS, 10 * MOST_POSITIONS), np.int64)  # by rank: pairs of a node and its move
        self._moves = np.empty(MAX_MOVES, np.int64)

    def effort(self, position: Position, seed: int) -> int:
        """How many positions it opens before it sees a win, or MOST_POSITIONS if it gives up."""
        game = Encoded(position)
        root = self._nodes[0]
        root["state"], root["table"][: len(game.laid) + 1] = game.state[0], [len(game.laid), *game.laid]
        filled, seen = np.zeros(RANKS, np.int64), np.zeros(1 << 22, np.int64)
        return int(_search(game.setting, game.table(), self._nodes, self._waiting, filled, seen, self._moves, seed))


@entry(Setting, Table, [Node], [[np.int64]], [np.int64], [np.int64], [np.int64], int)
def _search(
    setting: Setting,
    table: Table,
    nodes: Array[Node],
    waiting: Numbers,
    filled: Numbers,
    seen: Numbers,
    moves: Numbers,
    seed: int,
) -> int:
    restore_table(table, nodes[0].table)
    for opened in range(MOST_POSITIONS):
        for index in range(list_moves(setting, table, nodes[opened].state, moves, 0)):
            nodes[opened + 1] = nodes[opened]
            state = nodes[opened + 1].state
            play(setting, table, state, moves[index])
            if state.decision == WON:
                return opened + 1
            seed = add(seed, GAMMA)
            rank = min(RANKS - 1, table.tunnels[table.size] + remainder(mix(seed), NOISE))
            room = state.decision != LOST and filled[rank] < waiting.shape[1]
            if room and _is_new(seen, table.key[table.size] ^ state_key(setting, state)):
                waiting[rank, filled[rank]], waiting[rank, filled[rank] + 1] = opened, moves[index]
                filled[rank] += 2
            take_back(table, nodes[opened].state, moves[index])
        rank = 0
        while not filled[rank]:
            rank += 1
            if rank == RANKS:
                return MOST_POSITIONS
        seed = add(seed, GAMMA)
        pick = 2 * remainder(mix(seed), filled[rank] // 2)
        parent, move = waiting[rank, pick], waiting[rank, pick + 1]
        filled[rank] -= 2
        waiting[rank, pick], waiting[rank, pick + 1] = waiting[rank, filled[rank]], waiting[rank, filled[rank] + 1]
        nodes[opened + 1] = nodes[parent]
        node = nodes[opened + 1]
        restore_table(table, node.table)
        play(setting, table, node.state, move)
        save_table(table, node.table)
    return MOST_POSITIONS


@inlined
def _is_new(seen: Numbers, key: int) -> bool:
    """A slot keeps its last key, so now and then a position is forgotten and opened twice."""
    slot = key & len(seen) - 1
    new: bool = seen[slot] != key
    seen[slot] = key
    return new
