"""Challenges as one HTML page to print: a sheet for each and then the answers, or an overview of many."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from puzzlegen.challenges.challenge import Challenge, ChallengeLike, as_challenge
from puzzlegen.challenges.explain import explain, idea_of, solved
from puzzlegen.pictures.handout import caption, handout, stand_ins
from puzzlegen.pictures.scene import Scene, printable
from puzzlegen.pictures.svg import to_svg
from puzzlegen.pictures.table import card_scene, held_scene, icon_scene, table_scene
from solver.game.cards import Card
from solver.game.history import card_numbers
from solver.words import answers as words
from solver.words import language, rules
from solver.words.language import Language, Sentence, speaking
from solver.words.squares import Squares

TEMPLATE = Path(__file__).with_name("sheet.html")
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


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
        rules=rules,
        handout=handout,
        caption=caption,
        stand_ins=stand_ins,
        held_scene=held_scene,
        icon_scene=icon_scene,
        words=words,
        glance=_glance,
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


def _written(value: object) -> str:
    """How the template prints a value: a scene as its picture, and a sentence with pictures of its cards."""
    if isinstance(value, Scene):
        return Markup(to_svg(value))
    if isinstance(value, Card):
        return _written(card_scene(value))
    if isinstance(value, Sentence):
        return Markup().join(map(_written, value.parts))
    return printable(str(value))


def _answer(challenge: Challenge) -> dict[str, Any]:
    """Each of its two tables numbers the cards as the list beside it does."""
    won, explanation = solved(challenge), explain(challenge)
    squares, (found, deduced) = Squares.of(won.opening.table), explanation.deduction.laid_on(won.opening.table)
    return {
        "explanation": explanation,
        "squares": squares,
        "deduced": deduced and table_scene(found, numbers=deduced, squares=squares),
        "played": table_scene(won.position.table, numbers=card_numbers(won), squares=squares),
        "moves": zip(won.positions(), explanation.steps, strict=False),
    }


def _glance(challenge: Challenge, reveal: bool) -> tuple[Scene, str]:
    """For the overview: the opening table, and the idea, whose squares are marked on it."""
    table = challenge.game.opening.table
    squares, idea = Squares.of(table), idea_of(challenge) if reveal else None
    scene = table_scene(table, marked=idea.cells if idea else (), squares=squares)
    return scene, words.tell_idea(idea, squares.name) if idea else ""
