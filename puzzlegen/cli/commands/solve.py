"""bandida solve"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import click
from click.core import ParameterSource

from puzzlegen.cli import options
from puzzlegen.cli.batch import Answer, Batch
from puzzlegen.cli.status import VERDICT_EXITS, Exit
from puzzlegen.render.layouts import position_scene
from puzzlegen.render.pictures import picture_bytes
from puzzlegen.render.text_canvas import Style
from puzzlegen.render.text_game import card_numbers
from puzzlegen.render.text_result import draw_result, headline
from puzzlegen.runs.files import check_free, write_file
from puzzlegen.runs.kernel import load_kernel
from puzzlegen.runs.sources import Source, only_source, sources
from solver.engines.solve import ENGINES, solve
from solver.game.deals import deal

DEALING = ("mode", "players", "start", "deck")


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--seed", type=options.SEED, metavar="N", help="Solve the deal of this seed, in place of a file.")
@options.dealing
@click.option("--shortest", is_flag=True, help="Go on until it is proven that no win is shorter.")
@click.option(
    "--engine",
    type=click.Choice(ENGINES, case_sensitive=False),
    default="auto",
    show_default=True,
    help="The compiled search, the CP-SAT model, or each where it pays.",
)
@click.option("--cross-check", is_flag=True, help="Run both engines, and fail if they disagree.")
@options.time_limit(10)
@click.option(
    "--memory",
    type=options.megabytes,
    metavar="MB",
    default=1024,
    show_default=True,
    help="The cap for each game, in MB or as in 2G.",
)
@options.picture
@options.batch
def command(files: tuple[str, ...], seed: int | None, picture: str | None, **given: Any) -> Exit:
    """Find a win, or prove that there is none.

    FILE is a game file, a folder of them, a .jsonl file, or - for standard input. The solver sees the whole pile, and
    goes on from the file's moves. Ctrl-C prints the best result so far.
    """
    dealing = {name: given.pop(name) for name in DEALING}
    settings = {name: given.pop(name) for name in ("shortest", "engine", "cross_check", "time_limit", "memory")}
    batch = Batch(**given)
    games = _games(files, seed, dealing)
    if picture is not None:
        if len(files) > 1 or batch.scheduler:
            raise click.UsageError("-o draws one game, solved on this machine.")
        check_free(picture, force=batch.force)
        games = [only_source(files[0])] if files else games
    work = Solving(settings, None if batch.wants_json else Style.of_terminal(), picture, batch.force)
    return batch.run(games, work, alone=replace(work, jobs=batch.jobs), settings={"solve": settings})


def _games(files: tuple[str, ...], seed: int | None, dealing: dict[str, Any]) -> Iterable[Source]:
    if bool(files) == (seed is not None):
        raise click.UsageError("Give either a FILE or --seed N.")
    if seed is not None:
        return [Source(f"seed {seed}", json.dumps(deal(seed, **dealing).to_json()).encode())]
    for name in dealing:
        if click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name} goes with --seed: a game file holds its own set-up.")
    return sources(files)


@dataclass(frozen=True)
class Solving:
    settings: dict[str, Any]  # keywords of `solve`
    style: Style | None  # None for JSON
    picture: str | None = None
    force: bool = False
    jobs: int = 1

    def __call__(self, source: Source) -> Answer:
        game = source.game()
        if self.settings["engine"] != "cpsat" or self.settings["cross_check"]:
            load_kernel()
        result = solve(game, jobs=self.jobs, **self.settings)
        if self.picture is not None:
            end = game.play(*result.solution)
            scene = position_scene(
                end.position, title=headline(result), numbers=card_numbers(end), marked=result.culprits
            )
            write_file(self.picture, picture_bytes(scene, self.picture), force=self.force)
        status = Exit.INTERRUPTED if result.interrupted else VERDICT_EXITS[result.verdict]
        return Answer(draw_result(game, result, self.style) if self.style else result.to_json(), status)
