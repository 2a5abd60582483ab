"""What each pack asks for, and its rebuilding."""

import json
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from puzzlegen.batch.files import check_free, write_file
from puzzlegen.batch.journal import Journal
from puzzlegen.batch.workers import Workers
from puzzlegen.challenges.challenge import ChallengeKind, Difficulty, Theme, challenge_from_json
from puzzlegen.challenges.repeats import fingerprint
from puzzlegen.challenges.shipped import Pack, shipped_fingerprints
from puzzlegen.generator.request import FIRST_GENERATOR, Request
from puzzlegen.generator.schedule import rotating_request
from puzzlegen.generator.series import Slot, make_series
from puzzlegen.generator.tutorial import tutorial_slots
from solver.game.position import Mode

PACK_SIZE = 25
STARTER_GENERATOR = 2
# Five puzzles for each, so that one thing is new at a time: the mode, the players, the par and the theme.
STARTER_STAGES = (
    (Mode.CATCH, 1, 3, None),
    (Mode.CATCH, 2, 4, None),
    (Mode.ESCAPE, 1, 4, None),
    (Mode.ESCAPE, 2, 4, Theme.LOOP),
    (Mode.CATCH, 2, 5, None),
)


def pack_slots(pack: Pack) -> list[Slot]:
    if pack.name == "tutorial":
        return tutorial_slots()
    numbers = range(1, PACK_SIZE + 1)
    if pack.name == "starter":
        return [Slot(f"starter-{number:02}", _starter_request(number), ("starter", number)) for number in numbers]
    return [
        Slot(f"{pack.name}-{number:02}", rotating_request(number, Difficulty(pack.name)), ("pack", number))
        for number in numbers
    ]


def _starter_request(number: int) -> Request:
    mode, players, par, theme = STARTER_STAGES[(number - 1) * len(STARTER_STAGES) // PACK_SIZE]
    return Request(
        kind=ChallengeKind.ENDGAME,
        mode=mode,
        difficulty=Difficulty.EASY,
        theme=theme,
        players=players,
        par=par,
        generator=STARTER_GENERATOR,
    )


def rebuild(
    pack: Pack, out: str | PathLike[str], workers: Workers, force: bool, on_progress: Callable[[int], None]
) -> Path:
    """Generate a pack into a folder. The journal stays until the file is whole, and a whole file is kept."""
    path, slots = Path(out) / pack.path().name, pack_slots(pack)
    if not force and path.is_file() and path.read_bytes() == pack.path().read_bytes():
        return path
    check_free(path, force=force)
    with Journal(f"{path}.partial", [pack.name, FIRST_GENERATOR], force=force) as journal:
        on_progress(len(journal))
        seen = shipped_fingerprints(but=f"{pack.name}-") | {
            fingerprint(challenge_from_json(each).game) for each in journal
        }
        for challenge in make_series(slots[len(journal) :], workers, seen):
            journal.append(challenge.to_json())
            on_progress(len(journal))
        write_file(path, "".join(json.dumps(document) + "\n" for document in journal), force=force)
        journal.remove()
    return path
