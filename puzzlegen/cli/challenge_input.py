"""FILE... for the commands that take challenges: the id of a shipped one serves as a file."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from puzzlegen.batch.sources import Source, only_source, sources
from puzzlegen.challenges.challenge import Challenge, challenge_of
from puzzlegen.challenges.shipped import find
from solver.game.errors import BandidaError
from solver.game.record import Game


def challenge_sources(files: Sequence[str]) -> Iterator[Source]:
    for file in files:
        for source in [_shipped(file)] if _is_id(file) else sources([file]):
            yield replace(source, in_batch=True) if len(files) > 1 else source


def read_challenges(files: Sequence[str]) -> Iterator[Challenge]:
    return map(challenge_in, challenge_sources(files))


def challenge_in(source: Source) -> Challenge:
    with source.named():
        return challenge_of(source.game())


def one_game(file: str) -> Game:
    source = _shipped(file) if _is_id(file) else only_source(file)
    with source.named():
        return source.game()


def _is_id(file: str) -> bool:
    return not os.path.exists(file) and bool(re.fullmatch(r"[A-Za-z]+(-[0-9]+)+(-[0-9a-f]+)?", file))


def _shipped(challenge_id: str) -> Source:
    try:
        return Source(challenge_id, json.dumps(find(challenge_id).to_json()).encode())
    except BandidaError as error:
        return Source(challenge_id, problem=f"there is no such file, and {error}")
