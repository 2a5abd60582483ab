"""A folder of challenges. The files are its only record, so a run that was killed goes on from them."""

import datetime
import json
from contextlib import suppress
from functools import cached_property
from os import PathLike
from pathlib import Path

from puzzlegen.batch.files import write_file
from puzzlegen.batch.sources import sources
from puzzlegen.challenges.challenge import Challenge, challenge_of, load_challenge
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

    def file_of(self, day: Challenge) -> Path | None:
        """The file that was written for a day. None if the publisher has put the challenge there in another way."""
        for file in sorted(self.path.glob(f"daily-{day.date}*.json")):
            with suppress(BandidaError):
                if load_challenge(file) == day:
                    return file
        return None


def save(challenge: Challenge, file: str | PathLike[str], *, force: bool = False) -> None:
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in challenge.to_json().items())
    write_file(file, "{\n" + ",\n".join(lines) + "\n}\n", force=force)
