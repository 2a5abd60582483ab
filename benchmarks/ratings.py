"""How well the ratings of `analyse` find mistakes, spare good play, and foretell wins."""

import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import click

import solver
from solver.engines.budget import Budget
from solver.files.game_file import from_json
from solver.game.position import Mode, Status
from solver.game.record import Game
from solver.players.intervals import wilson
from solver.players.lookahead import Lookahead
from solver.players.view import Hands, views
from solver.review.analyse import Review
from solver.review.ratings.rated_moves import Grade
from solver.review.ratings.rater import QUICK

CASES = Path(__file__).parent.parent / "tests" / "cases"
FIRST_SEED = 7_000_000_000  # far from the deals that the players were trained on
jobs = click.option("--jobs", default=1, show_default=True)


@click.group(help=__doc__)
def main() -> None:
    solver.analyse(solver.autoplay(solver.deal(0), skill="good", moves=1))  # loads the compiled code


@main.command()
@jobs
def planted(jobs: int) -> None:
    """How often the headline names the planted move of the 32 games in mistakes.jsonl. About a CPU-minute."""
    rows = [json.loads(line) for line in (CASES / "mistakes.jsonl").read_text(encoding="utf-8").splitlines()]
    named, moves, began = 0, 0, time.process_time()
    for row in rows:
        game = from_json(row)
        review = _rated(game, jobs)
        headline, ratings = review.headline, review.ratings
        assert ratings
        named, moves = named + (headline.move == row["mistake"]), moves + len(game.moves)
        costs = ", ".join(f"move {move.number} {move.cost:.0%}" for move in ratings.graded_down[:3])
        print(f"{row['id']}  planted {row['mistake']:2}  named {headline.move}: {costs}", flush=True)
    print(f"Named in {named} of {len(rows)}. CPU seconds a move: {(time.process_time() - began) / moves:.2f}.")


@main.command()
@click.option("--games", default=20, show_default=True, help="How many lost games.")
@click.option("--file", type=click.Path(exists=True, path_type=Path), help="Lost games of `expert`, one a line.")
@jobs
def expert(games: int, file: Path | None, jobs: int) -> None:
    """The worst grades in games that `expert` lost. About 4 CPU-seconds a game, and a minute to find each."""
    played = (solver.autoplay(game, skill="expert", jobs=jobs) for game in _deals())
    if file:
        played = (solver.loads(line) for line in file.read_text(encoding="utf-8").splitlines())
    worst: Counter[Grade] = Counter()
    for game in islice((game for game in played if game.position.status is Status.LOST), games):
        review = _rated(game, jobs)
        assert review.ratings
        worst[max((move.grade for move in review.ratings.moves if move.grade), key=list(Grade).index)] += 1
        print(f"{len(game.moves)} moves: {review.headline.text}", flush=True)
    print("Games by their worst grade: " + ", ".join(f"{grade} {worst[grade]}" for grade in Grade))


@main.command()
@click.option("--skill", type=click.Choice(["ordinary", "good"]), default="ordinary", show_default=True)
@click.option("--games", default=600, show_default=True)
@click.option("--moves", default=4, show_default=True, help="Drawn at random from each game.")
def calibration(skill: str, games: int, moves: int) -> None:
    """The chance of a move played, against how often that game was then won. About half a CPU-minute."""
    tenths: dict[int, list[tuple[float, bool]]] = defaultdict(list)
    dice, ordinary = random.Random(1), skill == "ordinary"
    for dealt in islice(_deals(), games):
        game = solver.autoplay(dealt, skill=skill)
        seen, won = views(game, Hands.HIDDEN), game.position.status is Status.WON
        # Each place in a long game is as likely as any other: picking among the moves that were made would favour
        # those of short games, and so of games that went on to be won.
        for index in dice.sample(range(len(dealt.pile)), moves):
            if index < len(game.moves):
                look = Lookahead(seen[index])
                outcomes = look.play(
                    [game.moves[index]], QUICK.playouts, index, Budget(), QUICK.horizon, ordinary=ordinary
                )
                chance = float(outcomes.mean())
                tenths[min(9, int(10 * chance))].append((chance, won))
    print("| chance | moves | mean chance | won | 95% interval |\n| --- | ---: | ---: | ---: | --- |")
    for tenth, pairs in sorted(tenths.items()):
        wins, mean = sum(won for _, won in pairs), sum(chance for chance, _ in pairs) / len(pairs)
        low, high = wilson(wins, len(pairs))
        span = f"{10 * tenth} to {10 * tenth + 10}%"
        print(f"| {span} | {len(pairs)} | {mean:.0%} | {wins / len(pairs):.0%} | {low:.0%} to {high:.0%} |")


@main.command()
@click.option("--jobs", default=2, show_default=True)
def speed(jobs: int) -> None:
    """The seconds that a whole review of about 60 moves takes, hindsight included. About 20 seconds."""
    lines = (CASES / "lost-games.jsonl").read_text(encoding="utf-8").splitlines()
    for game in map(solver.loads, lines[::8]):
        review = solver.analyse(game, jobs=jobs)
        print(f"{len(game.moves)} moves: {review.seconds:.1f} s", flush=True)


def _rated(game: Game, jobs: int) -> Review:
    return solver.analyse(game, hindsight=False, jobs=jobs)


def _deals() -> Iterator[Game]:
    """The three modes alike, with 1 to 4 players and both starts."""
    for number in count():
        mode, players, start = list(Mode)[number % 3], 1 + number % 4, 5 + number // 12 % 2
        yield solver.deal(FIRST_SEED + number, mode=mode, players=players, start=start)


if __name__ == "__main__":
    main()
