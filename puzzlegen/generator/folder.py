"""A folder of challenges. The files are its only record, so a run that was killed goes on from them."""

import datetime
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from os import PathLike
from pathlib import Path

from puzzlegen.batch.files import sole_folder_writer, write_file
from puzzlegen.batch.sources import sources
from puzzlegen.challenges.challenge import Challenge, challenge_of
from puzzlegen.challenges.repeats import fingerprint
from solver.game.errors import BandidaError


class Folder:
    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)

    @cached_property
    def challenges(self) -> list[Challenge]:
        """All that it held when first asked, under whatever name. Other files are passed over."""
        found = []
        for source in sources([self.path.absolute()]):  # absolute, as "-" would be standard input
            with suppress(BandidaError):
                found.append(challenge_of(source.game()))
        return found

    def fingerprints(self) -> set[str]:
        return {fingerprint(challenge.game) for challenge in self.challenges}

    def by_date(self) -> dict[datetime.date, Challenge]:
        return {challenge.date: challenge for challenge in self.challenges if challenge.date}

    def file(self, name: str) -> Path:
        return self.path / f"{name}.json"


@contextmanager
def open_folder(path: str | PathLike[str]) -> Iterator[Folder]:
    """The folder, made if need be. During the block, any other run that wants to write it is refused."""
    with sole_folder_writer(path):
        yield Folder(path)


def save(challenge: Challenge, file: str | PathLike[str], *, force: bool = False) -> None:
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in challenge.to_json().items())
    write_file(file, "{\n" + ",\n".join(lines) + "\n}\n", force=force)
