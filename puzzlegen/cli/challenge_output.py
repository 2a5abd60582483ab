"""What `daily`, `generate` and `packs` share: their options, and how they print challenges and their progress."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum

import click

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.cli import options
from puzzlegen.cli.output import print_json, print_text
from puzzlegen.cli.progress import Progress
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.challenge import day_table, draw_challenge


def choice(names: type[StrEnum]) -> click.Choice[str]:
    return click.Choice([name.value for name in names], case_sensitive=False)


def how_to_show(command: options.Command) -> options.Command:
    """Adds the fields of `Showing`."""
    solution = click.option(
        "--solution/--no-solution",
        default=None,
        help="Give the answer, or leave it out.  [default: JSON holds it, a drawing does not]",
    )
    return options.as_json(solution(command))


@contextmanager
def counting(noun: str, total: int) -> Iterator[Callable[[int], None]]:
    """An `on_progress` for the API."""
    with Progress(noun, total) as progress:
        yield lambda done: progress.advance(done - progress.done)


@dataclass(frozen=True, kw_only=True)
class Showing:
    as_json: bool
    solution: bool | None

    def print(self, challenges: Iterable[Challenge]) -> None:
        for challenge in challenges:
            if self.as_json:
                print_json((challenge.without_solution() if self.solution is False else challenge).to_json())
            else:
                print_text(draw_challenge(challenge, Style.of_terminal(), reveal=bool(self.solution)) + "\n")
        if not self.as_json and self.solution is None:
            print_text("Add --solution to see the answer.")

    def print_days(self, challenges: Iterable[Challenge]) -> None:
        """A line a day, unless JSON or the answers are asked for."""
        if self.as_json or self.solution:
            self.print(challenges)
            return
        for line in day_table(challenges):
            print_text(line)
