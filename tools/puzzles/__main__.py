"""Make the packs, and the calendar from a month on, afresh into puzzles/.

A day that has been published must never change, so name only months that nobody can have played.
"""

import datetime
import json
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path

import click
from tqdm import tqdm

from puzzlegen.batch.files import write_file
from puzzlegen.batch.journal import Journal
from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import Challenge, Difficulty, challenge_from_json
from puzzlegen.challenges.ids import named
from puzzlegen.challenges.repeats import fingerprint
from tools.puzzles.beginners import LESSONS, PUZZLES_A_STAGE, STARTER_STAGES, lesson, starter
from tools.puzzles.days import Calendar, graded_pack
from tools.puzzles.stock import Stock

BEGINNERS = {"tutorial": (lesson, len(LESSONS)), "starter": (starter, len(STARTER_STAGES) * PUZZLES_A_STAGE)}


@click.command(help=__doc__)
@click.option("--pack", "packs", type=click.Choice([each.name for each in shipped.PACKS]), multiple=True)
@click.option("--from", "month", type=click.DateTime(["%Y-%m"]), help="The first month of the calendar to make.")
@click.option("--work", type=Path, required=True, help="A folder for the stock. After a kill, a run goes on from it.")
def main(packs: tuple[str, ...], month: datetime.datetime | None, work: Path) -> None:
    dates = shipped.days(month.date()) if month else []
    anew = {*map(shipped.month_path, dates), *(shipped.pack(name).path() for name in packs)}
    kept = [each for path in shipped.shipped_files() if path not in anew for each in _read(path)]
    with Journal(work / "stock.jsonl", "stock") as journal:
        stock = Stock(journal, {fingerprint(each.game) for each in kept})
        if dates:
            days = Calendar([each for each in kept if each.date], stock).days(dates)
            for path, made in groupby(zip(dates, days, strict=True), lambda pair: shipped.month_path(pair[0])):
                _write(path, (challenge for _, challenge in made))
        for name in packs:
            puzzles = _each(*BEGINNERS[name]) if name in BEGINNERS else graded_pack(Difficulty(name), stock)
            _write(shipped.pack(name).path(), (named(each, f"{name}-{n:02}") for n, each in enumerate(puzzles, 1)))
    everything = sorted(fingerprint(each.game) for path in shipped.shipped_files() for each in _read(path))
    write_file(shipped.FINGERPRINTS, json.dumps(everything, indent=0) + "\n", force=True)


def _each(make: Callable[[int], Challenge], count: int) -> list[Challenge]:
    return [make(number) for number in tqdm(range(count))]


def _read(path: Path) -> list[Challenge]:
    return [challenge_from_json(json.loads(line)) for line in path.read_bytes().splitlines()]


def _write(path: Path, challenges: Iterable[Challenge]) -> None:
    write_file(path, "".join(json.dumps(each.to_json()) + "\n" for each in challenges), force=True)


if __name__ == "__main__":
    main()
