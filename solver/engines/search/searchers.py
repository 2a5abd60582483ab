"""The kernel's two searches as Python objects that own their memory and run a little at a time."""

from dataclasses import dataclass

import numpy as np

from solver.engines.search.beam import layers as beam
from solver.engines.search.beam.score import WEIGHTS
from solver.engines.search.complete import depth_first
from solver.engines.search.complete.node_bounds import OUTLOOK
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
_BEAM_PLIES = 120  # room in the trail for each place in the beam, beyond two plies a card


@dataclass(frozen=True)
class Line:
    """A win in the kernel's moves."""

    moves: list[int]
    cards: int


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


class BeamSearch:
    """Passes of the quick search, one after the other."""

    def __init__(self, game: Encoded) -> None:
        self._game, self._table = game, game.table()
        self._cards = len(game.position.cards_left)
        self._moves = np.empty(MAX_MOVES, np.int64)
        self._beam, self._weights = blank(beam.BEAM), blank(WEIGHTS)

    def widest(self, most_bytes: int) -> int:
        """The width that fits in this much memory."""
        rows = 2 * (STATE.itemsize + 4 * (len(self._game.laid) + self._cards + 1))
        trail = beam.STEP.itemsize * (2 * self._cards + _BEAM_PLIES + 1)
        return max(1, min(MAX_MOVES - 1, most_bytes // (rows + trail + 128)))

    def begin(self, width: int, bound: int, weights: dict[str, int], salt: int) -> None:
        game, size = self._game, len(self._game.laid)
        cards = min(self._cards, bound - game.position.placed)
        positions, self._beam = self.positions, blank(beam.BEAM)
        for name, value in {"width": width, "bound": bound, "salt": salt, "end": 1, "positions": positions}.items():
            self._beam[name] = value
        self._weights = np.array([tuple(weights[name] for name in WEIGHTS.names or ())], WEIGHTS)[0]
        self._states = np.empty(2 * width + 1, STATE)
        self._tables = np.empty((2 * width, size + cards + 1), np.int32)
        self._trail = np.empty(width * (2 * cards + _BEAM_PLIES) + 2, beam.STEP)
        self._heap = np.empty(width, beam.STEP)
        self._seen = np.zeros(8 << width.bit_length(), np.int64)
        self._states[0] = game.state[0]
        self._tables[0, 0], self._tables[0, 1 : size + 1] = size, game.laid
        self._trail[0] = (0, 0, 0)

    @property
    def positions(self) -> int:
        return int(self._beam["positions"])

    def run(self, quota: int) -> int:
        """One of beam's PAUSED, FOUND and ENDED. Only after PAUSED can the pass go on."""
        memory = self._states, self._tables, self._trail, self._heap, self._moves, self._seen
        return int(beam.advance(self._beam, self._weights, self._game.setting, self._table, *memory, quota))

    def win(self) -> Line:
        moves, before = self._trail["move"], self._trail["before"]
        line, step = [], self._beam["end"]
        while step:
            line.append(int(moves[step]))
            step = before[step]
        return Line(line[::-1], int(self._beam["won_in"]))
