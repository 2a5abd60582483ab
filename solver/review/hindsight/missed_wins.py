"""The moves that let a quick win slip, for someone who sees the pile."""

from enum import StrEnum
from typing import NamedTuple

from solver.review.hindsight.timeline import Findings

QUICK = 4  # cards to go
MUCH_LONGER = 6  # cards


class Slip(StrEnum):
    MISSED_QUICK_WIN = "missed-quick-win"
    MUCH_LONGER = "much-longer"


class Mark(NamedTuple):
    move: int  # its number, from 1
    slip: Slip
    proven: bool  # that no win after the move is as short as the one before; otherwise none was found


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
