"""The most that a game or a deck may hold. The compiled rules size their arrays for these."""

from collections import Counter
from collections.abc import Collection

from solver.game.cards import Card, Kind
from solver.game.errors import GameFileError

MOST_PLAYERS = 4
LARGEST_HAND = 6
MOST_CARDS = 160
MOST_MOVES = 5000
LARGEST_MAX_CARDS = 10**9
# Backpacks size a hand, maps a stack of saved tables, and so on. Dynamites and bottles are only counted, in one byte.
MOST_OF = dict.fromkeys(Kind, 4) | {Kind.PLAIN: MOST_CARDS, Kind.DYNAMITE: 100, Kind.BOTTLE: 100}


def check_counts(cards: Collection[Card]) -> None:
    if len(cards) > MOST_CARDS:
        raise GameFileError(f"there are {len(cards)} cards in all; the limit is {MOST_CARDS}")
    for kind, count in Counter(card.kind for card in cards).items():
        if count > MOST_OF[kind]:
            raise GameFileError(f"there are {count} {kind} cards; the limit is {MOST_OF[kind]} of that kind")
