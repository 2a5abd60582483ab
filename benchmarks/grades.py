"""How well the ratings of the shipped challenges track the effort of a solver that the grader does not use."""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import click

from benchmarks.best_first import MOST_POSITIONS, BestFirst
from puzzlegen.challenges.challenge import Challenge, ChallengeKind, Difficulty
from puzzlegen.challenges.shipped import PACKS, calendar_challenge, days

SMALLEST_GROUP = 10


class Measured(NamedTuple):
    challenge: Challenge
    effort: float  # the geometric mean over the runs


@click.command(help=__doc__)
@click.option("--runs", default=5, show_default=True, help="Of the solver, for each challenge.")
def main(runs: int) -> None:
    # The starter pack is left out, as its puzzles were chosen for falling to a search like this one.
    packed = (each for pack in PACKS if pack.name != "starter" for each in pack.challenges)
    challenges = [*filter(None, map(calendar_challenge, days())), *packed]
    solver = BestFirst()
    measured = [
        Measured(each, statistics.geometric_mean(solver.effort(each.game.opening, run << 32) for run in range(runs)))
        for each in challenges
    ]
    groups = defaultdict(list, {"all": measured})
    for kind in ChallengeKind:
        groups[f"{kind}s"] = [each for each in measured if each.challenge.kind is kind]
    for each in sorted(measured, key=lambda each: each.challenge.par):
        groups[f"par {each.challenge.par}"].append(each)
    print("rank correlation of rating and effort")
    for name, group in groups.items():
        if len(group) >= SMALLEST_GROUP:
            print(f"  {name:9}{len(group):4} challenges  {spearman(group):.2f}")
    print(f"median effort in positions (the solver gives up at {MOST_POSITIONS:,})")
    for difficulty in Difficulty:
        efforts = [each.effort for each in measured if each.challenge.difficulty is difficulty]
        print(f"  {difficulty:9}{statistics.median(efforts):8,.0f}")


def spearman(group: Sequence[Measured]) -> float:
    return statistics.correlation(
        ranks([each.challenge.rating for each in group]), ranks([each.effort for each in group])
    )


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


if __name__ == "__main__":
    main()
