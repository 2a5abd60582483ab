"""Challenges as one HTML page to print: a sheet for each, and then the answers on pages of their own."""

import datetime
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.explain import explain
from puzzlegen.challenges.shipped import days
from puzzlegen.challenges.verify import winning_game
from puzzlegen.challenges.visible_pile import ordinary_reach
from puzzlegen.generator.daily import daily
from puzzlegen.pictures.drawing import CELL, card_scene, table_scene
from puzzlegen.pictures.scene import Scene, printable
from puzzlegen.pictures.svg import to_svg
from puzzlegen.terminal.challenge import rule_notes
from puzzlegen.terminal.game import card_numbers
from solver.game.cards import GOAL_KINDS, Kind
from solver.game.moves import Place
from solver.game.position import ALARM5_CARDS, Position
from solver.review.ratings.effects import named_cards
from solver.words import rules as wording

TEMPLATE = Path(__file__).with_name("sheet.html")
POLICY = "default-src 'none'; style-src 'unsafe-inline'"
LARGEST_CELL_MM = 18
PRINTED_TRAPS = 2  # for each move, so that an answer fits a page
SHORT_PILE = 16  # up to this many cards, the pile is drawn larger


def sheet_page(challenges: Sequence[Challenge], title: str, *, answers: bool = True) -> str:
    """A challenge whose file leaves its solution out gets no answer. Explaining the answers needs the search."""
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["picture"] = lambda card: _picture(card_scene(card))
    environment.filters["lying"] = lambda place: _picture(card_scene(place.card, place.direction))
    environment.tests["placement"] = lambda move: isinstance(move, Place)
    environment.filters["deed"] = wording.deed
    environment.filters["printable"] = printable
    return environment.from_string(TEMPLATE.read_text(encoding="utf-8")).render(
        title=title,
        policy=POLICY,
        puzzles=list(map(_puzzle, challenges)),
        answers=[_answer(each) for each in challenges if answers and each.solution is not None],
    )


def week_of(day: datetime.date) -> list[Challenge]:
    """The challenges from Monday to Sunday."""
    monday = day - datetime.timedelta(day.weekday())
    return list(map(daily, days(monday, monday + min(datetime.timedelta(6), datetime.date.max - monday))))


def _puzzle(challenge: Challenge) -> dict[str, Any]:
    game = challenge.game
    kinds = {card.kind for card in game.opening.cards_left}
    notes = [wording.about(kind) for kind in Kind if kind in kinds and wording.about(kind)]
    if Kind.ALARM5 in kinds and kinds & GOAL_KINDS:
        notes.append("If alarm 5 meets a goal card, that card stays and the pile is shuffled; the par may then differ.")
    scene, reach = table_scene(game.opening.table), ordinary_reach(game.opening)
    return {
        "challenge": challenge,
        "goal": " ".join([wording.goal(game), *rule_notes(challenge)]),
        "table": _picture(scene),
        "table_mm": round(scene.height / CELL * LARGEST_CELL_MM),
        "near": game.pile[:reach],
        "far": game.pile[reach:],
        "short_pile": reach <= SHORT_PILE,
        "notes": notes,
    }


def _answer(challenge: Challenge) -> dict[str, Any]:
    won, explanation = winning_game(challenge), explain(challenge)
    steps = [
        {
            "number": after.placed if isinstance(step.move, Place) else "",
            "player": before.mover + 1,
            "deed": wording.deed(step.move),
            "cards": named_cards(step.move),
            "why": step.why.spelt_out,
            "traps": [(trap.move, trap.cause.spelt_out) for trap in step.traps[:PRINTED_TRAPS]],
            "shuffled": after if _shuffled(before, after) else None,
        }
        for step, (before, after) in zip(explanation.steps, pairwise(won.positions()), strict=True)
    ]
    table = _picture(table_scene(won.position.table, numbers=card_numbers(won)))
    return {"challenge": challenge, "idea": explanation.idea, "table": table, "steps": steps}


def _shuffled(before: Position, after: Position) -> bool:
    """Whether alarm5 has just shuffled the pile. Real hands would shuffle otherwise, so the answer gives the order."""
    kinds = [card.kind for card in (before.alarm, *before.pile) if card]
    sounded = kinds.count(Kind.ALARM5) > sum(card.kind is Kind.ALARM5 for card in after.cards_left)
    if not sounded or after.ending:
        return False
    return not GOAL_KINDS.isdisjoint(kinds[kinds.index(Kind.ALARM5) + 1 :][:ALARM5_CARDS])


def _picture(scene: Scene) -> Markup:
    return Markup(to_svg(scene))
