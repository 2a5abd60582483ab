"""A challenge on the terminal. Neither its themes nor its solution show unless they are asked for."""

from collections.abc import Iterable, Iterator

from puzzlegen.challenges.assumptions import assumed_rules
from puzzlegen.challenges.challenge import Challenge
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.game import draw_position, list_moves, wrapped
from puzzlegen.terminal.table import draw_cards, draw_table
from solver.game.errors import printable
from solver.reasons.in_time import ordinary_reach
from solver.words.catalogue import ENGLISH
from solver.words.english import counted
from solver.words.language import kind_name, spoken
from solver.words.rules import difficulty_name, goal, house_rules
from solver.words.squares import Squares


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


def draw_challenge(challenge: Challenge, style: Style, *, reveal: bool = False) -> str:
    """In English it has the notation that `score` reads. In another language it has what the picture has."""
    english = spoken() == ENGLISH
    parts = list(_with_notation(challenge, style) if english else _as_pictured(challenge, style))
    if reveal and challenge.solution:
        from puzzlegen.challenges.explain import explain  # `daily` alone starts sooner without it
        from puzzlegen.terminal.explanation import draw_explanation

        if english:
            themes = f" It needs: {', '.join(challenge.themes)}." if challenge.themes else ""
            parts += [f"The solution.{themes}", list_moves(challenge.game.after(0).play(*challenge.solution))]
        parts.append(draw_explanation(challenge, explain(challenge), style))
    return "\n\n".join(parts)


def _with_notation(challenge: Challenge, style: Style) -> Iterator[str]:
    game = challenge.game
    name = f"{challenge.id}, {challenge.title}" if challenge.title else challenge.id
    rules = [*house_rules(game), *assumed_rules(challenge)]
    yield _lines([f"{name}: {summary(challenge)}", goal(game), *rules, challenge.lesson], style)
    yield draw_position(game, style)
    yield draw_cards(game.pile[: ordinary_reach(game.opening)], style)


def _as_pictured(challenge: Challenge, style: Style) -> Iterator[str]:
    from puzzlegen.pictures.handout import caption, handout  # `daily` in English starts sooner without it

    given, table = handout(challenge), challenge.game.opening.table
    heading = f"{caption(challenge)} · {difficulty_name(challenge.difficulty)}"
    yield _lines([heading, given.goal, given.lesson], style)
    yield draw_table(table, style, squares=Squares.of(table))
    for row in (*given.hands, *given.pile):
        faces = [(face, depth) for depth, card in enumerate(row.cards, row.first or 1) for face in card.faces]
        captions = [f"{depth} {kind_name(face.kind)}" for face, depth in faces]
        yield f"{row.heading}\n{draw_cards([face for face, _ in faces], style, captions)}"
    yield _lines([given.rules, *given.key.values()], style)


def _lines(lines: Iterable[str | None], style: Style) -> str:
    return "\n".join(wrapped(printable(line.replace("\N{NO-BREAK SPACE}", " ")), style) for line in lines if line)
