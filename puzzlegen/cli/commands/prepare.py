"""bandida prepare"""

import click

import puzzlegen
from puzzlegen.cli.output import print_text


@click.command()
def command() -> None:
    """Compile all that any command will need, on all cores.

    Without it each command compiles its own part at its first run. Use it in an image or ahead of a daily job.
    """
    print_text(f"The compiled code is ready in {puzzlegen.prepare()}")
