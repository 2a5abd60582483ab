"""The complete search as a Python object that owns its memory and runs a little at a time."""

import numpy as np

from solver.engines.search.complete import depth_first
from solver.engines.search.complete.node_bounds import OUTLOOK
from solver.engines.search.incumbent import Line
from solver.engines.search.pruning.any_order import CLOSING
from solver.engines.search.pruning.map_bound import GUESS, MAX_GUESSES, MAX_LEFT
from solver.engines.search.pruning.reachable_hands import PROSPECT, SANDBOX, SANDBOX_PLIES
from solver.engines.search.pruning.stuck import SPOILING
from solver.engines.search.pruning.switches import ALL_RULES
from solver.kernel.compiler import Numbers, blank
from solver.kernel.encoding import Encoded, set_table
from solver.kernel.moves import MAX_MOVES
from solver.kernel.state import STATE
from solver.kernel.table import MAX_MAPS, TABLE

_MAX_PLIES = 8192
_GUESS_ROOM = (MAX_LEFT + MAX_MAPS + 4) * MAX_GUESSES
_PROSPECTS = 4096


class Transpositions:
    """A table that starts small, so that a quick search touches little memory, and grows up to a limit."""

    def __init__(self, most_bytes: int) -> None:
        # While it grows, the old table and the one four times its size both exist.
        self._most = 1 << max(0, (most_bytes // 10).bit_length() - 1)
        self.marks: Numbers = np.zeros(min(self._most, 1 << 12), np.int64)

    def make_room(self, positions: int) -> None:
        if 2 * positions > len(self.marks) < self._most:
            self.marks = np.zeros(min(self._most, 4 * len(self.marks)), np.int64)


class CompleteSearch:
    """Every line up to a bound. Searches that begin with one bound and one table of transpositions share the work."""

    def __init__(self, game: Encoded, seen: Transpositions, pruning: int = ALL_RULES) -> None:
        self._game, self._seen, self._pruning = game, seen, pruning
        self._table, self._closing = game.table(), blank(CLOSING)
        self._search = blank(depth_first.SEARCH)
        self._states = np.empty(_MAX_PLIES, STATE)
        self._frames = np.empty(_MAX_PLIES, depth_first.FRAME)
        self._moves = np.empty(4 * MAX_MOVES, np.int64)
        self._guesses = np.empty(_GUESS_ROOM, GUESS)
        self._outlooks = np.empty(_MAX_PLIES, OUTLOOK)
        sandbox = blank(TABLE)
        set_table(sandbox, SANDBOX)
        line, spare = np.empty(SANDBOX_PLIES, STATE), blank(TABLE)
        self._lookahead = blank(SPOILING), np.zeros(_PROSPECTS, PROSPECT), sandbox, line, spare

    def begin(self, bound: int, salt: int, shared_plies: int = 0) -> None:
        """No salt may be used twice on one table: what an earlier search saw would count as searched."""
        set_table(self._table, self._game.laid)
        search = self._search
        search["bound"], search["salt"], search["pruning"] = bound, salt, self._pruning
        search["ply"], search["shared_plies"], search["stored"] = depth_first.NOT_BEGUN, shared_plies, 0
        self._states[1] = self._game.state[0]
        self._frames[:1] = np.zeros(1, depth_first.FRAME)
        self._outlooks[:1] = np.zeros(1, OUTLOOK)

    @property
    def positions(self) -> int:
        return int(self._search["positions"] + self._closing["tried"])

    @property
    def won_table(self) -> int:
        """A hash of the final table of the win just found."""
        return int(self._search["won_table"])

    def run(self, quota: int) -> int:
        """One of exhaustive's PAUSED, FOUND, EXHAUSTED and OUT_OF_ROOM. After FOUND it can go on to other wins."""
        self._seen.make_room(self._search["stored"])
        stacks = self._states, self._frames, self._outlooks, self._moves, self._guesses
        aids = self._seen.marks, self._closing, *self._lookahead
        return int(depth_first.explore(self._search, self._game.setting, self._table, *stacks, *aids, quota))

    def goal_is_too_deep(self, bound: int) -> bool:
        """Whether the position's goal cards are beyond regular play (timing.py). It ends any search under way."""
        self.begin(bound, salt=-1)
        self._outlooks[1]["goal_too_deep"] = False
        self.run(0)
        return bool(self._outlooks[1]["goal_too_deep"])

    def win(self) -> Line:
        tried = self._frames["next"][1 : self._search["ply"] + 1]
        return Line(self._moves[tried - 1].tolist(), int(self._search["won_in"]))
