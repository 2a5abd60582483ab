"""Writing a series into a folder. The files are its only record, so a run that was killed goes on from them."""

import json
from pathlib import Path

from puzzlegen.challenges.challenge import Challenge, load_challenge
from puzzlegen.generator.dice import Chance
from puzzlegen.generator.request import GENERATOR, Request
from puzzlegen.generator.series import Slot
from puzzlegen.runs.files import ExistsError, write_file
from solver.game.errors import BandidaError, printable


def numbered_slots(request: Request, seed: int, count: int) -> list[Slot]:
    """Their ids hold a digest of the request and the seed, so that other runs can share the folder."""
    series = f"{request.kind}-{Chance.of(GENERATOR, *request.words(), seed).next() >> 32:08x}"
    return [Slot(f"{series}-{number:04}", request, (seed, number)) for number in range(1, count + 1)]


class Folder:
    """One file for each challenge, named by its id."""

    def __init__(self, path: str | Path, *, force: bool = False) -> None:
        self.path, self.force = Path(path), force
        if self.path.exists() and not self.path.is_dir():
            raise BandidaError(f"{printable(str(path))} is a file: name a folder")

    def file(self, challenge_id: str) -> Path:
        return self.path / f"{challenge_id}.json"

    def holds(self, challenge_id: str, with_solution: bool = True) -> bool:
        """Whether this challenge is done. Raises ExistsError if another file has its name."""
        if self.force or not self.file(challenge_id).exists():
            return False
        try:
            found = self.load(challenge_id)
            if found.id == challenge_id and (found.solution is not None) == with_solution:
                return True
        except BandidaError:
            pass
        name = printable(str(self.file(challenge_id)))
        raise ExistsError(f"{name} already exists, and is not this run's challenge: add --force to replace it")

    def load(self, challenge_id: str) -> Challenge:
        return load_challenge(self.file(challenge_id))

    def save(self, challenge: Challenge) -> None:
        lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in challenge.to_json().items())
        write_file(self.file(challenge.id), "{\n" + ",\n".join(lines) + "\n}\n", force=self.force)
