"""The win rates of the players, and the CPU time of a move. The deals go through all modes, players and starts."""

import time
from collections import defaultdict
from collections.abc import Sequence
from typing import TextIO

import click

from solver import autoplay, deal
from solver.files.documents import to_text
from solver.game.position import Mode, Status
from solver.players.autoplay import Skill
from solver.players.intervals import wilson
from solver.players.view import Hands

PLAYERS = range(1, 5)


@click.command(help=__doc__)
@click.option("--skill", type=click.Choice([skill.value for skill in Skill]), default="good", show_default=True)
@click.option("--hands", type=click.Choice([hands.value for hands in Hands]), default="open", show_default=True)
@click.option("--deals", type=click.IntRange(24), default=480, show_default=True, help="Best a multiple of 24.")
@click.option("--seed", default=1, show_default=True, help="The first one.")
@click.option("--lost", type=click.File("w", lazy=False), help="Save the lost games here, one a line.")
def main(skill: str, hands: str, deals: int, seed: int, lost: TextIO | None) -> None:
    autoplay(deal(0), skill=skill, moves=1)  # loads the compiled code
    won: defaultdict[tuple[Mode, int], list[bool]] = defaultdict(list)
    seconds, moves = 0.0, 0
    for each in range(seed, seed + deals):
        mode, players = list(Mode)[each % 3], PLAYERS[each // 3 % 4]
        game = deal(each, mode=mode, players=players, start=5 + each // 12 % 2)
        began = time.process_time()
        game = autoplay(game, skill=skill, hands=hands)
        seconds, moves = seconds + time.process_time() - began, moves + len(game.moves)
        won[mode, players].append(game.position.status is Status.WON)
        if lost and not won[mode, players][-1]:
            print(to_text(game.to_json()), file=lost, flush=True)
    print("| mode | " + " | ".join(map(str, PLAYERS)) + " | all |\n" + "| --- " * 6 + "|")
    for mode in Mode:
        cells = [f"{sum(won[mode, players]) / len(won[mode, players]):.0%}" for players in PLAYERS]
        print(f"| {mode} | {' | '.join(cells)} | {_share([each for n in PLAYERS for each in won[mode, n]])} |")
    overall = _share([each for games in won.values() for each in games])
    print(f"\n{skill}, {hands} hands: {overall} of {deals} deals, at {1000 * seconds / moves:.2f} ms of CPU a move.")


def _share(won: Sequence[bool]) -> str:
    low, high = wilson(sum(won), len(won))
    return f"{sum(won) / len(won):.1%} ({100 * low:.1f} to {100 * high:.1f})"


if __name__ == "__main__":
    main()
