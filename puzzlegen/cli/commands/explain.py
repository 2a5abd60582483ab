"""bandida explain"""

from functools import partial
from typing import Any

import click

import puzzlegen
from puzzlegen.batch.sources import Source
from puzzlegen.challenges.challenge import challenge_of
from puzzlegen.cli import options
from puzzlegen.cli.batch import Answer, Batch
from puzzlegen.cli.challenge_input import challenge_sources
from puzzlegen.cli.status import Exit
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.challenge import draw_explanation


@click.command()
@options.files
@click.option("--hint", is_flag=True, help="Print only a first hint, which points at the idea and names no card.")
@options.batch
def command(files: tuple[str, ...], hint: bool, **how: Any) -> Exit:
    """Give a challenge's idea, why each move is right, and why the tempting ones fail.

    FILE is a challenge file, a folder of them, a .jsonl file, - for standard input, or an id such as easy-07.
    """
    batch = Batch(**how)
    work = partial(explain_source, hint=hint, style=None if batch.wants_json else Style.of_terminal())
    return batch.run(challenge_sources(files), work, settings=["explain", hint])


def explain_source(source: Source, hint: bool, style: Style | None) -> Answer:
    """JSON if there is no style."""
    challenge = challenge_of(source.game())
    explanation = puzzlegen.explain(challenge)
    if hint:
        return Answer(explanation.hint if style else {"id": explanation.id, "hint": explanation.hint})
    return Answer(draw_explanation(challenge, explanation, style) if style else explanation.to_json())
