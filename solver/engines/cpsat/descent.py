"""The quick method, for wins too long for the proof: plan a few cards, play all but the last, and plan again.

Every position on the way is kept. The next plan starts from the most promising of them, so where a line turns out
badly the descent backs up, and tries another card there. It proves nothing.
"""

from collections import Counter
from dataclasses import dataclass, field

from solver.engines.budget import Budget
from solver.engines.cpsat.plan import Plan, best_plan, best_removal
from solver.engines.cpsat.sequences import DEPTH, goal_depth, goes_on, routine_move
from solver.game.moves import Move, Place, Remove
from solver.game.position import Decision, Happening, Position, Status
from solver.game.restrictions import Without
from solver.reasons.obstacles import dead_cells, hopeless

PLANNED = 2  # cards
# What makes a position less promising, beside the cost of the plan that led to it.
DEAD_CELL = 30  # only a map can mend it
TRIED_HERE = 25  # for each plan that was made from it
TRIED_AS_DEEP = 4  # and from any position with as many cards drawn, so that no stage of the game takes all the time
TO_GOAL, DRAWN = 2, -2  # for each card that lies above a goal card, and for each that has been drawn

_FROM_THE_PILE = (Happening.DRAWN, Happening.SET_ASIDE)


@dataclass
class _Fork:
    """A position in which a card is to be placed."""

    position: Position
    moves: list[Move]  # that lead to it
    drawn: int
    cost: int
    tried: list[Place] = field(default_factory=list)


def descend(position: Position, budget: Budget, plans: int, without: Without) -> list[Move] | None:
    """A win, or None if so many plans find none."""
    forks = [_played(_Fork(position, [], 0, 0), [], without, budget)]
    tried_as_deep: Counter[int] = Counter()

    def promise(fork: _Fork) -> int:
        return fork.cost + DRAWN * fork.drawn + TRIED_HERE * len(fork.tried) + TRIED_AS_DEEP * tried_as_deep[fork.drawn]

    forks = [fork for fork in forks if fork and goes_on(fork.position)]
    for _ in range(plans):
        if not forks:
            break
        fork = min(forks, key=promise)
        tried_as_deep[fork.drawn] += 1
        if not (plan := _plan(fork, without, budget)):
            forks.remove(fork)
            continue
        fork.tried.append(plan.places[0])
        after = _played(fork, plan.places if plan.closes else plan.places[:-1] or plan.places, without, budget)
        if after and after.position.status is Status.WON:
            return after.moves
        if after and goes_on(after.position) and not hopeless(after.position):
            cost = plan.cost + (TO_GOAL - DEPTH) * goal_depth(after.position)
            after.cost = cost + DEAD_CELL * len(dead_cells(after.position))
            forks.append(after)
    return None


def _plan(fork: _Fork, without: Without, budget: Budget) -> Plan | None:
    """A shorter plan serves only if it wins, or if there is no longer one."""
    position = fork.position
    for length in range(1, PLANNED):
        may_close = not fork.tried and not goal_depth(position) and len(position.table.open_cells) <= 2 * length
        if may_close and (plan := best_plan(position, length, (), without, budget)) and plan.closes:
            return plan
    plan = best_plan(position, PLANNED, fork.tried, without, budget)
    return plan or (None if fork.tried else best_plan(position, 1, (), without, budget))


def _played(fork: _Fork, places: list[Place], without: Without, budget: Budget) -> _Fork | None:
    """The next fork after these placements, or before the first of them that the rules turn out not to allow."""
    position, moves, drawn, places = fork.position, fork.moves.copy(), fork.drawn, places.copy()
    while goes_on(position):
        move = best_removal(position, budget) if position.decision is Decision.MAP else routine_move(position)
        if isinstance(move, Remove):
            places.clear()
        if not move and (not places or position.why_not(move := places.pop(0))):
            break
        if without.broken_by(position, move):
            return None
        position = position.play(move)
        moves.append(move)
        drawn += sum(len(event.cards) for event in position.events if event.what in _FROM_THE_PILE)
    return None if position.decision is Decision.MAP else _Fork(position, moves, drawn, fork.cost)
