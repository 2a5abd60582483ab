"""The complete search as a Python object that owns its memory and runs a little at a time."""

import math
from collections.abc import Generator, Iterator
from itertools import chain, combinations, count

import numpy as np

from solver.engines.search.complete.depth_first import (
    AT_SHUFFLE,
    BEGIN,
    EXHAUSTED,
    FOUND,
    PAUSED,
    explore,
)
from solver.engines.search.complete.workspace import Node, Workspace
from solver.engines.search.incumbent import Line
from solver.engines.search.pruning.map_bound import MAX_LEFT
from solver.engines.search.pruning.reachable_hands import SANDBOX
from solver.engines.search.pruning.sketch import DUG, PLANNED, SKETCH, WHOLE
from solver.engines.search.pruning.switches import ALL_RULES, HALF_TURN, SKETCH_FIRST
from solver.game.cards import Kind
from solver.game.position import ALARM5_CARDS, Decision
from solver.game.tunnels import MAP_REMOVES
from solver.jit.records import Numbers, blank, sparse
from solver.kernel.encoding import Encoded, set_table
from solver.kernel.open_cells import NEVER
from solver.kernel.restrictions import NO_MAP

SKETCH_FROM = 7  # cards to go. With fewer the plain search is quick.
_SKETCHED_TABLE = 8  # cards. On a larger table there are too many ways to lift some.
# A cramped table or a short pile can leave the real game far fewer lines than the sketch, so there it is only tried.
_SKETCH_TRIAL, _LONG_PILE = 20_000, 24  # positions, cards
_MOST_SKETCHED_WINS = 100  # with more there are likely to be many real ones, and the plain search soon finds one


class Transpositions:
    """A table that starts small, so that a short search touches little memory, and grows up to a limit."""

    def __init__(self, most_bytes: int) -> None:
        # While it grows, the old table and the one four times its size both exist.
        self._most = 1 << max(0, (most_bytes // 10).bit_length() - 1)
        self.marks: Numbers = np.zeros(min(self._most, 1 << 12), np.int64)
        self.salts = count(1)  # one for each search: what an earlier one saw must not count as searched

    def make_room(self, positions: int) -> None:
        if 2 * positions > len(self.marks) < self._most:
            self.marks = np.zeros(min(self._most, 4 * len(self.marks)), np.int64)


class CompleteSearch:
    """Every line up to a bound. Searches that begin with one bound and one table of transpositions share the work."""

    def __init__(self, game: Encoded, seen: Transpositions, rules: int = ALL_RULES) -> None:
        self._game, self._seen = game, seen
        self._workspace = sparse(Workspace)
        self.work = work = self._workspace[0]
        work["setting"], work["bandido_shapes"] = game.setting, game.shapes_of(Kind.BANDIDO)
        work["ordering"]["backpack_shapes"] = game.shapes_of(Kind.BACKPACK)
        work["classes"]["cards"] = len(game.cards) - 1
        set_table(work["spoiling"]["lookahead"]["sandbox"], SANDBOX)
        self._rules = rules

    def begin(self, bound: int, salt: int, shared_plies: int = 0, most_exchanges: int = NEVER) -> None:
        """Threads that pass one salt share the work below so many plies."""
        self.work["bound"], self.work["most_exchanges"], self.work["stored"] = bound, most_exchanges, 0
        self._outcomes = self._stages(salt, shared_plies)

    def run(self, quota: int) -> int:
        """One of depth_first.py's outcomes. After FOUND or AT_SHUFFLE it can go on, but AT_SHUFFLE comes only once."""
        self._quota = quota
        return next(self._outcomes, EXHAUSTED)

    def _stages(self, salt: int, shared_plies: int) -> Iterator[int]:
        """Those of pruning/sketch.py. Only the last is shared between threads, as a sketch takes back its marks."""
        work, laid, last_stage = self.work, self._game.laid, WHOLE
        work["reports_shuffle"] = self._game.setting["stops_at_shuffle"]
        if self._is_worth_sketching():
            wins = yield from self._sketch()
            if wins is not None:
                last_stage = DUG
            if wins:  # the sketch may have found just one of two images
                yield from self._stage(PLANNED, laid, self._rules & ~HALF_TURN, next(self._seen.salts))
        yield from self._stage(last_stage, laid, self._rules, salt, shared_plies)

    def _is_worth_sketching(self) -> bool:
        game, position = self._game, self._game.position
        to_go = self.work["bound"] - position.placed
        if not self._rules & SKETCH_FIRST or game.setting["without"] & NO_MAP or position.decision is not Decision.TURN:
            return False
        early = chain(*position.hands, position.pile[: to_go + ALARM5_CARDS])
        is_small = SKETCH_FROM <= to_go <= MAX_LEFT and len(game.laid) <= _SKETCHED_TABLE
        return is_small and any(card.kind is Kind.MAP for card in early)

    def _sketch(self) -> Generator[int, None, int | None]:
        """Fill in the plan. Returns the number of its wins, or None if it is of no use."""
        plan, laid, salt, wins = self.work["plan"], self._game.laid, next(self._seen.salts), 0
        plan["staying"] = plan["going"] = False
        rules = self._rules if len(laid) == 1 else self._rules & ~HALF_TURN
        is_deal = len(laid) == 1 and len(self._game.position.pile) >= _LONG_PILE
        give_up = math.inf if is_deal else self.positions + _SKETCH_TRIAL
        for size in range(MAP_REMOVES + 1):
            for lifted in combinations(range(1, len(laid)), size):
                plan["lifted"] = size
                for outcome in self._stage(SKETCH, np.delete(laid, lifted), rules, salt):
                    wins += outcome == FOUND
                    if outcome not in (FOUND, PAUSED) or wins > _MOST_SKETCHED_WINS or self.positions > give_up:
                        return None
                    yield PAUSED
        return wins

    def _stage(self, stage: int, laid: Numbers, rules: int, salt: int, shared_plies: int = 0) -> Iterator[int]:
        work, nodes = self.work, self.work["nodes"]
        set_table(work["table"], laid)
        work["stage"], work["rules"], work["salt"], work["shared_plies"] = stage, rules, salt, shared_plies
        work["ply"] = 0
        nodes[:2], work["states"][0], work["moves"][0] = blank(Node), self._game.state[0], BEGIN
        nodes[0]["end"], nodes[0]["bounds"]["dig_first"], nodes[1]["aside"]["settled"] = 1, stage == DUG, len(laid)
        while True:
            self._seen.make_room(work["stored"])
            outcome = explore(self._workspace, self._seen.marks, self._quota)
            if outcome == EXHAUSTED:
                return
            work["reports_shuffle"] &= outcome != AT_SHUFFLE or stage == SKETCH
            yield outcome

    @property
    def positions(self) -> int:
        return int(self.work["positions"])

    @property
    def won_table(self) -> int:
        """A hash of the final table of the win just found."""
        return int(self.work["won_table"])

    def win(self) -> Line:
        work = self.work
        tried = work["nodes"]["next"][1 : work["ply"] + 1]
        return Line(work["moves"][tried - 1].tolist(), int(work["states"][work["ply"] + 1]["placed"]))
