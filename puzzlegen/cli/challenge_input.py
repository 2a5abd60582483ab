"""FILE... for the commands that take challenges: the id of a shipped one serves as a file."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from puzzlegen.batch.sources import Source, sources
from puzzlegen.challenges.shipped import find
from solver.game.errors import BandidaError, printable
from solver.game.record import Game


def challenge_sources(files: Sequence[str]) -> Iterator[Source]:
    for file in files:
        for source in [_shipped(file)] if _is_id(file) else sources([file]):
            yield replace(source, in_batch=True) if len(files) > 1 else source


def one_game(file: str) -> Game:
    found = list(islice(challenge_sources([file]), 2))
    if len(found) != 1:
        raise BandidaError(f"{printable(file)} holds {'several games' if found else 'no game'}: name a file with one")
    with found[0].named():
        return found[0].game()


def _is_id(file: str) -> bool:
    return not os.path.exists(file) and bool(re.fullmatch(r"[A-Za-z]+(-[0-9]+)+(-[0-9a-f]+)?", file))


def _shipped(challenge_id: str) -> Source:
    try:
        return Source(challenge_id, json.dumps(find(challenge_id).to_json()).encode())
    except BandidaError as error:
        return Source(challenge_id, problem=f"there is no such file, and {error}")
