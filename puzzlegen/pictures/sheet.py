"""Challenges as one HTML page to print: a sheet for each and then the answers, or an overview of many."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from puzzlegen.challenges.challenge import Challenge, ChallengeLike, as_challenge
from puzzlegen.challenges.explain import explain
from puzzlegen.challenges.verify import winning_game
from puzzlegen.pictures.handout import handout, name_of, stand_ins
from puzzlegen.pictures.icons import icon_scene
from puzzlegen.pictures.scene import Scene, printable
from puzzlegen.pictures.svg import to_svg
from puzzlegen.pictures.table import card_scene, held_scene, table_scene
from solver.game.cards import Card
from solver.game.history import card_numbers
from solver.game.moves import Place
from solver.words import language, rules
from solver.words.language import Language, Sentence, speaking
from solver.words.squares import Squares

TEMPLATE = Path(__file__).with_name("sheet.html")
POLICY = "default-src 'none'; style-src 'unsafe-inline'"
PRINTED_TRAPS = 2  # for each move, so that an answer fits a page


def sheet(
    challenges: Iterable[ChallengeLike],
    title: str = "Bandida",
    *,
    answers: bool = True,
    overview: bool = False,
    lang: Language = "en",
) -> str:
    """The page that `bandida sheet` writes, to print from a browser on A4 or Letter.

    Args:
        challenges: Each is a `Challenge`, or its file as a dict or a `Game`.
        title: The publisher's name for the series, which heads each page.
        answers: Add the answers, on pages of their own. A challenge whose file holds no solution gets none.
        overview: Put many challenges on a page, each with its table, grade, themes and idea. Without `answers`, the
            themes and ideas are left out.
        lang: "en", "de", "fr", "lv", or the path of a .po file.

    Returns:
        An HTML document that needs no other file.

    Raises:
        BandidaError: One of them is no challenge or has a solution that does not win, or there is no such language.
    """
    environment = Environment(
        autoescape=True, finalize=_written, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals.update(
        say=language.say,
        say_count=language.say_count,
        translated=language.translated,
        rules=rules,
        handout=handout,
        name_of=name_of,
        stand_ins=stand_ins,
        held_scene=held_scene,
        icon_scene=icon_scene,
        table_scene=table_scene,
        explain=explain,
        answer_of=_answer,
    )
    with speaking(lang) as catalogue:
        return environment.from_string(TEMPLATE.read_text(encoding="utf-8")).render(
            challenges=list(map(as_challenge, challenges)),
            title=title,
            answers=answers,
            overview=overview,
            lang=catalogue.lang,
            policy=POLICY,
        )


sheet_page = sheet  # goes when the server is patched


def _written(value: object) -> object:
    """How the template prints a value: a scene as its picture, and a sentence with pictures of its cards."""
    if isinstance(value, Scene):
        return Markup(to_svg(value))
    if isinstance(value, Card):
        return _written(card_scene(value))
    if isinstance(value, Sentence):
        return Markup().join(printable(part) if isinstance(part, str) else _written(part) for part in value.parts)
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _answer(challenge: Challenge) -> dict[str, Any]:
    won, explanation = winning_game(challenge), explain(challenge)
    squares, numbers = Squares.of(won.opening.table), card_numbers(won)
    moves = [
        {
            "number": before.placed + 1 if isinstance(step.move, Place) else "",
            "told": rules.tell_move(before, step.move, squares),
            "why": step.why.spelt_out,
            "traps": [trap.cause.spelt_out for trap in step.traps[:PRINTED_TRAPS]],
        }
        for step, before in zip(explanation.steps, won.positions(), strict=False)
    ]
    table = table_scene(won.position.table, numbers=numbers, highlighted=numbers, coordinates=squares)
    return {"idea": explanation.idea, "table": table, "moves": moves}
