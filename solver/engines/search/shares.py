"""How the positions are shared out between the beam and the complete search."""

from solver.engines.search.incumbent import Incumbent

_SHORT = 14  # cards to go, up to which trying every line is likely to end
_MIDDLING = 30
_LONG_GAME_SHARE = 0.1
_LONG_GAME_DELAY = 200_000  # positions of the quick search, which wins nearly every long game before
_SHORT_GAME_SHARE = 6
_SHORT_GAME_START = 3_000  # a short puzzle often needs no more positions
_FIRST_BOUND = 6  # cards to go: a long game with no win known gets this lower bound to report
_EASY_LENGTHS = 1_000_000  # positions for the lengths that are quickly ruled out, however far the best win is
_BEAM_FIRST = 2_000  # positions: a win that is found by then does not wait for the complete search to be compiled
# The complete search's positions for each of the beam's once a win is known, by the number of lengths that are still
# open below it. The last stands for any more. Each length costs some ten times the one before.
_SHARES = (30, 30, 20, 10, 5, 5, 3, 3, 1, 1, 0.1)
_EASY_SHARE = 10  # on top of that, until it has had _EASY_LENGTHS


def proving_share(incumbent: Incumbent, looked: int, map_work: int) -> float:
    """How many positions the complete search may have had when the beam has had `looked`."""
    effort = looked + map_work
    if incumbent.best:
        share = _SHARES[min(incumbent.bound - incumbent.at_least, len(_SHARES) - 1)]
        return effort * share + min(_EASY_SHARE * effort, _EASY_LENGTHS)
    if looked < _BEAM_FIRST:
        return 0
    to_go = incumbent.bound - incumbent.placed
    if to_go <= _SHORT:
        return _SHORT_GAME_SHARE * effort + _SHORT_GAME_START
    return looked if to_go <= _MIDDLING else _LONG_GAME_SHARE * (looked - _LONG_GAME_DELAY)


def is_stepwise(incumbent: Incumbent) -> bool:
    """Whether lengths are ruled out one by one. With no win known it is cheaper to try all of them at once."""
    is_long = incumbent.bound - incumbent.placed > _MIDDLING
    return incumbent.best is not None or (is_long and incumbent.at_least - incumbent.placed <= _FIRST_BOUND)
