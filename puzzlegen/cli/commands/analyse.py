"""bandida analyse"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import click

import solver
from puzzlegen.batch.files import check_free, write_file
from puzzlegen.batch.sources import Source, only_source, sources
from puzzlegen.cli import options
from puzzlegen.cli.batch import Answer, Batch
from puzzlegen.cli.progress import Progress, note
from puzzlegen.cli.status import Exit
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.review import report_text
from solver.game.record import Game
from solver.players.view import Hands
from solver.review.analyse import PLAYOUT_SKILLS, OnProgress, Pile

LONG_GAME = 20  # moves, from which on a review is announced


@click.command()
@options.files
@click.option(
    "--hands",
    type=click.Choice([hands.value for hands in Hands], case_sensitive=False),
    default=Hands.HIDDEN.value,
    show_default=True,
    help="Whether each player saw only their own hand, or all.",
)
@click.option(
    "--pile",
    type=click.Choice([pile.value for pile in Pile], case_sensitive=False),
    help="Whether the players saw its order.  [default: shown if the game has max_cards, else hidden]",
)
@click.option(
    "--skill",
    type=click.Choice([skill.value for skill in PLAYOUT_SKILLS], case_sensitive=False),
    help="The program whose chances are given.  [default: the one that plays most like the game's players]",
)
@click.option("--fair", is_flag=True, help="Rate the moves even if the pile was shown, and add `fair` to the JSON.")
@click.option("--course", is_flag=True, help="List every move, with its rating and what is proven after it.")
@click.option("--html", "page", metavar="FILE", help="Also write a page that steps through the game.")
@options.time_limit(30)
@options.batch
def command(
    files: tuple[str, ...],
    hands: str,
    pile: str | None,
    skill: str | None,
    fair: bool,
    course: bool,
    page: str | None,
    time_limit: float,
    **how: Any,
) -> Exit:
    """Review a game: its costliest mistake, the luck, and what to learn. Or find the rescue for a final table.

    FILE is a game file with its moves or its final table, a folder of them, a .jsonl file, or - for standard input.
    Ctrl-C prints what is known so far.
    """
    batch = Batch(**how)
    if page is not None:
        if len(files) > 1 or batch.scheduler:
            raise click.UsageError("--html is for one game, analysed on this machine.")
        check_free(page, force=batch.force)
    games = sources(files) if page is None else [only_source(files[0])]
    asked = {"hands": hands, "pile": pile, "skill": skill, "fair": fair, "time_limit": time_limit}
    work = Analysis(asked, None if batch.wants_json else Style.of_terminal(), course, page, batch.force)
    return batch.run(games, work, alone=replace(work, jobs=batch.jobs), settings={"analyse": list(asked.values())})


@dataclass(frozen=True)
class Analysis:
    asked: dict[str, Any]  # keywords of `analyse`
    style: Style | None  # None for JSON
    course: bool
    page: str | None
    force: bool
    jobs: int = 1

    def __call__(self, source: Source) -> Answer:
        game = source.game()
        with self._progress(source, game) as on_progress:
            review = solver.analyse(game, jobs=self.jobs, on_progress=on_progress, **self.asked)
        if self.page is not None:
            from puzzlegen.report.page import report_page  # imports jinja2

            write_file(self.page, report_page(review), force=self.force)
        output = report_text(review, self.style, course=self.course) if self.style else review.to_json()
        return Answer(output, Exit.INTERRUPTED if review.interrupted else Exit.OK)

    @contextmanager
    def _progress(self, source: Source, game: Game) -> Iterator[OnProgress | None]:
        """A batch shows how many games are done instead."""
        if source.in_batch:
            yield None
            return

        def show(stage: str, done: int, steps: int) -> None:
            if not progress.detail and len(game.moves) > LONG_GAME:
                limit = self.asked["time_limit"]
                note(f"Analysing {len(game.moves)} moves, for up to {limit:g} s. Ctrl-C stops early.")
            progress.detail = f"{stage}: {done / steps:.0%}" if done else stage

        with Progress("steps") as progress:
            yield show
