"""A hint as the page gives it. The page marks the card and the place, so the words need no notation."""

from collections.abc import Sequence

from puzzlegen.render.text_game import counted
from puzzlegen.web.views import Json, move_view
from solver.core.replay import length_of_win
from solver.core.result import Verdict
from solver.game.grid import Cell
from solver.game.moves import Discard, Exchange, Move, Place, Remove
from solver.game.record import Game


def advice(
    game: Game, verdict: Verdict, answer: str, move: Move | None, win: Sequence[Move], culprits: Sequence[Cell] = ()
) -> Json:
    """A move that comes with no `win` is only a guess."""
    steps = [] if move is None else _steps(move)
    return {
        "verdict": verdict,
        "answer": answer,
        "steps": steps if win else [f"Best guess: {step[0].lower()}{step[1:]}" for step in steps],
        "move": move and move_view(game.position, move),
        "line": list(map(str, (*game.moves, *win))) if win else None,
        "culprits": culprits,
    }


def along(game: Game, line: Sequence[Move]) -> Json | None:
    """The hint for a player who can still follow a known win. It needs no solver, so it comes at once."""
    rest = line[len(game.moves) :]
    if not rest or length_of_win(game.position, rest) is None:
        return None
    to_go = counted(sum(isinstance(move, Place) for move in rest), "more card")
    return advice(game, Verdict.SOLVABLE, f"Yes, this can still be won, with {to_go}.", rest[0], rest)


def _steps(move: Move) -> list[str]:
    match move:
        case Place():
            return ["Play the marked card. Ask again to see where.", "Place it where it is shown."]
        case Remove():
            return ["Remove the marked card. Ask again for the others.", "Remove the marked cards."][-len(move.cells) :]
        case Exchange() if len(move.cards) > 1:
            return ["Exchange the marked card first. Ask again for the others.", "Exchange these, in this order."]
        case Exchange():
            return ["Exchange only the marked card."]
        case Discard():
            return ["Discard the marked card."]
    return ["Pass."]
