"""Review a recorded game: the move that lost it, why, what would have won, and whether it was luck."""

import time
from dataclasses import dataclass
from typing import Any

from solver.analysis.course import Mark, marks, shorten_wins
from solver.analysis.effects import Effect, effect
from solver.analysis.loading import prepare
from solver.analysis.loss_reason import explain
from solver.analysis.luck import Luck, weigh_luck
from solver.analysis.time_shares import share
from solver.analysis.timeline import Findings, stated_solution
from solver.analysis.turning_point import narrow
from solver.core.budget import Budget
from solver.game.grid import Cell, cell_name
from solver.game.moves import Move
from solver.game.record import Game

DEFAULT_SECONDS = 30.0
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
class Review:
    game: Game
    findings: Findings
    key_move: KeyMove | None
    marks: tuple[Mark, ...]
    luck: Luck | None
    seconds: float
    interrupted: bool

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
        document: dict[str, Any] = {
            "status": str(self.game.position.status),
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
            "pile_known": self.game.pile_known,
            "seconds": round(self.seconds, 3),
        }
        if self.luck:
            document["fair"] = self.luck.to_json()
        return document | {"interrupted": True} if self.interrupted else document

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


def analyse(game: Game, budget: Budget | None = None, *, jobs: int = 1, fair: bool = False) -> Review:
    """Ctrl-C, or `budget.stop`, gives the review as far as it got. A game whose pile is unknown is always `fair`."""
    prepare()
    began, budget = time.perf_counter(), budget or Budget(DEFAULT_SECONDS)
    fair = fair or not game.pile_known
    findings, luck, interrupted = Findings(game.positions(), game.moves), None, False
    try:
        findings.offer(0, stated_solution(game))
        proofs = share(budget, 0.65 if fair else 0.99)
        narrow(findings, share(proofs, 0.88), max(1, jobs))
        explain(findings, share(proofs, 0.5))
        shorten_wins(findings, proofs)
        if fair:
            luck = weigh_luck(findings, _key_moves(findings), share(budget, 0.98))
    except KeyboardInterrupt:
        interrupted = True
    seconds = time.perf_counter() - began
    return Review(
        game, findings, _key_move(findings), tuple(marks(findings)), luck, seconds, interrupted or budget.stopped
    )


def _key_move(findings: Findings) -> KeyMove | None:
    number = findings.winnable + 1
    if not 0 < number <= len(findings.moves):
        return None
    before, after = findings.positions[number - 1 : number + 1]
    move, win = findings.moves[number - 1], findings.wins[-1].moves
    return KeyMove(number, before.mover + 1, move, effect(before, move, after, win), win[0], findings.settled)


def _key_moves(findings: Findings) -> list[int]:
    """The turning point, and the marked moves that came nearest to a win."""
    key = _key_move(findings)
    nearest = sorted(marks(findings), key=lambda mark: len(findings.wins[mark.move - 1].moves))
    return [*([key.number] if key else []), *(mark.move for mark in nearest[:MOST_KEY_MOVES])]
