"""A challenge on the terminal. Neither its themes nor its solution show unless they are asked for."""

from collections.abc import Iterable, Iterator

from puzzlegen.challenges.assumptions import assumed_rules
from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.visible_pile import ordinary_reach
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.game import draw_position, list_moves, wrapped
from puzzlegen.terminal.table import draw_cards
from solver.game.errors import printable
from solver.words.english import counted
from solver.words.language import translated
from solver.words.rules import goal, house_rules


def summary(challenge: Challenge) -> str:
    """Such as `medium endgame, escape, 2 players, par 5`."""
    players = counted(len(challenge.game.hands), "player")
    return f"{challenge.difficulty} {challenge.kind}, {challenge.game.mode}, {players}, par {challenge.par}"


def day_table(challenges: Iterable[Challenge]) -> Iterator[str]:
    """A heading, and a line for each day. It is for an editor, so it names the themes."""
    row = "{:15} {:7} {:>6}  {:8} {:7} {:>7} {:>4}  {}".format
    yield row("date", "grade", "rating", "kind", "mode", "players", "par", "themes")
    for each in challenges:
        day = f"{each.date:%Y-%m-%d %a}" if each.date else ""
        themes = ", ".join(each.themes) + (f'  "{each.title}"' if each.title else "")
        facts = (each.difficulty, round(each.rating), each.kind, each.game.mode, len(each.game.hands), each.par)
        yield printable(row(day, *facts, themes).rstrip())


def rule_notes(challenge: Challenge) -> list[str]:
    """Sentences on the house rules that are on, and on the usual rules that the challenge depends on."""
    return [*house_rules(challenge.game), *assumed_rules(challenge)]


def draw_challenge(challenge: Challenge, style: Style, *, reveal: bool = False) -> str:
    game = challenge.game
    name = f"{challenge.id}, {translated(challenge.title)}" if challenge.title else challenge.id
    heading = [f"{name}: {summary(challenge)}", goal(game), *rule_notes(challenge)]
    if challenge.lesson:
        heading.append(translated(challenge.lesson))
    parts = ["\n".join(wrapped(printable(line), style) for line in heading), draw_position(game, style)]
    parts.append(draw_cards(game.pile[: ordinary_reach(game.opening)], style))
    if reveal and challenge.solution:
        from puzzlegen.challenges.explain import explain  # `daily` alone starts sooner without it
        from puzzlegen.terminal.explanation import draw_explanation

        themes = f" It needs: {', '.join(challenge.themes)}." if challenge.themes else ""
        moves = list_moves(game.play(*challenge.solution))
        parts += [f"The solution.{themes}", moves, draw_explanation(challenge, explain(challenge), style)]
    return "\n\n".join(parts)
