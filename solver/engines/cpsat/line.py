"""The moves that a solution stands for."""

from collections.abc import Iterator

from solver.engines.cpsat.model import Model
from solver.engines.cpsat.runner import Assignment
from solver.engines.cpsat.turns import Phase
from solver.engines.result import EngineError
from solver.game.errors import IllegalMoveError
from solver.game.moves import Discard, Exchange, Move, Pass, Remove
from solver.game.position import Decision


def replay(model: Model, solution: Assignment) -> list[Move]:
    """The reference rules check each move."""
    position, moves = model.position, []
    for move in _moves(model, solution):
        if move is None and position.decision is not Decision.AFTER_EXCHANGE:
            continue
        moves.append(move or Pass())
        try:
            position = position.play(moves[-1])
        except IllegalMoveError as error:
            raise EngineError(f'move {len(moves)} of CP-SAT\'s line, "{moves[-1]}", is illegal: {error}') from None
    return moves


def _moves(model: Model, solution: Assignment) -> Iterator[Move | None]:
    """None stands for placing no card after an exchange. That is a move only if a card would fit."""
    places = [*model.position.table.cards, *[placing.place(solution) for placing in model.placings]]
    removals = [
        [place.cell for place, lit in zip(places, gone, strict=False) if solution.holds(lit)] for gone in model.removals
    ]
    placed, buried = 0, []
    if removals[0] or model.position.decision is Decision.MAP:
        yield Remove(tuple(removals[0]))
    for step in model.turns.steps:
        phase, turn = solution.value(step.phase), solution.value(step.turn)
        given = [
            card
            for cards in step.given[turn:] + step.given[:turn]
            for card, lit in cards.items()
            if solution.holds(lit)
        ]
        if solution.holds(step.places):
            yield places[len(model.position.table.cards) + placed]
            placed += 1
            if placed == len(model.placings):
                return
            if removals[placed]:
                yield Remove(tuple(removals[placed]))
        elif solution.holds(step.buries):
            buried += given
            if not solution.holds(step.buries_more):
                yield Exchange(tuple(buried))
                buried = []
        elif phase is Phase.TURN:
            yield Pass()
        elif phase is Phase.AFTER_EXCHANGE:
            yield None
        if phase in (Phase.ALARM, Phase.DISCARD):
            yield from map(Discard, given)
