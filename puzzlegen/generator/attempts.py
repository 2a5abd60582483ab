"""One challenge for a request: candidates are tried until one passes, but not for ever."""

import logging
import time
from contextlib import suppress
from dataclasses import replace

from puzzlegen.challenges.challenge import Challenge, ChallengeKind
from puzzlegen.challenges.proofs import UndecidedError
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.request import ImpossibleRequestError, Request
from solver.game.position import Mode

ROUNDS = 10  # if the request leaves the difficulty open, each round draws one anew
TRIES_A_ROUND = {ChallengeKind.ENDGAME: 100, ChallengeKind.DEAL: 300}
MORE_FOR_LOVERS = 10  # times the seeds: few of these deals have a short win, and the others are soon dropped
TRIES_FOR_A_THEME = 20  # where nobody has asked for it
CANDIDATES = {ChallengeKind.ENDGAME: "layouts", ChallengeKind.DEAL: "seeds"}
REPORT_SECONDS = 10.0

log = logging.getLogger(__name__)


def find_challenge(request: Request, dice: Dice) -> Challenge:
    """Raises ImpossibleRequestError if none turns up."""
    if request.kind is ChallengeKind.DEAL:
        from puzzlegen.generator.deals import try_deal as attempt
    else:
        from puzzlegen.generator.endgames.climb import try_endgame as attempt  # only this needs ortools
    each_round = TRIES_A_ROUND[request.kind]
    if request.kind is ChallengeKind.DEAL and request.mode is Mode.LOVERS and not request.par:
        each_round *= MORE_FOR_LOVERS
    most = f"{ROUNDS * each_round:,} {CANDIDATES[request.kind]}"
    reported = time.monotonic()
    for done in range(0, ROUNDS * each_round, each_round):
        settled = request.with_difficulty(dice)
        for tried in range(done + 1, done + each_round + 1):
            if request.theme_may_go and tried > TRIES_FOR_A_THEME:
                settled = replace(settled, theme=None)
            # Each try has a stream of its own, so that one that ends early leaves the next as it is.
            with suppress(UndecidedError):
                if challenge := attempt(settled, Dice(dice.next())):
                    return challenge
            if time.monotonic() - reported >= REPORT_SECONDS:
                log.info("No such %s yet after %s of at most %s.", request.kind, f"{tried:,}", most)
                reported = time.monotonic()
    advice = request.why_rare() or "ask for another kind, difficulty, par, theme or deck"
    raise ImpossibleRequestError(f"none of {most} gave such a challenge; {advice}")
