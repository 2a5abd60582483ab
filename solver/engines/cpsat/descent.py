"""The quick method, for wins too long for the proof: plan two cards, play the first, and plan again.

Every position on the way is kept. The next plan starts from the most promising of them, so where a line turns out
badly the descent backs up, and tries another card there. It proves nothing.
"""

from collections import Counter
from dataclasses import dataclass, field

from solver.engines.budget import Budget
from solver.engines.cpsat.plan import Plan, best_plan, best_removal
from solver.engines.cpsat.sequences import DEPTH, goal_depth, goes_on, routine_move
from solver.game.moves import Move, Place
from solver.game.position import Decision, Happening, Position, Status
from solver.game.restrictions import Without
from solver.reasons.obstacles import dead_cells, hopeless

PLANNED = 2  # cards. A plan of three is better, but not as good as the four plans of two that take as long
# What makes a position less promising, beside the cost of the plan that led to it.
TO_GOAL = 4  # for each card that must be drawn to reach the goal cards
DEAD_CELL = 200  # only a map can mend it
TRIED_HERE = 30  # once a plan has been made from it
TRIED_AS_DEEP = 4  # for each plan from a position with as many cards drawn, so that no stage takes all the time

_FROM_THE_PILE = (Happening.DRAWN, Happening.SET_ASIDE)


@dataclass
class _Fork:
    """A position in which a card is to be placed, unless the game is over."""

    position: Position
    moves: list[Move]  # that lead to it
    drawn: int
    cost: int = 0
    tried: list[Place] = field(default_factory=list)


def descend(position: Position, budget: Budget, plans: int, without: Without) -> list[Move] | None:
    """A win, or None if so many plans find none."""
    first = _played(_Fork(position, [], 0), [], without, budget) if plans else None
    forks = [first] if first and goes_on(first.position) else []
    tried_as_deep: Counter[int] = Counter()
    while forks and tried_as_deep.total() < plans:
        fork = min(forks, key=lambda each: each.cost + TRIED_AS_DEEP * tried_as_deep[each.drawn])
        tried_as_deep[fork.drawn] += 1
        if not (plan := _plan(fork, without, budget)):
            forks.remove(fork)
            continue
        cost = plan.cost - DEPTH * goal_depth(fork.position)
        fork.tried.append(plan.places[0])
        fork.cost = cost + TO_GOAL * goal_depth(fork.position) + TRIED_HERE
        # The plan's last card is not played: it shows only that the game goes on well after the first.
        after = _played(fork, plan.places if plan.closes else plan.places[:1], without, budget)
        if after and after.position.status is Status.WON:
            return after.moves
        if after and goes_on(after.position) and not hopeless(after.position):
            after.cost = cost + TO_GOAL * goal_depth(after.position) + DEAD_CELL * len(dead_cells(after.position))
            forks.append(after)
    return None


def _plan(fork: _Fork, without: Without, budget: Budget) -> Plan | None:
    """A plan of one card serves only if it wins, or if there is no longer one."""
    position = fork.position
    may_win = not fork.tried and not goal_depth(position) and len(position.table.open_cells) <= 2
    if may_win and (plan := best_plan(position, 1, (), without, budget)) and plan.closes:
        return plan
    plan = best_plan(position, PLANNED, fork.tried, without, budget)
    return plan or (None if fork.tried else best_plan(position, 1, (), without, budget))


def _played(fork: _Fork, places: list[Place], without: Without, budget: Budget) -> _Fork | None:
    """The next fork after these placements and the moves between them, or None if the line cannot be used."""
    position, moves, drawn, places = fork.position, fork.moves.copy(), fork.drawn, places.copy()
    while goes_on(position):
        if position.decision is Decision.MAP:
            move: Move | None = best_removal(position, budget)
        elif not (move := routine_move(position)):
            if not places:
                break
            move = places.pop(0)
        if not move or position.why_not(move) or without.broken_by(position, move):
            return None
        position = position.play(move)
        moves.append(move)
        drawn += sum(len(event.cards) for event in position.events if event.what in _FROM_THE_PILE)
    return _Fork(position, moves, drawn)
