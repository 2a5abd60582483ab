"""The win rates of the fair player, a greedy one and a random one, on the same deals."""

import time

import click
import numpy as np

from solver.analysis.loading import prepare
from solver.game.deals import deal
from solver.game.position import Mode
from solver.players.odds import Odds, chance_of
from solver.players.old_playouts import Player


@click.command(help=__doc__)
@click.option("--deals", default=1000, type=click.IntRange(1), show_default=True, help="Of each mode: seeds from 1 on.")
def main(deals: int) -> None:
    prepare()
    print("| mode | " + " | ".join(player.name.lower() for player in Player) + " |\n" + "| --- " * 4 + "|")
    seconds = dict.fromkeys(Player, 0.0)
    for mode in Mode:
        won: dict[Player, list[bool]] = {player: [] for player in Player}
        for seed in range(1, deals + 1):
            odds = Odds(deal(seed, mode=mode, players=1 + seed % 4, start=5 + seed // 4 % 2).opening)
            for player in Player:
                began = time.process_time()
                won[player].append(odds.play_as_dealt(player, seed))
                seconds[player] += time.process_time() - began
        cells = []
        for player in Player:
            chance = chance_of(np.array(won[player]))
            cells.append("{:.1%} ({:.1%} to {:.1%})".format(chance.estimate, *chance.interval))
        print(f"| {mode} | {' | '.join(cells)} |", flush=True)
    print(f"\nThe fair player takes {1000 * seconds[Player.FAIR] / deals / len(Mode):.2f} ms for a game.")


if __name__ == "__main__":
    main()
