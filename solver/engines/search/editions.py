"""The two editions of the search: which pruning rules each uses, and how it divides its work.

The generator drops a candidate that is not decided within a budget of positions, and a date's challenge must never
change. So it uses `FROZEN`, which counts positions exactly as release 1.0 did. Whatever changes a count must leave that
edition as it is; tests/solver/engines/test_frozen.py holds it to that.
"""

from dataclasses import dataclass

from solver.engines.search.incumbent import Incumbent
from solver.engines.search.pruning.switches import ALL_RULES, FROZEN_RULES

_SHORT = 14  # cards to go, up to which trying every line is likely to end
_MIDDLING = 30
_LONG_GAME_SHARE = 0.1
_LONG_GAME_DELAY = 200_000  # positions of the quick search, which wins nearly every long game before
_SHORT_GAME_SHARE = 6
_SHORT_GAME_START = 3_000  # a short puzzle often needs no more positions
_FIRST_BOUND = 6  # cards to go: a long game with no win known gets this lower bound to report
_EASY_LENGTHS = 1_000_000  # positions for the lengths that are quickly ruled out, however far the best win is


@dataclass(frozen=True)
class Edition:
    rules: int  # of switches.py
    beam_first: int  # positions: a win that is found by then does not wait for the complete search to be compiled
    # The complete search's positions for each of the quick search's once a win is known, by the number of lengths
    # that are still open below it. The last stands for any more. Each length costs some ten times the one before.
    shares: tuple[float, ...]
    easy_share: int  # on top of that, until it has had _EASY_LENGTHS
    counts_map_work: bool  # on a large table the quick search spends most of its time ranking removals
    skim_from: int | None  # cards to go, from which each length is skimmed first (complete/skim.py)

    def proving_share(self, incumbent: Incumbent, looked: int, map_work: int) -> float:
        """How many positions the complete search may have had when the quick search has had `looked`."""
        effort = looked + map_work * self.counts_map_work
        if incumbent.best:
            share = self.shares[min(incumbent.bound - incumbent.at_least, len(self.shares) - 1)]
            return effort * share + min(self.easy_share * effort, _EASY_LENGTHS)
        if looked < self.beam_first:
            return 0
        to_go = incumbent.bound - incumbent.placed
        if to_go <= _SHORT:
            return _SHORT_GAME_SHARE * effort + _SHORT_GAME_START
        return looked if to_go <= _MIDDLING else _LONG_GAME_SHARE * (looked - _LONG_GAME_DELAY)


FROZEN = Edition(
    rules=FROZEN_RULES,
    beam_first=0,
    shares=(12, 12, 4, 4, 0.1),
    easy_share=4,
    counts_map_work=False,
    skim_from=None,
)
LATEST = Edition(
    rules=ALL_RULES,
    beam_first=2_000,
    shares=(30, 30, 20, 10, 5, 5, 3, 3, 1, 1, 0.1),
    easy_share=10,
    counts_map_work=True,
    skim_from=7,
)


def is_stepwise(incumbent: Incumbent) -> bool:
    """Whether lengths are ruled out one by one. With no win known it is cheaper to try all of them at once."""
    is_long = incumbent.bound - incumbent.placed > _MIDDLING
    return incumbent.best is not None or (is_long and incumbent.at_least - incumbent.placed <= _FIRST_BOUND)
