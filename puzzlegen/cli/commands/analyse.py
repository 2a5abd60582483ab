"""bandida analyse"""

from dataclasses import dataclass, replace
from typing import Any

import click

from puzzlegen.cli import options
from puzzlegen.cli.batch import Answer, Batch
from puzzlegen.cli.status import Exit
from puzzlegen.render.text_canvas import Style
from puzzlegen.report.loading import load_analysis
from puzzlegen.runs.files import check_free, write_file
from puzzlegen.runs.progress import note
from puzzlegen.runs.sources import Source, only_source, sources
from solver.core.budget import Budget


@click.command()
@options.files
@click.option("--fair", is_flag=True, help="Estimate whether it was luck or play, for players who cannot see the pile.")
@click.option("--course", is_flag=True, help="List every move, with the open tunnels and the shortest known win.")
@click.option("--html", "page", metavar="FILE", help="Also write a page that steps through the game and the win.")
@options.time_limit(30)
@options.batch
def command(files: tuple[str, ...], fair: bool, course: bool, page: str | None, time_limit: float, **how: Any) -> Exit:
    """Find the move that lost a game, and what would have won.

    FILE is a game file with its moves, a folder of them, a .jsonl file, or - for standard input. A short game takes a
    moment; a long one takes the whole time limit. Ctrl-C prints what is known so far.
    """
    batch = Batch(**how)
    if page is not None:
        if len(files) > 1 or batch.scheduler:
            raise click.UsageError("--html is for one game, analysed on this machine.")
        check_free(page, force=batch.force)
    games = sources(files) if page is None else [only_source(files[0])]
    work = Analysing(time_limit, fair, None if batch.wants_json else Style.of_terminal(), course, page, batch.force)
    return batch.run(games, work, alone=replace(work, jobs=batch.jobs), settings={"analyse": [time_limit, fair]})


@dataclass(frozen=True)
class Analysing:
    time_limit: float
    fair: bool
    style: Style | None  # None for JSON
    course: bool
    page: str | None
    force: bool
    jobs: int = 1

    def __call__(self, source: Source) -> Answer:
        game = source.game()
        load_analysis()
        from puzzlegen.report.text import report_text
        from solver.analysis.review import analyse

        if self.style and not source.in_batch and len(game.moves) > 20:
            note(f"Analysing {len(game.moves)} moves, for up to {self.time_limit:g} s. Ctrl-C stops early.")
        review = analyse(game, Budget(self.time_limit), jobs=self.jobs, fair=self.fair)
        if self.page is not None:
            from puzzlegen.report.page import report_page

            write_file(self.page, report_page(review), force=self.force)
        output = report_text(review, self.style, course=self.course) if self.style else review.to_json()
        return Answer(output, Exit.INTERRUPTED if review.interrupted else Exit.OK)
