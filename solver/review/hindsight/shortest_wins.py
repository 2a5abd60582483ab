"""The course of a game: the shortest known win from each position."""

from dataclasses import replace
from math import gcd
from typing import NamedTuple

from solver.engines.budget import Budget
from solver.review.hindsight.missed_wins import marks
from solver.review.hindsight.repair import Repair, Taste
from solver.review.hindsight.timeline import Findings


class Look(NamedTuple):
    positions: int  # for the solver
    width: int  # of the beam


GLANCE = Look(3000, 8)  # at each position
SECOND_GLANCE = Look(40_000, 40)
STARE = Look(1_000_000, 600)  # at one after which the win seems to grow longer
FOR_A_HINT = Look(500_000, 200)  # the first win that is found may wander


def shorten_wins(findings: Findings, budget: Budget) -> None:
    """A move is marked only after a longer look at the position that it left, as far as the budget goes."""
    repair = Repair()
    backwards = range(findings.winnable, -1, -1)  # a win serves every earlier position too
    # Every 16th first, then every 8th and so on, so that a short budget still covers the whole game.
    for number in sorted(backwards, key=lambda number: -gcd(number, 16)):
        shorten(findings, number, GLANCE, repair, budget)
    for number in backwards:
        shorten(findings, number, SECOND_GLANCE, repair, budget)
    looked: set[int] = set()
    while due := [mark.move for mark in marks(findings) if mark.move not in looked and mark.move <= findings.winnable]:
        looked.add(due[0])
        shorten(findings, due[0], STARE, repair, budget)


def shorten(findings: Findings, number: int, look: Look, repair: Repair, budget: Budget) -> None:
    def may_be_shorter() -> bool:
        return not budget.over and findings.at_least[number] < findings.wins[number].cards

    if may_be_shorter():
        findings.search(number, budget.part(positions=look.positions), shortest=True)
    if may_be_shorter():
        hurried = replace(findings.positions[number], max_cards=findings.wins[number].cards - 1)
        if found := repair.find_win(hurried, (), look.width, Taste(), budget):
            findings.offer(number, found)
