"""bandida check"""

from functools import partial
from typing import Any

import click

from puzzlegen.cli import options
from puzzlegen.cli.batch import Answer, Batch
from puzzlegen.cli.status import Exit
from puzzlegen.render.text_game import standing
from puzzlegen.runs.sources import Source, sources


@click.command()
@options.files
@options.batch
def command(files: tuple[str, ...], **how: Any) -> Exit:
    """Replay a game's moves, and list the legal ones that follow.

    FILE is a game file, a folder of them, a .jsonl file, or - for standard input.
    """
    batch = Batch(**how)
    return batch.run(sources(files), partial(check, as_json=batch.wants_json), settings="check")


def check(source: Source, as_json: bool) -> Answer:
    position = source.game().position
    moves = list(map(str, position.legal_moves()))
    if not as_json:
        return Answer("\n  ".join([standing(position) + (" Legal moves:" if moves else ""), *moves]))
    document = {
        "status": str(position.status),
        "legal_moves": moves,
        "placed": position.placed,
        "hands": [list(map(str, hand)) for hand in position.hands],
        "pile": list(map(str, position.pile)),
        "open_tunnels": position.table.open_tunnels,
    }
    if moves:
        return Answer(document | {"player": position.mover + 1, "decision": str(position.decision)})
    return Answer(document | {"ending": position.ending})
