"""From what an engine says to a verdict: every win is replayed, and every loss gets its plainest reason.

A verdict holds however the cards lie that nobody knows: the rest of a remembered game's pile, and the pile after a
shuffle that has no seed.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from solver.engines.budget import Budget
from solver.engines.portfolio import Question, run_engines
from solver.engines.replay import length_of_win, replayed_length
from solver.engines.result import EngineError, Result, Verdict
from solver.engines.shuffles import Sampler, may_shuffle_unseen, must_pass_the_shuffle
from solver.game.position import Position, Status
from solver.game.restrictions import Without
from solver.reasons.obstacles import hopeless, map_may_help, obstacle_but_for_maps, remainder
from solver.words.obstacles import describe
from solver.words.verdicts import HANGS_ON_REST, HANGS_ON_SHUFFLE, goal_too_deep

_SAMPLING_SHARE = 0.2  # of the budget, kept back from the engines where a line may reach the shuffle
_SAMPLING_FIRST_SHARE = 0.7  # at most, where every win must pass it


def verdict_on(question: Question, budget: Budget) -> Result:
    """For any position. What `question.on_progress` is given has passed the same checks as the result."""
    position = question.position
    if position.order_made_up:
        return _hanging(position)
    if position.status is not Status.PLAYING:
        return _ended(position)
    plain = _plain_loss(position)
    if plain and not question.cross_check:
        return plain
    if question.samples and not plain and may_shuffle_unseen(position):
        return _with_samples(question, budget)
    found = _by_the_engines(question, budget)
    return found.joined_with(plain) if plain else found


def _with_samples(question: Question, budget: Budget) -> Result:
    """Where the verdict hangs on the shuffle, sampled shuffles say how the game stands."""
    sampler, position = Sampler(question), question.position
    if must_pass_the_shuffle(position):
        sampler.find_opening(budget.share(_SAMPLING_FIRST_SHARE))
        # Once some shuffle is won, no engine can prove a loss either.
        found = _hanging(position) if sampler.opening or sampler.interrupted else _by_the_engines(question, budget)
        exhausted = not budget.over
    else:
        first = budget.share(1 - _SAMPLING_SHARE)
        found, exhausted = _by_the_engines(question, first), not first.over
    if found.verdict is not Verdict.UNKNOWN or found.interrupted:
        return found
    if shuffle := sampler.estimate(budget, also_if_none_is_won=exhausted and found.meets_shuffle):
        found = replace(found, reason=HANGS_ON_SHUFFLE, shuffle=shuffle)
    if found.engine == "rules" and sampler.positions:
        found = replace(found, engine="search of sampled shuffles")
    return replace(found, positions=found.positions + sampler.positions, interrupted=sampler.interrupted)


def _by_the_engines(question: Question, budget: Budget) -> Result:
    report = question.on_progress
    heard = (lambda so_far: report(_judged(question, lambda _: so_far))) if report else None
    return _judged(question, lambda known: run_engines(replace(question, position=known, on_progress=heard), budget))


def _judged(question: Question, run: Callable[[Position], Result]) -> Result:
    """`run` gives the engines' result for the known part of the position."""
    position, known = question.position, question.position.known_part()
    found = run(known)
    if found.verdict is Verdict.SOLVABLE:
        if (cards := replayed_length(known, found.solution, question.without)) != found.cards:
            raise EngineError(f"the {found.engine} gave a win of {cards} cards as one of {found.cards}")
    elif found.verdict is Verdict.UNSOLVABLE:
        found = _with_plainest_reason(found, known, question.without)
    if position.order_known:
        return found
    sure_win = found.verdict is Verdict.SOLVABLE and length_of_win(position, found.solution) is not None
    if position.all_known and (sure_win or found.verdict is not Verdict.SOLVABLE):
        return found
    found = replace(found, shortest=False, at_least=position.placed + 1, culprits=())
    return found if sure_win else replace(found, verdict=Verdict.UNKNOWN, solution=(), cards=None, reason=HANGS_ON_REST)


def _with_plainest_reason(loss: Result, position: Position, without: Without) -> Result:
    """The loss is proven, so the reason may say that no line gets round it."""
    stock = remainder(position, without=without).stock
    if obstacle := obstacle_but_for_maps(position):
        mended = ", and no line with a map mends that" if obstacle.cells and map_may_help(position, stock) else ""
        return replace(loss, reason=describe(obstacle) + mended, culprits=obstacle.cells)
    held = {card.kind for hand in position.hands for card in hand}
    depths = [depth for depth, card in enumerate(position.pile, 1) if card.kind in set(stock.needed) - held]
    if depths and depths[0] > stock.allowed:
        return replace(loss, reason=goal_too_deep(depths[0], stock.allowed))
    return loss


def _plain_loss(position: Position) -> Result | None:
    if not (obstacle := hopeless(position)):
        return None
    return _by_the_rules(position, Verdict.UNSOLVABLE, describe(obstacle), culprits=obstacle.cells)


def _hanging(position: Position) -> Result:
    return _by_the_rules(position, Verdict.UNKNOWN, HANGS_ON_SHUFFLE, meets_shuffle=True)


def _ended(position: Position) -> Result:
    placed = position.placed
    if position.status is Status.WON:
        return Result(verdict=Verdict.SOLVABLE, cards=placed, shortest=True, at_least=placed, engine="rules")
    return _by_the_rules(position, Verdict.UNSOLVABLE, position.ending)


def _by_the_rules(position: Position, verdict: Verdict, reason: str, **more: Any) -> Result:
    return Result(verdict=verdict, reason=reason, at_least=position.placed + 1, engine="rules", **more)
