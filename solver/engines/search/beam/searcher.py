"""The beam as a Python object that owns its memory and runs a little at a time."""

import numpy as np

from solver.engines.search.beam.layers import Beam, BeamStep, advance
from solver.engines.search.incumbent import Line
from solver.jit.records import array_of, sparse
from solver.kernel.encoding import Encoded
from solver.kernel.moves import MAX_MOVES
from solver.kernel.state import State
from solver.kernel.table import MAX_MAPS, Table

_OTHER_BYTES = 128  # for each place in the beam: the heap and the transposition table


class BeamSearch:
    """Passes of the beam, one after the other."""

    def __init__(self, game: Encoded) -> None:
        self._game, self._cards = game, len(game.position.cards_left)
        self._beams, self._one_table, self._moves = array_of(Beam, 1), sparse(Table), np.empty(MAX_MOVES, np.int64)
        self._beam = self._beams[0]
        self._beam["setting"] = game.setting

    def widest(self, most_bytes: int) -> int:
        """The width that fits in this much memory."""
        rows = 2 * (State.dtype.itemsize + 4 * (len(self._game.laid) + self._cards + 1))
        trail = BeamStep.dtype.itemsize * (self._cards + MAX_MAPS + 1)
        return max(1, min(MAX_MOVES - 1, most_bytes // (rows + trail + _OTHER_BYTES)))

    def begin(self, width: int, bound: int, weights: tuple[int, ...], salt: int) -> None:
        """`weights` are in the order of the fields of `Weights`."""
        game, beam, size = self._game, self._beam, len(self._game.laid)
        cards = min(self._cards, bound - game.position.placed)
        beam["width"], beam["bound"], beam["weights"], beam["salt"] = width, bound, weights, salt
        beam["digs"], beam["end"] = width.bit_length(), 1
        beam["depth"] = beam["first"] = beam["next"] = beam["kept"] = beam["crowd"] = 0
        states, tables = (
            array_of(State, 2 * width + 1, zeroed=False),
            np.empty((2 * width + 1, size + cards + 1), np.int32),
        )
        states[-1], tables[-1, 0], tables[-1, 1 : size + 1] = game.state[0], size, game.laid
        trail, heap = (
            array_of(BeamStep, width * (cards + MAX_MAPS) + 2, zeroed=False),
            array_of(BeamStep, width, zeroed=False),
        )
        self._memory = states, tables, trail, heap, self._moves, np.zeros(8 << width.bit_length(), np.int64)

    @property
    def positions(self) -> int:
        return int(self._beam["positions"])

    def run(self, quota: int) -> int:
        """One of layers.py's PAUSED, FOUND and ENDED. Only after PAUSED can the pass go on."""
        return int(advance(self._beams, self._one_table, *self._memory, quota))

    def win(self) -> Line:
        beam = self._beam
        return Line(beam["line"][: beam["length"]].tolist(), int(beam["child"]["placed"]))
