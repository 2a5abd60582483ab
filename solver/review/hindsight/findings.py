"""What was proven with the pile in view: the last position with a win, the first with none, and the move between."""

from dataclasses import dataclass
from typing import Any

from solver.game.grid import Cell, cell_name
from solver.game.moves import Move
from solver.review.hindsight.missed_wins import Mark, marks
from solver.review.hindsight.timeline import Findings
from solver.review.ratings.effects import Effect, effect

MOST_KEY_MOVES = 2


@dataclass(frozen=True)
class KeyMove:
    """The move after the last known win."""

    number: int  # from 1
    player: int  # from 1
    move: Move
    effect: Effect
    better: Move  # it keeps the win
    proven: bool  # that no win is left after it


@dataclass(frozen=True)
class Hindsight:
    findings: Findings
    key_move: KeyMove | None
    marks: tuple[Mark, ...]

    @staticmethod
    def of(findings: Findings) -> "Hindsight":
        return Hindsight(findings, _key_move(findings), tuple(marks(findings)))

    @property
    def key_moves(self) -> list[int]:
        """The numbers of the key move, and of the marked moves that came nearest to a win."""
        nearest = [mark.move for mark in self.nearest_marks[:MOST_KEY_MOVES]]
        return [self.key_move.number, *nearest] if self.key_move else nearest

    @property
    def nearest_marks(self) -> list[Mark]:
        """The marks, first those with the shortest win before them."""
        return sorted(self.marks, key=lambda mark: len(self.findings.wins[mark.move - 1].moves))

    @property
    def winnable_after(self) -> int | None:
        return self.findings.winnable if self.findings.wins else None

    @property
    def lost_after(self) -> int | None:
        return self.findings.lost if self.findings.proof else None

    @property
    def losing_move(self) -> int | None:
        return self.key_move.number if self.key_move and self.key_move.proven else None

    def culprits(self, number: int) -> tuple[Cell, ...]:
        """The cells to blame in the position after so many moves."""
        proof, key = self.findings.proof, self.key_move
        proven = proof.culprits if proof and number == self.lost_after else ()
        if not key or key.number != number:
            return proven
        return key.effect.dead or proven or (key.effect.taken if key.proven else ())

    def to_json(self) -> dict[str, Any]:
        findings, key = self.findings, self.key_move
        return {
            "winnable_after": self.winnable_after,
            "solution": list(map(str, findings.wins[-1].moves)) if findings.wins else None,
            "lost_after": self.lost_after,
            "losing_move": self.losing_move,
            "reason": findings.proof and findings.proof.reason,
            "culprits": list(map(cell_name, self.culprits(findings.lost))),
            "turning_point": key
            and {
                "number": key.number,
                "player": key.player,
                "move": str(key.move),
                "effect": key.effect.text,
                "better": str(key.better),
                "proven": key.proven,
            },
            "positions": [self._position_json(number) for number in range(len(findings.positions))],
        }

    def _position_json(self, number: int) -> dict[str, Any]:
        findings, position = self.findings, self.findings.positions[number]
        entry: dict[str, Any] = {"after": number, "verdict": str(findings.verdict(number))}
        if number:
            entry |= {"move": str(findings.moves[number - 1]), "player": findings.positions[number - 1].mover + 1}
        entry["open_tunnels"] = position.table.open_tunnels
        if number <= findings.winnable:
            win = findings.wins[number]
            entry |= {
                "cards": win.cards,
                "cards_to_go": win.cards - position.placed,
                "shortest": findings.at_least[number] >= win.cards,
                "solution": list(map(str, win.moves)),
            }
        for mark in self.marks:
            if mark.move == number:
                entry |= {"mark": str(mark.slip), "mark_proven": mark.proven}
        return entry


def _key_move(findings: Findings) -> KeyMove | None:
    number = findings.winnable + 1
    if not 0 < number <= len(findings.moves):
        return None
    before, after = findings.positions[number - 1 : number + 1]
    move, win = findings.moves[number - 1], findings.wins[-1].moves
    return KeyMove(number, before.mover + 1, move, effect(before, move, after, win), win[0], findings.settled)
