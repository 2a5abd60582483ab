"""A verdict as a person reads it: the answer first, then the moves and the table."""

from puzzlegen.render.text_canvas import Style
from puzzlegen.render.text_game import counted, draw_game, list_moves, wrapped
from solver.core.result import Result, Verdict
from solver.game.record import Game


def headline(result: Result) -> str:
    if result.verdict is not Verdict.SOLVABLE:
        return f"{result.verdict.capitalize()}: {result.reason.removesuffix('.')}."
    cards = counted(result.cards or 0, "card")
    return f"Solvable in {cards}, and no win is shorter." if result.shortest else f"Solvable in {cards}."


def draw_result(game: Game, result: Result, style: Style) -> str:
    summary = [headline(result)]
    if result.verdict is not Verdict.UNSOLVABLE and not result.shortest and result.at_least > game.position.placed + 1:
        summary.append(f"Every win takes at least {result.at_least}.")
    if result.verdict is Verdict.UNKNOWN and game.pile_known and not result.interrupted:
        summary.append("A longer --time-limit may decide it.")
    effort = f"Engine: {result.engine}, {counted(result.positions, 'position')}, {result.seconds:.2f} s."
    end = game.play(*result.solution)
    parts = [f"{wrapped(' '.join(summary), style)}\n{effort}"]
    if result.solution:
        parts.append(list_moves(end, after=len(game.moves)))
    return "\n\n".join([*parts, draw_game(end, style, marked=result.culprits)])
