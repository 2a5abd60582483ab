"""One challenge for a request: candidates are tried until one passes, but not for ever."""

from contextlib import suppress

from puzzlegen.challenges.challenge import Challenge, ChallengeKind
from puzzlegen.generator.curation import UndecidedError
from puzzlegen.generator.dice import Chance
from puzzlegen.generator.request import ImpossibleRequestError, Request
from puzzlegen.grading.frontier import prepare_frontier
from puzzlegen.runs.kernel import load_kernel
from puzzlegen.runs.progress import note

ROUNDS = 10  # if the request leaves the difficulty open, each round draws one anew
TRIES_A_ROUND = {ChallengeKind.ENDGAME: 100, ChallengeKind.DEAL: 300}  # layouts, and promising seeds


def generate(request: Request, chance: Chance) -> Challenge:
    """Raises ImpossibleRequestError if there is no such challenge, or if none turns up."""
    request.check()
    load_kernel()
    prepare_frontier(lambda: note("Compiling the grader. This is needed only once."))
    if request.kind is ChallengeKind.DEAL:
        from puzzlegen.generator.deals import try_deal as attempt
    else:
        from puzzlegen.generator.endgames import try_endgame as attempt  # only this needs ortools
    for _ in range(ROUNDS):
        settled = request.with_difficulty(chance)
        for _ in range(TRIES_A_ROUND[request.kind]):
            # Each try has a stream of its own, so that one that ends early leaves the next as it is.
            with suppress(UndecidedError):
                if challenge := attempt(settled, Chance(chance.next())):
                    return challenge
    tried = f"{ROUNDS * TRIES_A_ROUND[request.kind]:,} {'seeds' if request.kind is ChallengeKind.DEAL else 'layouts'}"
    raise ImpossibleRequestError(
        f"none of {tried} gave such a challenge; ask for another kind, difficulty, par, theme or deck"
    )
