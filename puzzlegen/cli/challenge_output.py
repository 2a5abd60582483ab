"""What `daily`, `generate` and `packs` share: their options, and how they print challenges."""

from collections.abc import Iterable
from dataclasses import dataclass

import click

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.cli import options
from puzzlegen.cli.output import print_json, print_text
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.challenge import day_table, draw_challenge


def how_to_show(command: options.Command) -> options.Command:
    """Adds the fields of `Showing`."""
    solution = click.option(
        "--solution/--no-solution",
        default=None,
        help="Give the answer, or leave it out.  [default: JSON holds it, a drawing does not]",
    )
    return options.as_json(solution(command))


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
