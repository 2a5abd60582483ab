"""Can this game still be won, and what is a good next move?"""

from dataclasses import dataclass
from typing import Any

from solver.analysis.course import Look, shorten
from solver.analysis.loading import prepare
from solver.analysis.loss_reason import explain
from solver.analysis.luck import CHOOSING, RIVALS
from solver.analysis.repair import Repair
from solver.analysis.time_shares import share
from solver.analysis.timeline import Findings, stated_solution
from solver.analysis.turning_point import narrow
from solver.core.budget import Budget
from solver.core.result import Verdict
from solver.game.cards import Card
from solver.game.grid import Cell, cell_name
from solver.game.moves import Discard, Exchange, Move, Place, Remove
from solver.game.position import Status
from solver.game.record import Game
from solver.players.odds import Chance, Odds, chance_of, exchanged_counts

DEFAULT_SECONDS = 10.0
PLAYOUTS = 400
_SHORTENING = Look(500_000, 200)  # the first win that is found may wander


@dataclass(frozen=True)
class Hint:
    verdict: Verdict
    answer: str  # whether the game can still be won; it gives no move away
    move: Move | None = None
    solution: tuple[Move, ...] = ()  # a win that starts with the move
    culprits: tuple[Cell, ...] = ()
    chance: Chance | None = None  # with the move, for players who do not see the pile

    @property
    def proven(self) -> bool:
        """Whether the move is known to keep a win. Otherwise it is the fair player's advice."""
        return bool(self.solution)

    @property
    def card(self) -> Card | None:
        return self.move.card.in_hand if isinstance(self.move, Place | Discard) else None

    @property
    def steps(self) -> tuple[str, ...]:
        """Each gives more away than the one before."""
        match move := self.move:
            case None:
                return ()
            case Place():
                cells = " and ".join(map(cell_name, move.cells))
                return f"Play the card {self.card}.", f'Lay it on {cells}: "{move}".'
            case Remove():
                return f"Remove the card on {cell_name(move.cells[0])}.", f'The whole move is "{move}".'
            case Exchange():
                return f"Exchange {len(move.cards)} of your cards.", f'The whole move is "{move}".'
            case Discard():
                return (f"Discard {move.card}.",)
        return ("Pass.",)

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": str(self.verdict),
            "answer": self.answer,
            "steps": list(self.steps),
            "card": self.card and str(self.card),
            "move": self.move and str(self.move),
            "proven": self.proven,
            "solution": list(map(str, self.solution)),
            "culprits": list(map(cell_name, self.culprits)),
            "chance": self.chance and self.chance.to_json(),
        }


def hint(game: Game, budget: Budget | None = None, jobs: int = 1, *, fair: bool = False) -> Hint:
    """With `fair`, nothing in the hint depends on the order of the pile."""
    position = game.position
    if position.status is not Status.PLAYING:
        verdict = Verdict.SOLVABLE if position.status is Status.WON else Verdict.UNSOLVABLE
        return Hint(verdict, f"The game is already {position.status}: {position.ending}.")
    findings = Findings([position])
    if not fair and findings.offer(0, stated_solution(game)[len(game.moves) :]):
        return _winning(game, findings)
    prepare()
    budget = budget or Budget(DEFAULT_SECONDS)
    if fair:
        return _advice(game, "The order of the pile is not looked at.", budget)
    narrow(findings, share(budget, 0.85 if game.pile_known else 0.4), max(1, jobs))
    explain(findings, budget)
    if findings.wins:
        shorten(findings, 0, _SHORTENING, Repair(), budget)
        return _winning(game, findings)
    if proof := findings.proof:
        answer = f"No, this cannot be won any more{_whatever_the_order(game)}: {proof.reason}."
        return Hint(Verdict.UNSOLVABLE, answer, culprits=proof.culprits)
    if game.pile_known:
        return _advice(game, "No win was found in time, and no proof that there is none.", budget)
    return _advice(game, "No win is certain while the rest of the pile is unknown.", budget)


def _whatever_the_order(game: Game) -> str:
    return "" if game.pile_known else ", whatever the order of the unknown cards"


def _winning(game: Game, findings: Findings) -> Hint:
    (win,) = findings.wins
    to_go = win.cards - game.position.placed
    cards = "1 more card" if to_go == 1 else f"{to_go} more cards"
    answer = f"Yes, this can still be won{_whatever_the_order(game)}, with {cards}."
    return Hint(Verdict.SOLVABLE, answer, win.moves[0], win.moves)


def _advice(game: Game, why: str, budget: Budget) -> Hint:
    *_, exchanged = exchanged_counts(list(game.positions()), game.moves)
    odds = Odds(game.position, exchanged)
    move = odds.best_of(list(odds.values)[:RIVALS], CHOOSING, share(budget, 0.5))
    (won,) = odds.play([move], PLAYOUTS, 2, budget)
    if not len(won):
        return Hint(Verdict.UNKNOWN, why, move)
    answer = f"{why} Over shuffles of the unseen cards, the chance of winning is an estimated {chance_of(won)}."
    return Hint(Verdict.UNKNOWN, answer, move, chance=chance_of(won))
