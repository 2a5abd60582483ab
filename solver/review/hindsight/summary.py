"""What was proven with the pile in view: the last position with a win, the first with none, and the move between."""

from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from solver.game.grid import Cell, cell_name
from solver.game.moves import Move
from solver.review.faults import Fault, fault_against
from solver.review.hindsight.findings import Doubt, Findings, doubt_about

QUICK = 4  # cards to go
MUCH_LONGER = 6  # cards


class KeyMove(NamedTuple):
    """The move after the last known win."""

    number: int  # from 1
    player: int  # from 1
    move: Move
    fault: Fault | None
    better: Move  # it keeps the win
    proven: bool  # that no win is left after it


class MarkKind(StrEnum):
    MISSED_QUICK_WIN = "missed-quick-win"
    MUCH_LONGER = "much-longer"


class Mark(NamedTuple):
    """A move that let a shorter win slip."""

    move: int  # its number, from 1
    kind: MarkKind
    proven: bool  # that no win after the move is as short as the one before; otherwise none was found


def marks(findings: Findings) -> list[Mark]:
    found = []
    for move in range(1, min(findings.winnable + 1, len(findings.moves)) + 1):
        before = findings.wins[move - 1].cards
        after = findings.wins[move].cards if move <= findings.winnable else None
        proven = move >= findings.lost or findings.at_least[move] > before
        if after != before and before - findings.positions[move - 1].placed <= QUICK:
            found.append(Mark(move, MarkKind.MISSED_QUICK_WIN, proven))
        elif after is not None and after - before >= MUCH_LONGER:
            found.append(Mark(move, MarkKind.MUCH_LONGER, proven))
    return found


class Hindsight(Findings):
    """With what is read from the findings, once the searches have ended."""

    @cached_property
    def key_move(self) -> KeyMove | None:
        number = self.winnable + 1
        if not 0 < number <= len(self.moves):
            return None
        before, after = self.positions[number - 1 : number + 1]
        move, win = self.moves[number - 1], self.wins[-1].moves
        return KeyMove(number, before.mover + 1, move, fault_against(win, before, move, after), win[0], self.settled)

    @cached_property
    def marks(self) -> list[Mark]:
        """First those with the shortest win before them."""
        return sorted(marks(self), key=lambda mark: len(self.wins[mark.move - 1].moves))

    @property
    def doubt(self) -> Doubt | None:
        """With one, the last known win marks no turning point: later ones may need cards whose order nobody knows."""
        return doubt_about(self.positions[0])

    @property
    def winnable_after(self) -> int | None:
        return self.winnable if self.wins else None

    @property
    def lost_after(self) -> int | None:
        return self.lost if self.proof else None

    @property
    def losing_move(self) -> int | None:
        return self.key_move.number if self.key_move and self.key_move.proven else None

    def culprits(self, number: int) -> tuple[Cell, ...]:
        """The cells to blame in the position after so many moves."""
        proof, key = self.proof, self.key_move
        proven = proof.culprits if proof and number == self.lost_after else ()
        return proven or (key.fault.cells if key and key.fault and key.number == number else ())

    def to_json(self) -> dict[str, Any]:
        return {
            "winnable_after": self.winnable_after,
            "solution": list(map(str, self.wins[-1].moves)) if self.wins else None,
            "lost_after": self.lost_after,
            "losing_move": self.losing_move,
            "reason": self.proof and self.proof.reason,
            "culprits": list(map(cell_name, self.culprits(self.lost))),
            "positions": [self._position_json(number) for number in range(len(self.positions))],
        }

    def _position_json(self, number: int) -> dict[str, Any]:
        position = self.positions[number]
        entry: dict[str, Any] = {"after": number, "verdict": str(self.verdict(number))}
        if number:
            entry |= {"move": str(self.moves[number - 1]), "player": self.positions[number - 1].mover + 1}
        entry["open_tunnels"] = position.table.open_tunnels
        if number <= self.winnable:
            win = self.wins[number]
            entry |= {
                "cards": win.cards,
                "cards_to_go": win.cards - position.placed,
                "shortest": self.at_least[number] >= win.cards,
                "solution": list(map(str, win.moves)),
            }
        for mark in self.marks:
            if mark.move == number:
                entry |= {"mark": str(mark.kind), "mark_proven": mark.proven}
        return entry
