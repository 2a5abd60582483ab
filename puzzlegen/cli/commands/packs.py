"""bandida packs"""

import click

import puzzlegen
from puzzlegen.challenges.shipped import find, pack
from puzzlegen.cli import challenge_output
from puzzlegen.cli.output import print_json, print_text
from puzzlegen.terminal.challenge import summary


@click.command()
@click.argument("name", required=False)
@challenge_output.how_to_show
def command(name: str | None, **how: bool) -> None:
    """List the packs of puzzles, or draw one puzzle.

    NAME is a pack, such as tutorial, or one puzzle, such as easy-07.
    """
    show = challenge_output.Showing(**how)
    if name is None:
        for each in puzzlegen.packs():
            if show.as_json:
                print_json(each.to_json())
            else:
                print_text(f"{each.name:9} {len(each.ids):3} puzzles  {each.about}")
    elif "-" in name:
        show.print([find(name)])
    elif show.as_json or show.solution:
        show.print(pack(name).challenges)
    else:
        for challenge in pack(name).challenges:
            print_text(f"{challenge.id}  {summary(challenge)}  {challenge.title or ''}".rstrip())
