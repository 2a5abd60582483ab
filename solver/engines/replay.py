"""The check behind every `solvable`: the reference rules play the win."""

from collections.abc import Iterable
from functools import reduce

from solver.engines.result import EngineError
from solver.game.errors import IllegalMoveError
from solver.game.moves import Move
from solver.game.position import Position, Status
from solver.game.restrictions import Without


def replayed_length(position: Position, win: Iterable[Move], without: Without = Without.NOTHING) -> int:
    """The cards placed in the whole game. An engine has called these moves a win, so anything else is our fault."""
    for move in win:
        if without and (themes := without.broken_by(position, move).themes):
            raise EngineError(f'a win that was found does not do without the theme {themes[0]}: "{move}"')
        try:
            after = position.surely(move)
        except IllegalMoveError as error:
            raise EngineError(f'a win that was found does not replay: "{move}": {error}') from error
        if after is None:
            raise EngineError(f'a win that was found depends on an order of the cards that is not known: "{move}"')
        position = after
    if position.status is not Status.WON:
        ending = position.ending or "tunnels are still open"
        raise EngineError(f"a win that was found does not replay: its line does not win: {ending}")
    return position.placed


def length_of_win(position: Position, moves: Iterable[Move]) -> int | None:
    """For moves that may or may not win: None unless they do, however the unknown cards lie."""
    moves = tuple(moves)
    try:
        if not position.order_known:  # the moves must also agree with the draws that are listed but not sure
            reduce(Position.play, moves, position)
        return replayed_length(position, moves)
    except (EngineError, IllegalMoveError):
        return None
