"""How many traps of the shipped challenges have a plain cause, and how long explaining takes."""

import json
import time
from collections import Counter

import click

from puzzlegen.challenges.challenge import ChallengeKind, challenge_from_json
from puzzlegen.challenges.explain import explain
from puzzlegen.challenges.shipped import shipped_files
from solver.reasons.explanation.causes import SEARCH


@click.command(help=__doc__)
@click.option("--every", default=1, show_default=True, help="Take only every so many.")
@click.option("--kind", type=click.Choice([kind.value for kind in ChallengeKind]), default="endgame", show_default=True)
def main(every: int, kind: str) -> None:
    lines = (line for path in shipped_files() for line in path.read_text(encoding="utf-8").splitlines())
    shipped = [challenge_from_json(json.loads(line)) for line in lines]
    explain(shipped[0])  # loads the search
    began = time.process_time()
    explained = list(map(explain, [each for each in shipped if each.kind == kind][::every]))
    seconds = (time.process_time() - began) / len(explained)
    causes = Counter(str(trap.cause.name) for each in explained for step in each.steps for trap in step.traps)
    plain, ideas = 1 - causes[SEARCH] / causes.total(), len({each.idea for each in explained})
    print(f"{len(explained)} {kind}s: {seconds:.2f} s of CPU each, {ideas} different ideas")
    print(f"{causes.total()} traps, {plain:.1%} with a plain cause: {dict(causes.most_common())}")


if __name__ == "__main__":
    main()
