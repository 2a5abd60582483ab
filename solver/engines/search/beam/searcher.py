"""The quick search as a Python object that owns its memory and runs a little at a time."""

import numpy as np

from solver.engines.search.beam.layers import Beam, Step, advance
from solver.engines.search.beam.score import Weights
from solver.engines.search.incumbent import Line
from solver.kernel.interface import MAX_MOVES, Encoded, State, array_of, blank

_SPARE_PLIES = 120  # room in the trail for each place in the beam, beyond two plies a card
_OTHER_BYTES = 128  # for each place in the beam: the heap and the transposition table


class BeamSearch:
    """Passes of the quick search, one after the other."""

    def __init__(self, game: Encoded) -> None:
        self._game, self._table = game, game.table()
        self._cards = len(game.position.cards_left)
        self._moves = np.empty(MAX_MOVES, np.int64)
        self._beam, self._weights = blank(Beam), blank(Weights)

    def widest(self, most_bytes: int) -> int:
        """The width that fits in this much memory."""
        rows = 2 * (State.dtype.itemsize + 4 * (len(self._game.laid) + self._cards + 1))
        trail = Step.dtype.itemsize * (2 * self._cards + _SPARE_PLIES + 1)
        return max(1, min(MAX_MOVES - 1, most_bytes // (rows + trail + _OTHER_BYTES)))

    def begin(self, width: int, bound: int, weights: dict[str, int], salt: int) -> None:
        game, size = self._game, len(self._game.laid)
        cards = min(self._cards, bound - game.position.placed)
        positions, self._beam = self.positions, blank(Beam)
        for name, value in {"width": width, "bound": bound, "salt": salt, "end": 1, "positions": positions}.items():
            self._beam[name] = value
        for name, points in weights.items():
            self._weights[name] = points
        self._states = array_of(State, 2 * width + 1, zeroed=False)
        self._tables = np.empty((2 * width, size + cards + 1), np.int32)
        self._trail = array_of(Step, width * (2 * cards + _SPARE_PLIES) + 2, zeroed=False)
        self._heap = array_of(Step, width, zeroed=False)
        self._seen = np.zeros(8 << width.bit_length(), np.int64)
        self._states[0] = game.state[0]
        self._tables[0, 0], self._tables[0, 1 : size + 1] = size, game.laid
        self._trail[0] = (0, 0, 0)

    @property
    def positions(self) -> int:
        return int(self._beam["positions"])

    @property
    def map_work(self) -> int:
        """Of this pass, in positions."""
        return int(self._beam["map_work"])

    def run(self, quota: int) -> int:
        """One of layers.py's PAUSED, FOUND and ENDED. Only after PAUSED can the pass go on."""
        memory = self._states, self._tables, self._trail, self._heap, self._moves, self._seen
        return int(advance(self._beam, self._weights, self._game.setting, self._table, *memory, quota))

    def win(self) -> Line:
        moves, before = self._trail["move"], self._trail["before"]
        line, step = [], self._beam["end"]
        while step:
            line.append(int(moves[step]))
            step = before[step]
        return Line(line[::-1], int(self._beam["won_in"]))
