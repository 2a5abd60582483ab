"""The course of a game: the shortest known win from each position, and the moves that let a quick one slip."""

from dataclasses import replace
from enum import StrEnum
from math import gcd
from typing import NamedTuple

from solver.analysis.repair import Repair, Taste
from solver.analysis.timeline import Findings
from solver.core.budget import Budget

QUICK = 4  # cards to go
MUCH_LONGER = 6  # cards


class Look(NamedTuple):
    positions: int  # for the solver
    width: int  # of the beam


GLANCE = Look(3000, 8)  # at each position
SECOND_GLANCE = Look(40_000, 40)
STARE = Look(1_000_000, 600)  # at one after which the win seems to grow longer


class Slip(StrEnum):
    MISSED_QUICK_WIN = "missed-quick-win"
    MUCH_LONGER = "much-longer"


class Mark(NamedTuple):
    move: int  # its number, from 1
    slip: Slip
    proven: bool  # that no win after the move is as short as the one before; otherwise none was found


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


def marks(findings: Findings) -> list[Mark]:
    found = []
    for move in range(1, min(findings.winnable + 1, len(findings.moves)) + 1):
        before = findings.wins[move - 1].cards
        after = findings.wins[move].cards if move <= findings.winnable else None
        proven = move >= findings.lost or findings.at_least[move] > before
        if after != before and before - findings.positions[move - 1].placed <= QUICK:
            found.append(Mark(move, Slip.MISSED_QUICK_WIN, proven))
        elif after is not None and after - before >= MUCH_LONGER:
            found.append(Mark(move, Slip.MUCH_LONGER, proven))
    return found
