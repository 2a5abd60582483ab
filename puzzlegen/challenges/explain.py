"""Why a challenge's solution works, and why the tempting moves do not."""

from dataclasses import replace

from puzzlegen.challenges.challenge import Challenge, ChallengeLike, as_challenge
from puzzlegen.challenges.verify import winning_game
from solver.engines.budget import Budget
from solver.engines.frozen import solve_frozen
from solver.game.errors import BandidaError, quote
from solver.game.moves import Move
from solver.game.restrictions import THEMES, Without
from solver.reasons.explanation import Explanation, explain_win

SOLVING_POSITIONS = 50_000_000  # for a file that leaves its solution out


def explain(challenge: ChallengeLike) -> Explanation:
    """The idea of a challenge, why each move of its solution is right, and why the tempting ones fail.

    Args:
        challenge: A `Challenge`, or its file as a dict or a `Game`. If it has no solution, one is searched for.

    Returns:
        `idea`, `hint`, and in `steps` each move with its `why` and its `traps`. Every trap is proven to lose.

    Raises:
        BandidaError: It is no challenge, its pile is not known, or it has no solution that wins.
    """
    challenge = as_challenge(challenge)
    if not challenge.game.pile_known:
        raise BandidaError("a challenge shows its whole pile, but this one has rest_unknown")
    won = winning_game(replace(challenge, solution=_solution(challenge)))
    needs = Without.of(theme for theme in challenge.themes if theme in THEMES)
    return explain_win(challenge.id, won.opening, won.moves, needs)


def _solution(challenge: Challenge) -> tuple[Move, ...]:
    if challenge.solution is not None:
        return challenge.solution
    limit = min(challenge.par, challenge.game.max_cards or challenge.par)
    result = solve_frozen(replace(challenge.game, max_cards=limit).opening, Budget(positions=SOLVING_POSITIONS))
    if not result.solution:
        raise BandidaError(f"{quote(challenge.id)} holds no solution, and no win of {limit} cards was found")
    return result.solution
