"""The complete search as a Python object that owns its memory and runs a little at a time."""

import mmap

import numpy as np

from solver.engines.search.complete.depth_first import AT_SHUFFLE, cards_until_goals, explore
from solver.engines.search.complete.workspace import NOT_BEGUN, Node, Workspace
from solver.engines.search.incumbent import Line
from solver.engines.search.pruning.reachable_hands import SANDBOX
from solver.engines.search.pruning.switches import ALL_RULES
from solver.game.cards import Kind
from solver.kernel.interface import Encoded, Numbers, blank, set_table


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

    def __init__(self, game: Encoded, seen: Transpositions, rules: int = ALL_RULES) -> None:
        self._game, self._seen = game, seen
        # Most of the workspace is never touched. Pages straight from the system are zero without being written to.
        pages = mmap.mmap(-1, Workspace.dtype.itemsize, access=mmap.ACCESS_COPY)
        self._workspace = np.frombuffer(pages, Workspace.dtype)
        self.work = work = self._workspace[0]
        work["setting"], work["rules"] = game.setting, rules
        work["ladder_shapes"], work["bandido_shapes"] = game.shapes_of(Kind.LADDER), game.shapes_of(Kind.BANDIDO)
        work["classes"]["cards"] = len(game.cards) - 1
        set_table(work["spoiling"]["lookahead"]["sandbox"], SANDBOX)

    def begin(self, bound: int, salt: int, shared_plies: int = 0, skim: bool = False) -> None:
        """No salt may be used twice on one table: what an earlier search saw would count as searched."""
        work = self.work
        set_table(work["table"], self._game.laid)
        work["bound"], work["salt"], work["shared_plies"], work["skim"] = bound, salt, shared_plies, skim
        work["reports_shuffle"] = self._game.setting["stops_at_shuffle"]
        work["ply"], work["stored"] = NOT_BEGUN, 0
        work["nodes"][0], work["states"][1] = blank(Node), self._game.state[0]

    @property
    def positions(self) -> int:
        return int(self.work["positions"])

    @property
    def won_table(self) -> int:
        """A hash of the final table of the win just found."""
        return int(self.work["won_table"])

    def run(self, quota: int) -> int:
        """One of depth_first.py's outcomes. After FOUND or AT_SHUFFLE it can go on, but AT_SHUFFLE comes only once."""
        self._seen.make_room(self.work["stored"])
        outcome = explore(self._workspace, self._seen.marks, quota)
        self.work["reports_shuffle"] &= outcome != AT_SHUFFLE
        return outcome

    def win(self) -> Line:
        tried = self.work["nodes"]["next"][1 : self.work["ply"] + 1]
        return Line(self.work["moves"][tried - 1].tolist(), int(self.work["won_in"]))


def regular_goals(game: Encoded) -> int:
    """How many cards regular play places at best until the missing goal cards lie on the table (pruning/goals.py)."""
    return cards_until_goals(game.setting, game.table(), game.state[0])
