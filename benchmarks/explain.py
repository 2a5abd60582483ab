"""Explains shipped challenges, and follows their hints from the start and from random winning positions."""

import json
import random
import time
from collections import Counter
from collections.abc import Iterator

import click

from puzzlegen.challenges.challenge import Challenge, challenge_from_json
from puzzlegen.challenges.hints import advise
from puzzlegen.challenges.shipped import shipped_files
from puzzlegen.website.answers import answers
from solver.engines.budget import Budget
from solver.engines.result import Verdict
from solver.engines.solve import solve
from solver.game.cards import Card
from solver.game.position import Status
from solver.game.record import Game

POSITIONS = 20_000_000  # for each verdict
MOST_MOVES = 60  # a player who needs more hints than this is being led in a circle


def faults_of_hints(challenge: Challenge, game: Game) -> Iterator[str]:
    """What goes wrong when a player does as the hints say, from a position that can be won."""
    while game.position.status is Status.PLAYING and len(game.moves) < MOST_MOVES:
        position, hint = game.position, advise(game, Budget(positions=POSITIONS), challenge.solution).hint
        if not hint:
            break
        if any(cell not in position.table.open_cells and not position.table.card_at(cell) for cell in hint.cells):
            yield f"after {len(game.moves)} moves, the hint points where no tunnel is open"
        if any(isinstance(part, Card) and part.in_hand not in position.cards_left for part in hint.why.parts):
            yield f"after {len(game.moves)} moves, the hint names a card that is out of play"
        game = game.play(hint.move)
    if game.position.status is not Status.WON:
        yield f"the hints do not win: {'; '.join(map(str, game.moves))}"


def winning_position(challenge: Challenge, dice: random.Random) -> Game:
    """The game after some random moves, each of which keeps it winnable."""
    game = challenge.game
    for _ in range(dice.randrange(1, max(2, challenge.par))):
        moves = game.legal_moves()
        for move in dice.sample(moves, len(moves)):
            after = game.position.surely(move)
            if after and solve(after, engine="search", budget=Budget(positions=50_000)).verdict is Verdict.SOLVABLE:
                game = game.play(move)
                break
    return game


@click.command(help=__doc__)
@click.option("--every", default=1, show_default=True, help="Take only every so many.")
@click.option("--walks", default=2, show_default=True, help="Random winning positions for each challenge.")
def main(every: int, walks: int) -> None:
    lines = [line for path in shipped_files() for line in path.read_text(encoding="utf-8").splitlines()]
    shipped = [challenge_from_json(json.loads(line)) for line in lines]
    new = [each for each in shipped if each.deck and each.deck.name == "bandida"][::every]
    answers(new[0])  # loads the search
    counts, causes, slowest_hint, site_seconds = Counter[str](), Counter[str](), 0.0, 0.0
    for challenge in new:
        began = time.process_time()
        advise(challenge.game, Budget(positions=POSITIONS), challenge.solution)
        hinted = time.process_time()
        explanation = answers(challenge)["explanation"]
        slowest_hint, site_seconds = max(slowest_hint, hinted - began), site_seconds + time.process_time() - hinted
        counts["complete deductions"] += explanation["deduction"]["complete"]
        causes.update(trap["cause"] for step in explanation["steps"] for trap in step["traps"])
        dice = random.Random(challenge.id)
        for game in (challenge.game, *(winning_position(challenge, dice) for _ in range(walks))):
            counts["games led by hints"] += 1
            for fault in faults_of_hints(challenge, game):
                counts["faults"] += 1
                print(f"{challenge.id}: {fault}")
    print(f"{len(new)} challenges with the real deck: {dict(counts)}, {counts['faults']} faults in all")
    print(f"slowest first hint {slowest_hint:.2f} s; a site's answers {site_seconds / len(new):.2f} s each (CPU time)")
    print(f"{causes.total()} traps: {dict(causes.most_common())}")


if __name__ == "__main__":
    main()
