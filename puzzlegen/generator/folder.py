"""A folder of challenges. The files are its only record, so a run that was killed goes on from them."""

import datetime
import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from os import PathLike
from pathlib import Path

from puzzlegen.batch.files import ExistsError, sole_folder_writer, write_file
from puzzlegen.batch.sources import sources
from puzzlegen.challenges.challenge import Challenge, challenge_of, load_challenge
from puzzlegen.challenges.repeats import fingerprint
from solver.game.errors import BandidaError, printable


class Folder:
    """What is written here gets one file for each challenge, named by its id."""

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

    def by_date(self) -> dict[datetime.date, Challenge]:
        return {challenge.date: challenge for challenge in self.challenges if challenge.date}

    def fingerprints(self, but: Collection[str]) -> set[str]:
        """Of its challenges, but for those with these ids."""
        return {fingerprint(challenge.game) for challenge in self.challenges if challenge.id not in but}

    def file(self, challenge_id: str) -> Path:
        return self.path / f"{challenge_id}.json"

    def saved(self, challenge_id: str) -> Challenge | None:
        """The challenge with this id, if it is in the file of that name."""
        with suppress(BandidaError):
            if (found := load_challenge(self.file(challenge_id))).id == challenge_id:
                return found
        return None

    def holds(self, challenge_id: str, with_solution: bool = True) -> bool:
        """Whether this challenge is done. Raises ExistsError if another file has its name."""
        if not self.file(challenge_id).exists():
            return False
        if (found := self.saved(challenge_id)) and (found.solution is not None) == with_solution:
            return True
        name = printable(str(self.file(challenge_id)))
        raise ExistsError(f"{name} already exists, and is not this run's challenge: add --force to replace it")

    def save(self, challenge: Challenge, *, force: bool = False) -> None:
        lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in challenge.to_json().items())
        write_file(self.file(challenge.id), "{\n" + ",\n".join(lines) + "\n}\n", force=force)


@contextmanager
def open_folder(path: str | PathLike[str]) -> Iterator[Folder]:
    """The folder, made if need be. During the block, any other run that wants to write it is refused."""
    with sole_folder_writer(path):
        yield Folder(path)
