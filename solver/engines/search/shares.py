"""How the positions are shared out between the beam and the complete search."""

from solver.engines.search.incumbent import Incumbent

_SHORT, _MIDDLING = 14, 30  # cards to go. In a short game, trying every line is likely to end.
_SHORT_GAME_SHARE, _LONG_GAME_SHARE = 6, 0.1
_BEAM_FIRST = 2_000  # positions: a win that is found by then does not wait for the complete search to be compiled
_LONG_GAME_DELAY = 200_000  # positions of the beam, which wins nearly every long game before
_FIRST_BOUND = 6  # cards to go: a long game with no win known gets this lower bound to report

# Once a win is known, the share goes by the number of lengths that are still open below it; the last stands for any
# more. Each length costs the complete search some eight times the one before, so it cannot close a wide gap.
_SHARES = (6, 4, 2, 1, 0.7)
_EASY_SHARE, _EASY_LENGTHS = 10, 500_000  # its least share until it has had so many positions


def proving_share(incumbent: Incumbent, looked: int, proved: int) -> float:
    """The positions that the complete search earns for each of the beam's, given what each has had so far."""
    if incumbent.best:
        share = _SHARES[max(0, min(incumbent.bound - incumbent.at_least, len(_SHARES) - 1))]
        return max(share, _EASY_SHARE) if proved < _EASY_LENGTHS else share
    to_go = incumbent.bound - incumbent.placed
    if looked < (_BEAM_FIRST if to_go <= _MIDDLING else _LONG_GAME_DELAY):
        return 0
    return _SHORT_GAME_SHARE if to_go <= _SHORT else 1 if to_go <= _MIDDLING else _LONG_GAME_SHARE


def is_stepwise(incumbent: Incumbent) -> bool:
    """Whether lengths are ruled out one by one. With no win known it is cheaper to try all of them at once."""
    is_long = incumbent.bound - incumbent.placed > _MIDDLING
    return incumbent.best is not None or (is_long and incumbent.at_least - incumbent.placed <= _FIRST_BOUND)
