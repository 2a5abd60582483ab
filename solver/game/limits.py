"""The most that a game or a deck may hold. The compiled rules size their arrays for these."""

from collections import Counter
from collections.abc import Collection

from solver.game.cards import Card, Kind
from solver.game.errors import GameFileError

MOST_PLAYERS = 4
LARGEST_HAND = 6
MOST_CARDS = 160
MOST_OF_A_KIND = 4
MOST_MOVES = 5000
LARGEST_MAX_CARDS = 10**9


def check_counts(cards: Collection[Card]) -> None:
    if len(cards) > MOST_CARDS:
        raise GameFileError(f"there are {len(cards)} cards in all; the limit is {MOST_CARDS}")
    for kind, count in Counter(card.kind for card in cards).items():
        if kind is not Kind.PLAIN and count > MOST_OF_A_KIND:
            raise GameFileError(f"there are {count} {kind} cards; the limit is {MOST_OF_A_KIND} of each special kind")
