"""A challenge on the terminal. Neither its themes nor its solution show unless they are asked for."""

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.render.text import draw_cards
from puzzlegen.render.text_canvas import Style
from puzzlegen.render.text_game import counted, draw_game, draw_position, list_moves, wrapped
from puzzlegen.render.wording import goal
from solver.game.errors import printable

DRAWN_PILE = 12  # cards; the rest are only named


def summary(challenge: Challenge) -> str:
    """Such as `medium endgame, escape, 2 players, par 5`."""
    players = counted(len(challenge.game.hands), "player")
    return f"{challenge.difficulty} {challenge.kind}, {challenge.game.mode}, {players}, par {challenge.par}"


def draw_challenge(challenge: Challenge, style: Style, *, reveal: bool = False) -> str:
    game = challenge.game
    name = f"{challenge.id}, {challenge.title}" if challenge.title else challenge.id
    heading = [f"{name}: {summary(challenge)}", goal(game)]
    if challenge.lesson:
        heading.append(challenge.lesson)
    parts = ["\n".join(wrapped(printable(line), style) for line in heading), draw_position(game, style)]
    parts.append(draw_cards(game.pile[:DRAWN_PILE], style))
    if reveal and challenge.solution:
        won = game.play(*challenge.solution)
        themes = f" It needs: {', '.join(challenge.themes)}." if challenge.themes else ""
        parts += [f"The solution.{themes}", list_moves(won), draw_game(won, style)]
    return "\n\n".join(parts)
