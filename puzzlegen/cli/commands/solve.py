"""bandida solve"""

import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import click
from click.core import ParameterSource

from puzzlegen.batch.files import check_free, write_file
from puzzlegen.batch.sources import Source, only_source, sources
from puzzlegen.cli import options
from puzzlegen.cli.batch import Answer, Batch
from puzzlegen.cli.progress import Progress, note
from puzzlegen.cli.status import VERDICT_EXITS, Exit
from puzzlegen.pictures.draw import result_scene
from puzzlegen.pictures.formats import picture_bytes
from puzzlegen.pictures.move_marks import each_move_scene
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.result import draw_result
from solver import Game, Result, deal, solve
from solver.engines.solve import DEFAULT_MEGABYTES, DEFAULT_SECONDS, ENGINES
from solver.files.deck_file import load_deck
from solver.game.decks import DEFAULT_DECK
from solver.game.restrictions import THEMES
from solver.words.verdicts import bounds, headline

DEALING = ("mode", "players", "start", "rule")
SETTINGS = ("shortest", "each_move", "without", "engine", "cross_check", "time_limit", "memory")
LOG_GAP_SECONDS = 0.2  # the bounds close in many steps at first


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--shortest", is_flag=True, help="Go on until it is proven that no win is shorter.")
@click.option(
    "--deck",
    metavar="NAME|FILE",
    help="Refuse a FILE with more of a card than this box has. With --seed: the deck to deal.",
)
@click.option("--html", "page", metavar="FILE", help="Also write a page that steps through the win.")
@options.picture
@options.time_limit(int(DEFAULT_SECONDS))
@click.option("--each-move", is_flag=True, help="Give the verdict and the shortest win after every legal move.")
@click.option(
    "--without",
    type=options.choice(THEMES),
    multiple=True,
    metavar="THEME",
    help=f"Count only wins that do without this: {', '.join(THEMES)}. May be repeated.",
)
@click.option("--seed", type=options.SEED, metavar="N", help="Solve the deal of this seed, in place of a file.")
@options.mode
@options.players
@options.start
@options.rule
@click.option(
    "--engine",
    type=options.choice(ENGINES),
    default="auto",
    show_default=True,
    help="The compiled search, the CP-SAT model, or each where it pays.",
)
@click.option("--cross-check", is_flag=True, help="Run both engines, and fail if they disagree.")
@click.option(
    "--memory",
    type=options.megabytes,
    metavar="MB",
    default=DEFAULT_MEGABYTES,
    show_default=True,
    help="The cap for each game, in MB or as in 2G.",
)
@options.batch
def command(
    files: tuple[str, ...], seed: int | None, deck: str | None, picture: str | None, page: str | None, **given: Any
) -> Exit:
    """Find a win, or prove that there is none.

    FILE is a game file, a folder of them, a .jsonl file, or - for standard input. The solver sees the whole pile, and
    goes on from the file's moves. Ctrl-C prints the best result so far.
    """
    dealing = {name: given.pop(name) for name in DEALING}
    settings = {name: given.pop(name) for name in SETTINGS}
    batch = Batch(**given)
    games = _games(files, seed, deck, dealing)
    if files and deck is not None:
        settings["deck"] = load_deck(deck)
    if outputs := [path for path in (picture, page) if path is not None]:
        if len(files) > 1 or batch.scheduler:
            raise click.UsageError("-o and --html are for one game, solved on this machine.")
        for path in outputs:
            check_free(path, force=batch.force)
        games = [only_source(files[0])] if files else games
    style = None if batch.wants_json else Style.of_terminal()
    work = Solving(
        settings, style, picture, page, batch.force, in_this_process=batch.cores == 1 and not batch.scheduler
    )
    alone = replace(work, in_this_process=True, jobs=batch.cores)
    as_json = settings | {"deck": settings["deck"].counts() if "deck" in settings else None}
    return batch.run(games, work, alone=alone, settings={"solve": as_json})


def _games(files: tuple[str, ...], seed: int | None, deck: str | None, dealing: dict[str, Any]) -> Iterable[Source]:
    if bool(files) == (seed is not None):
        raise click.UsageError("Give either a FILE or --seed N.")
    if seed is not None:
        game = deal(seed, deck=DEFAULT_DECK if deck is None else deck, **dealing)
        return [Source(f"seed {seed}", json.dumps(game.to_json()).encode())]
    for name in dealing:
        if click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name} goes with --seed: a game file holds its own set-up.")
    return sources(files)


@dataclass(frozen=True)
class Solving:
    settings: dict[str, Any]  # keywords of `solve`
    style: Style | None  # None for JSON
    picture: str | None = None
    page: str | None = None
    force: bool = False
    in_this_process: bool = False  # a worker does not tell of its progress
    jobs: int = 1

    def __call__(self, source: Source) -> Answer:
        game = source.game()
        goes_on = self.settings["shortest"] or self.settings["each_move"]
        result = self._solved(game, follow=goes_on and self.in_this_process and not source.in_batch)
        if self.picture is not None:
            scene = each_move_scene(game, result) if result.each_move else result_scene(game, result)
            write_file(self.picture, picture_bytes(scene, self.picture), force=self.force)
        if self.page is not None:
            from puzzlegen.report.page import html  # imports jinja2

            write_file(self.page, html(result), force=self.force)
        status = Exit.INTERRUPTED if result.interrupted else VERDICT_EXITS[result.verdict]
        return Answer(draw_result(game, result, self.style) if self.style else result.to_json(), status)

    def _solved(self, game: Game, follow: bool) -> Result:
        if not follow:
            return solve(game, jobs=self.jobs, **self.settings)
        with Progress("games done") as progress:
            return solve(game, jobs=self.jobs, on_progress=_Bulletin(progress), **self.settings)


class _Bulletin:
    """Says "solvable" at the first win, and then the bounds: on a terminal's progress line, or as lines of a log."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._said_at: float | None = None

    def __call__(self, so_far: Result) -> None:
        self._progress.detail = bounds(so_far)
        if so_far.cards is None or so_far.shortest:
            return
        if self._said_at is None:
            note(f"{headline(so_far)} Looking for a shorter win; Ctrl-C keeps the best so far.")
        elif so_far.seconds < self._said_at + LOG_GAP_SECONDS or (sys.stderr and sys.stderr.isatty()):
            return
        else:
            note(f"{bounds(so_far).capitalize()}.")
        self._said_at = so_far.seconds
