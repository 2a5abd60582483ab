"""What each kind of object is worth: how much more `good` wins than when those cards are plain ones of their shapes."""

from itertools import product

import click
import numpy as np
from numpy.typing import NDArray

from solver import deal
from solver.engines.budget import Budget
from solver.files.deck_file import load_deck
from solver.game.cards import GOAL_KINDS, Kind
from solver.game.decks import Deck
from solver.game.position import Mode
from solver.players.intervals import Z_95
from solver.players.lookahead import Lookahead
from solver.players.view import Hands, view_before_the_deal


@click.command(help=__doc__)
@click.option("--games", default=500, show_default=True, help="For each mode, number of players and start.")
def main(games: int) -> None:
    deck = load_deck()
    usual = _outcomes(deck, games)
    print("| kind | " + " | ".join(Mode) + " | all |\n" + "| --- " * 5 + "|")
    for kind in (kind for kind in Kind if kind is not Kind.PLAIN and kind not in GOAL_KINDS):
        plain = (card._replace(kind=Kind.PLAIN) if card.kind is kind else card for card in deck.cards)
        gains = usual - _outcomes(Deck.of("without", plain), games)
        print(f"| {kind} | {' | '.join(map(_points, [*gains, gains.ravel()]))} |", flush=True)


def _outcomes(deck: Deck, games: int) -> NDArray[np.float64]:
    """A row for each mode. Playouts are some fifty times faster than `autoplay`, and decks get the same shuffles."""
    rows = []
    for number, (mode, players, start) in enumerate(product(Mode, range(1, 5), (5, 6))):
        view = view_before_the_deal(deal(0, mode=mode, players=players, start=start, deck=deck).opening, Hands.HIDDEN)
        rows.append(Lookahead(view).play([None], games, number, Budget()))
    return np.reshape(rows, (len(Mode), -1))


def _points(gains: NDArray[np.float64]) -> str:
    return f"{100 * gains.mean():+.1f} ± {100 * Z_95 * gains.std() / np.sqrt(len(gains)):.1f}"


if __name__ == "__main__":
    main()
