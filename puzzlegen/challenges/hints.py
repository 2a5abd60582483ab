"""Help for a player in the middle of a puzzle: the next deduction, or where and why the game was lost."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from puzzlegen.challenges.proofs import Prover
from solver.engines.budget import Budget
from solver.engines.replay import length_of_win
from solver.engines.result import Verdict
from solver.game.grid import Cell, cell_name
from solver.game.moves import Discard, Exchange, Move, Pass, Place, Remove
from solver.game.position import Position, Status
from solver.game.record import Game
from solver.reasons.losing_moves import LosingMoves
from solver.reasons.plans import Plan
from solver.reasons.purposes import purposes
from solver.reasons.reasoner import EFFORT, Deduction, Reasoning, Technique, reason
from solver.words import answers
from solver.words.deductions import tell_argument, tell_loss, tell_pencilled
from solver.words.language import Sentence, joined
from solver.words.rules import tell_move
from solver.words.squares import Squares

SHORTEST_POSITIONS = 300_000  # the first win found may wander, which makes a poor hint


@dataclass(frozen=True)
class Hint:
    """In three stages: where to look, why, and the move."""

    look: Sentence
    why: Sentence
    move: Move
    cells: tuple[Cell, ...]  # where to look
    pencilled: tuple[Place, ...]  # deduced on the way, and played later
    spent: int  # of the reasoner's effort


@dataclass(frozen=True)
class ToldLoss:
    why: Sentence
    cells: tuple[Cell, ...]  # on the table after the move that loses


@dataclass(frozen=True)
class Advice:
    verdict: Verdict
    win: tuple[Move, ...] = ()  # from here
    hint: Hint | None = None
    winnable_after: int | None = None  # the most moves of the game after which it is known to be winnable
    cause: ToldLoss | None = None  # why the move after those loses

    def to_json(self) -> dict[str, Any]:
        return dict(as_json(self, parts=True))


def as_json(value: object, *, parts: bool) -> Any:
    """Advice or an explanation, field by field. With `parts`, a sentence is a list of words and cards, for a page."""
    match value:
        case Sentence() if parts:
            return value.to_json()
        case str() | Place() | Remove() | Discard() | Exchange() | Pass():
            return str(value)
        case (int(x), int(y)):
            return cell_name((x, y))
        case tuple():
            return [as_json(each, parts=parts) for each in value]
        case int() | None:
            return value
    return {name: as_json(each, parts=parts) for name, each in vars(value).items()}


def advise(game: Game, budget: Budget, solution: Sequence[Move] | None = None) -> Advice:
    """For a game whose pile the player sees. `solution`, a win from its opening, may spare a search."""
    squares, positions = Squares.of(game.opening.table), list(game.positions())
    verdict, next_is_lost = Verdict.UNKNOWN, False  # of the game as it stands, and of the position one move on
    for count, position in reversed(list(enumerate(positions))):
        guess = tuple(move for move in solution or () if move not in game.moves[:count])
        found, win = _win_from(position, guess, budget)
        if found is not Verdict.SOLVABLE:
            next_is_lost = found is Verdict.UNSOLVABLE
            verdict = found if next_is_lost else verdict
        elif count == len(game.moves):
            hint = next_hint(position, win, squares) if win else None
            return Advice(found, _wins_by_first_move(position, win)[hint.move] if hint else (), hint, count)
        elif next_is_lost and (loss := LosingMoves(position, win).why(game.moves[count], positions[count + 1])):
            return Advice(verdict, winnable_after=count, cause=ToldLoss(tell_loss(loss, squares.name), loss.cells))
        else:
            return Advice(verdict, winnable_after=count)
    return Advice(verdict)


def tell_advice(game: Game, advice: Advice, stages: int) -> Sentence:
    """The first so many stages of the hint, or else what became of the game."""
    if hint := advice.hint:
        move = tell_move(game.position, hint.move, Squares.of(game.opening.table))
        return joined([hint.look, hint.why, move][:stages])
    if advice.cause and advice.winnable_after is not None:
        return joined([answers.tell_lost(advice.winnable_after + 1), advice.cause.why])
    if advice.verdict is Verdict.UNSOLVABLE:
        return answers.tell_lost(None)
    return answers.tell_no_hint(won=advice.verdict is Verdict.SOLVABLE)


def next_hint(
    position: Position, win: Sequence[Move], squares: Squares, moves: Collection[Move] = (), effort: int = EFFORT
) -> Hint:
    """The deductions from here to the first card that can be played now.

    `moves` are those that the hint may end in, each the start of a win as short as `win`. By default they are found
    among the cards of `win`.
    """
    moves = moves or _wins_by_first_move(position, win)
    aimed, aim = aimed_at(position, win)
    about_the_table = effort and (isinstance(win[0], Place) or Plan.of(win).map)
    reasoning = reason(aimed, effort, win, until=moves) if about_the_table else Reasoning()
    plan = [step for step in reasoning.steps if not step.place]
    cards = [step for step in reasoning.steps if step.place]
    tricks = [step for step in plan if step.technique in (Technique.EXCHANGE, Technique.MAP)]
    if cards and (card := cards[-1].place) and card in moves:
        move: Move = card
        why = [aim, *(tell_argument(step, squares.name) for step in plan), *_chain(cards, squares)]
    else:  # the move is no card of the final table, or is beyond the reasoner
        move, cards = win[0], []
        why = [aim, *(tell_argument(step, squares.name) for step in tricks)] if tricks else []
        why.append(_why_now(position, win, squares))
    cells = _where(position, move, [*tricks, *cards])
    pencilled = tuple(step.place for step in cards[:-1] if step.place)
    return Hint(answers.tell_where(cells, squares.name), joined(why), move, cells, pencilled, reasoning.spent)


def _chain(steps: Sequence[Deduction], squares: Squares) -> Iterator[Sentence]:
    """The last step is about the hint's own card, so it is argued in full, and its card is kept back."""
    for step in steps[:-1]:
        if step.place:
            yield tell_argument(step, squares.name, examples=False)
            yield tell_pencilled(step.place, squares.name)
    yield tell_argument(steps[-1], squares.name)


def aimed_at(position: Position, win: Sequence[Move]) -> tuple[Position, Sentence]:
    """The position with no card to spare beyond this win, and a sentence that says so if the rules allow more."""
    length = reduce(Position.play, win, position).placed
    if position.max_cards == length:
        return position, Sentence()
    return replace(position, max_cards=length), answers.tell_aim(length - position.placed)


def _why_now(position: Position, win: Sequence[Move], squares: Squares) -> Sentence:
    move, final = win[0], reduce(Position.play, win, position).table.cards
    if isinstance(move, Place) and move in final and len(win) > 1:
        return answers.tell_no_deduction()
    return answers.tell_purpose(next(purposes(position, win)), squares.name)


def _where(position: Position, move: Move, steps: Sequence[Deduction]) -> tuple[Cell, ...]:
    """The first open cells that the argument speaks of, or else the cards that the map takes."""
    for step in steps:
        cells = step.plain_play.cells if step.plain_play else step.cells
        if cells := tuple(cell for cell in cells if cell in position.table.open_cells or step.removed):
            return cells
    return tuple(cell for cell in move.cells if cell in position.table.open_cells) if isinstance(move, Place) else ()


def _wins_by_first_move(position: Position, win: Sequence[Move]) -> dict[Move, tuple[Move, ...]]:
    """The win itself, and those that it becomes when a later card changes places with its first move."""
    swapped = ((win[n], *win[1:n], win[0], *win[n + 1 :]) for n in range(1, len(win)) if isinstance(win[n], Place))
    return {line[0]: line for line in swapped if length_of_win(position, line) is not None} | {win[0]: tuple(win)}


def _win_from(position: Position, guess: tuple[Move, ...], budget: Budget) -> tuple[Verdict, tuple[Move, ...]]:
    if position.status is Status.WON or (guess and length_of_win(position, guess) is not None):
        return Verdict.SOLVABLE, guess if position.status is Status.PLAYING else ()
    first = Prover(budget.share(0.5)).search(position)
    if first.cards is None or first.shortest:
        return first.verdict, first.solution
    second = Prover(budget.part(positions=SHORTEST_POSITIONS)).search(position, shortest=True)
    shorter = second.cards is not None and second.cards <= first.cards
    return first.verdict, second.solution if shorter else first.solution
