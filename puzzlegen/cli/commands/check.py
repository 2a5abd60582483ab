"""bandida check"""

from functools import partial
from typing import Any

import click

from puzzlegen.batch.sources import Source, sources
from puzzlegen.cli import options
from puzzlegen.cli.batch import Answer, Batch
from puzzlegen.cli.status import Exit
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.result import draw_standing
from solver import check


@click.command()
@options.files
@options.batch
def command(files: tuple[str, ...], **how: Any) -> Exit:
    """Replay a game's moves, and list the legal ones that follow.

    FILE is a game file, a folder of them, a .jsonl file, or - for standard input. If the game can no longer be won for
    a plain cause, that is named.
    """
    batch = Batch(**how)
    style = None if batch.wants_json else Style.of_terminal()
    return batch.run(sources(files), partial(_answer, style=style), settings="check")


def _answer(source: Source, style: Style | None) -> Answer:
    game = source.game()
    standing = check(game)
    return Answer(draw_standing(game, standing, style) if style else standing.to_json())
