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
from puzzlegen.cli.output import print_text
from puzzlegen.cli.progress import Progress
from puzzlegen.cli.status import Exit
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.review import ending_line, report_text
from solver.players.view import Hands
from solver.review.analyse import PLAYOUT_SKILLS, OnProgress, Pile


@click.command()
@options.files
@click.option("--html", "page", metavar="FILE", help="Also write a page that steps through the game.")
@click.option(
    "--details", "--course", is_flag=True, help="Add every move, what is proven in hindsight, and the method."
)
@click.option(
    "--hands",
    type=options.choice(Hands),
    help="Whether each player saw only their own hand, or all.  [default: hidden, but open if the file has face_down]",
)
@click.option(
    "--pile",
    type=options.choice(Pile),
    help="Whether the players saw its order.  [default: shown if the game has max_cards, else hidden]",
)
@click.option(
    "--skill",
    type=options.choice(PLAYOUT_SKILLS),
    help="The program whose chances are given.  [default: ordinary]",
)
@click.option("--fair", is_flag=True, help="Rate the moves even if the pile was shown.")
@click.option(
    "--time-limit",
    type=options.SECONDS,
    help="For each game.  [default: the ratings finish, and each search gets some seconds]",
)
@options.batch
def command(
    files: tuple[str, ...],
    hands: str | None,
    pile: str | None,
    skill: str | None,
    fair: bool,
    details: bool,
    page: str | None,
    time_limit: float | None,
    **how: Any,
) -> Exit:
    """Review a game or its final table: how it was lost, why, and what to learn.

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
    asked["hindsight"] = details or batch.wants_json or page is not None  # otherwise it is not shown
    work = Analysis(asked, None if batch.wants_json else Style.of_terminal(), details, page, batch.force)
    return batch.run(games, work, alone=replace(work, jobs=batch.cores), settings={"analyse": list(asked.values())})


@dataclass(frozen=True)
class Analysis:
    asked: dict[str, Any]  # keywords of `analyse`
    style: Style | None  # None for JSON
    details: bool
    page: str | None
    force: bool
    jobs: int = 1

    def __call__(self, source: Source) -> Answer:
        game, told = source.game(), ""
        if self.style and game.moves and not source.in_batch and (told := ending_line(game, self.style)):
            print_text(told)  # at once, since the ratings take some seconds
        with self._progress(source) as on_progress:
            review = solver.analyse(game, jobs=self.jobs, on_progress=on_progress, **self.asked)
        if self.page is not None:
            from puzzlegen.report.page import report_page  # imports jinja2

            write_file(self.page, report_page(review), force=self.force)
        output = (
            report_text(review, self.style, details=self.details, ending_told=bool(told))
            if self.style
            else review.to_json()
        )
        return Answer(output, Exit.INTERRUPTED if review.interrupted else Exit.OK)

    @contextmanager
    def _progress(self, source: Source) -> Iterator[OnProgress | None]:
        """A batch shows how many games are done instead."""
        if source.in_batch:
            yield None
            return

        def show(stage: str, done: int, steps: int) -> None:
            progress.detail = f"{stage}: {done / steps:.0%}" if done else stage

        with Progress("steps") as progress:
            yield show
