"""What `analyse` proves of recorded games. The full run, with `--long 24`, takes 12 minutes."""

import json
import statistics
from pathlib import Path
from typing import Any

import click

from solver.files.game_file import from_json
from solver.game.position import Status
from solver.review.analyse import Review, analyse

CASES = Path(__file__).parent.parent / "tests" / "cases"


@click.command(help=__doc__)
@click.option("--long", "count", default=3, show_default=True, help="How many of the 24 long games, evenly spread.")
@click.option("--challenges/--no-challenges", default=True, help="Begin with the 30 lost challenges.")
@click.option("--time-limit", default=30.0, show_default=True, help="Seconds for each game.")
@click.option("--jobs", default=1, show_default=True)
def main(count: int, challenges: bool, time_limit: float, jobs: int) -> None:
    if challenges:
        rows = _rows("lost-challenges")
        reviews = [_checked(row, time_limit, jobs) for row in rows]
        right = sum(
            review.hindsight.losing_move == row["lost_after"] for review, row in zip(reviews, rows, strict=True)
        )
        seconds = [review.seconds for review in reviews]
        print(f"Lost challenges: the losing move is proven in {right} of {len(rows)}.")
        print(f"Seconds for each: median {statistics.median(seconds):.2f}, longest {max(seconds):.2f}.\n")
    if count > 0:
        rows = _rows("lost-games")
        _long_games([rows[index * len(rows) // count] for index in range(min(count, len(rows)))], time_limit, jobs)


def _long_games(rows: list[Any], time_limit: float, jobs: int) -> None:
    print("game            winnable after (case)  lost after (case)  open range  seconds")
    figures = []
    for row in rows:
        review = _checked(row, time_limit, jobs)
        won, lost = review.hindsight.winnable, review.hindsight.lost
        their_won, their_lost = row["winnable_after"], row["lost_after"]
        figures.append((won, their_won, lost, their_lost, lost - won, their_lost - their_won))
        ends = f"{won:14} ({their_won:4})  {lost:10} ({their_lost:4})"
        print(f"{row['id']}  {ends}  {lost - won:10}  {review.seconds:7.1f}", flush=True)
    means = [statistics.mean(column) for column in zip(*figures, strict=True)]
    print("mean            {:14.1f} ({:4.1f})  {:10.1f} ({:4.1f})  {:10.1f} (case {:.1f})".format(*means))


def _rows(name: str) -> list[Any]:
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def _checked(row: Any, time_limit: float, jobs: int) -> Review:
    """The review, once it is sure that no verdict contradicts the case and that every win replays."""
    game = from_json(row)
    review = analyse(game, pile="shown", time_limit=time_limit, jobs=jobs)
    hindsight = review.hindsight
    if hindsight.winnable >= row["lost_after"] or hindsight.lost <= row["winnable_after"]:
        raise click.ClickException(f"{row['id']}: a verdict contradicts the case")
    for number, win in enumerate(hindsight.wins):
        if game.after(number).play(*win.moves).position.status is not Status.WON:
            raise click.ClickException(f"{row['id']}: the win after move {number} does not replay")
    return review


if __name__ == "__main__":
    main()
