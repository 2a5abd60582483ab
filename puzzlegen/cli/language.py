"""The option `--lang`, for each command that writes something for players."""

import click

from solver.words.catalogue import SHIPPED
from solver.words.language import speaking


def _speak(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    if name is not None:
        ctx.with_resource(speaking(name))
    return name


# The command runs inside `speaking`. Its parameter `lang` is the name as given, or None.
lang = click.option(
    "--lang",
    metavar="|".join([*SHIPPED, "FILE.po"]),
    callback=_speak,
    help="The language of all that a player reads.  [default: en]",
)
