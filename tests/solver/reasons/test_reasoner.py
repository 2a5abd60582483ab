"""The reasoner, judged by playing out every line of small positions with the reference rules."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache

import pytest

from solver.game.moves import Exchange, Place, Remove
from solver.game.position import Status
from solver.reasons.effort import Effort
from solver.reasons.order import position_key
from solver.reasons.plans import PLANS, Attempt, Plan
from solver.reasons.reasoner import Technique, reason
from tests.small_positions import small_positions


def all_wins(opening):
    """For each plan, the final tables of its wins and the cards that they lay."""
    wins, seen, stack = defaultdict(set), set(), [(opening, 0, 0, ())]
    while stack:
        position, exchanges, maps, laid = stack.pop()
        if position.status is Status.WON:
            for plan in PLANS:
                if exchanges <= plan.exchanges and maps == plan.map:
                    wins[plan].add((frozenset(position.table.cards), tuple(sorted(laid))))
        for move in position.legal_moves():
            tricks = exchanges + isinstance(move, Exchange), maps + isinstance(move, Remove)
            after, more = position.play(move), (move.card.in_hand,) if isinstance(move, Place) else ()
            key = position_key(after), tricks
            if tricks[0] <= 2 and tricks[1] <= 1 and after.status is not Status.LOST and key not in seen:
                seen.add(key)
                stack.append((after, *tricks, laid + more))
    return wins


@cache
def judged():
    """With a seed, since a line that passes an unknown shuffle is neither a win nor a loss."""
    games = (replace(each.game, reshuffle_seed=each.game.reshuffle_seed or 0) for each in small_positions())
    return [(game.position, all_wins(game.position)) for game in games if game.position.status is Status.PLAYING]


@pytest.mark.parametrize("plan", PLANS[:-1], ids=str)  # the last one only joins two others, and is slow
def test_a_plan_is_refuted_exactly_if_it_has_no_win(plan):
    outcomes = Counter()
    for opening, wins in judged():
        attempt = Attempt(opening, plan, Effort(10**6))
        choices = (attempt.removals() if plan.map else [None]) if attempt.possible else []
        winnable = any(not attempt.sketch(removed).refutation for removed in choices)
        assert winnable == bool(wins[plan]), opening
        outcomes[winnable] += 1
    assert outcomes[True]
    assert outcomes[False]


def test_every_card_of_a_win_comes_in_time():
    for opening, wins in judged():
        for plan in PLANS:
            for _, laid in wins[plan]:
                assert not Counter(laid) - Counter(Attempt(opening, plan, Effort(0)).stock.cards)


def test_every_deduction_holds_for_every_win_of_its_plan():
    used = set()
    for opening, wins in judged():
        reasoning = reason(opening)
        if not reasoning.complete:
            continue
        used |= reasoning.techniques
        plan = Plan.of(reasoning.moves)
        tables = {table for table, _ in wins[plan]}
        for step in reasoning.steps:
            if step.technique in (Technique.EXCHANGE, Technique.MAP):
                assert not wins[Plan()]
            if step.technique is Technique.MAP:
                kept = set(opening.table.cards) - set(step.removed)
                agreeing = {table for table in tables if kept <= table}
                assert agreeing == tables or not step.only_choice
                tables = agreeing
            if step.place and not plan.map:
                covering = {place for table in tables for place in table if step.cells[0] in place.cells}
                assert covering == {step.place, *step.others}
            if step.place:
                tables = {table for table in tables if step.place in table}
        final = opening
        for move in reasoning.moves:
            final = final.play(move)
        assert final.status is Status.WON
        assert frozenset(final.table.cards) in tables
    assert used >= {Technique.EXCHANGE, Technique.MAP, Technique.WASTED_MOVE, Technique.WHAT_IF, Technique.TURNS}
