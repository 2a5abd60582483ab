"""bandida explain"""

from functools import partial
from typing import Any

import click

from puzzlegen.batch.sources import Source
from puzzlegen.challenges.challenge import Challenge, challenge_of
from puzzlegen.challenges.explain import explain, solved
from puzzlegen.challenges.hints import advise, tell_advice
from puzzlegen.cli import language, options
from puzzlegen.cli.batch import Answer, Batch
from puzzlegen.cli.challenge_input import challenge_sources
from puzzlegen.cli.status import Exit
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.explanation import draw_explanation, paragraph
from solver.engines.budget import Budget
from solver.words.catalogue import Catalogue
from solver.words.language import speaking, spoken

HINT_POSITIONS = 50_000_000


@click.command()
@options.files
@click.option(
    "--hint",
    count=True,
    help="Print only where to look after the file's own moves. Twice adds why, and three times the move.",
)
@language.lang
@options.batch
def command(files: tuple[str, ...], hint: int, lang: str | None, **how: Any) -> Exit:
    """Show how to find a challenge's final table by reasoning, then the order of play and the traps on the way.

    FILE is a challenge file, a folder of them, a .jsonl file, - for standard input, or an id such as easy-07.
    """
    batch = Batch(**how)
    work = partial(
        explain_source, hint=hint, catalogue=spoken(), style=None if batch.wants_json else Style.of_terminal()
    )
    return batch.run(challenge_sources(files), work, settings=["explain", hint, lang])


def explain_source(source: Source, hint: int, catalogue: Catalogue, style: Style | None) -> Answer:
    """JSON if there is no style."""
    challenge = challenge_of(source.game())
    with speaking(catalogue):
        if hint:
            return _hint(challenge, hint, style)
        explanation = explain(challenge)
        return Answer(draw_explanation(challenge, explanation, style) if style else explanation.to_json())


def _hint(challenge: Challenge, stages: int, style: Style | None) -> Answer:
    advice = advise(challenge.game, Budget(positions=HINT_POSITIONS), solved(challenge).moves)
    told = tell_advice(challenge.game, advice, stages)
    return Answer(paragraph(told, style) if style else {"id": challenge.id, "hint": str(told)})
