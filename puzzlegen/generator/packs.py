"""What each pack asks for, and its rebuilding."""

import json
from pathlib import Path

from puzzlegen.challenges.challenge import Difficulty, challenge_from_json
from puzzlegen.challenges.shipped import Pack
from puzzlegen.generator.request import GENERATOR
from puzzlegen.generator.schedule import rotating_request
from puzzlegen.generator.series import Slot, make_series
from puzzlegen.generator.tutorial import tutorial_slots
from puzzlegen.runs.files import check_free, write_file
from puzzlegen.runs.journal import Journal
from puzzlegen.runs.progress import Progress
from puzzlegen.runs.workers import Workers

PACK_SIZE = 25


def pack_slots(pack: Pack) -> list[Slot]:
    if pack.name == "tutorial":
        return tutorial_slots()
    return [
        Slot(f"{pack.name}-{number:02}", rotating_request(number, Difficulty(pack.name)), ("pack", number))
        for number in range(1, PACK_SIZE + 1)
    ]


def rebuild(pack: Pack, folder: Path, workers: Workers, *, force: bool = False) -> Path:
    """Generate a pack into a folder. The journal stays until the file is whole, and a whole file is kept."""
    path, slots = folder / pack.path().name, pack_slots(pack)
    if not force and path.is_file() and path.read_bytes() == pack.path().read_bytes():
        return path
    check_free(path, force=force)
    with Journal(f"{path}.partial", [pack.name, GENERATOR], force=force) as journal:
        done = {document["id"]: challenge_from_json(document) for document in journal}
        with Progress(pack.name, len(slots), len(done)) as progress:
            for challenge in make_series(slots, workers, done, done.__getitem__):
                if challenge.id not in done:
                    journal.append(challenge.to_json())
                    progress.advance()
        write_file(path, "".join(json.dumps(document) + "\n" for document in journal), force=force)
        journal.remove()
    return path
