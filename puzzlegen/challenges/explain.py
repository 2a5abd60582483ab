"""How to reason a challenge out: the deductions that find its final table, and then the order of play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from puzzlegen.challenges.challenge import Challenge, ChallengeLike, as_challenge
from puzzlegen.challenges.hints import aimed_at, as_json, next_hint
from puzzlegen.challenges.proofs import Prover
from puzzlegen.challenges.traps import find_traps
from puzzlegen.challenges.verify import winning_game
from solver.engines.budget import Budget
from solver.engines.replay import length_of_win
from solver.game.errors import BandidaError, located, quote
from solver.game.grid import Cell
from solver.game.moves import Move, Place
from solver.game.position import Position
from solver.game.record import Game
from solver.game.table import Table
from solver.reasons.ideas import Highlight, Idea, find_idea
from solver.reasons.purposes import purposes
from solver.reasons.reasoner import Deduction, Reasoning, Technique, reason
from solver.words.answers import tell_idea, tell_purpose
from solver.words.deductions import technique_name, tell_argument, tell_conclusion, tell_loss
from solver.words.language import Language, Sentence, joined, speaking, spoken
from solver.words.squares import Squares

SOLVING_POSITIONS = 50_000_000  # for a file that leaves its solution out


@dataclass(frozen=True)
class ToldDeduction:
    technique: Technique
    name: str  # of the technique
    why: Sentence
    cells: tuple[Cell, ...]
    place: Place | None
    removed: tuple[Place, ...]  # the cards that the map takes off the opening's table


@dataclass(frozen=True)
class ToldReasoning:
    complete: bool  # the steps give the whole final table
    steps: tuple[ToldDeduction, ...]

    def laid_on(self, opening: Table) -> tuple[Table, dict[Place, int]]:
        """The table that the steps give, and for each new card the number of its step."""
        numbers = {step.place: number for number, step in enumerate(self.steps, 1) if step.place}
        return opening.without(place for step in self.steps for place in step.removed).lay(*numbers), numbers


@dataclass(frozen=True)
class Trap:
    move: Move
    why: Sentence
    cause: str
    cells: tuple[Cell, ...]  # on the table after the move


@dataclass(frozen=True)
class ToldMove:
    move: Move
    why: Sentence
    cells: tuple[Cell, ...]
    traps: tuple[Trap, ...]


@dataclass(frozen=True)
class Explanation:
    id: str  # of the challenge
    idea: Sentence  # it gives the answer away
    idea_name: Idea
    hint: Sentence  # where to look first
    deduction: ToldReasoning
    steps: tuple[ToldMove, ...]

    def to_json(self, *, parts: bool = False) -> dict[str, Any]:
        """With `parts`, each sentence is a list of words and cards, for a page to draw."""
        return dict(as_json(self, parts=parts))

    def __repr__(self) -> str:
        return f"<Explanation of {self.id!r}: {len(self.deduction.steps)} deductions, {len(self.steps)} moves>"


def explain(challenge: ChallengeLike, *, lang: Language | None = None) -> Explanation:
    """How to find a challenge's final table by reasoning, the order of play, and why the tempting moves fail.

    Args:
        challenge: A `Challenge`, or its file as a dict or a `Game`. If it has no solution, one is searched for.
        lang: The language of the sentences: "en", "de", "fr", "lv" or a .po file. The default is English.

    Returns:
        `idea`, `hint`, the `deduction` with its steps, and in `steps` each move with its `why` and its `traps`.
        Every trap is proven to lose.

    Raises:
        BandidaError: It is no challenge, its pile is not known, or it has no solution that wins.
    """
    challenge = as_challenge(challenge)
    won = solved(challenge)
    opening, win, squares = won.opening, won.moves, Squares.of(won.opening.table)
    reasoning, idea = _reasoned(opening, win)
    with speaking(lang or spoken()):
        aim = aimed_at(opening, win)[1]
        told = (_told(step, squares, Sentence() if index else aim) for index, step in enumerate(reasoning.steps))
        moves = []
        for index, (position, purpose) in enumerate(zip(won.positions(), purposes(opening, win), strict=False)):
            found = find_traps(position, win[index:])
            traps = tuple(Trap(move, tell_loss(loss, squares.name), loss.name, loss.cells) for move, loss in found)
            moves.append(ToldMove(win[index], tell_purpose(purpose, squares.name), purpose.cells, traps))
        hint = next_hint(opening, win, squares).look if win else Sentence()
        deduction = ToldReasoning(reasoning.complete or not win, tuple(told))
        return Explanation(challenge.id, tell_idea(idea, squares.name), idea.idea, hint, deduction, tuple(moves))


def idea_of(challenge: Challenge) -> Highlight:
    """The idea alone, which is much quicker than `explain`. `solver.words.answers.tell_idea` puts it into words."""
    won = solved(challenge)
    return _reasoned(won.opening, won.moves)[1]


def solved(challenge: Challenge) -> Game:
    """The challenge's game, played to its end by the solution that is explained."""
    if (solution := challenge.solution) is None:
        limit = min(challenge.par, challenge.game.max_cards or challenge.par)
        opening = replace(challenge.game, max_cards=limit).opening
        solution = reason(opening).moves or Prover(Budget(positions=SOLVING_POSITIONS)).search(opening).solution
        if length_of_win(opening, solution) is None:
            raise BandidaError(f"{quote(challenge.id)} holds no solution, and no win of {limit} cards was found")
    with located(f"the solution of {quote(challenge.id)}"):
        return winning_game(replace(challenge, solution=solution))


def _reasoned(opening: Position, win: Sequence[Move]) -> tuple[Reasoning, Highlight]:
    aimed = aimed_at(opening, win)[0]
    reasoning = reason(aimed, win=win)
    return reasoning, find_idea(aimed, win, reasoning.steps)


def _told(step: Deduction, squares: Squares, preface: Sentence) -> ToldDeduction:
    why = joined([preface, tell_argument(step, squares.name), tell_conclusion(step, squares.name)])
    return ToldDeduction(step.technique, str(technique_name(step.technique)), why, step.cells, step.place, step.removed)
