"""A fully known game, as its players would remember it."""

from collections import Counter

from solver.game.cards import GOAL_KINDS
from solver.game.position import Happening


def drawn_cards(game):
    """Every card that the game's moves draw, in order."""
    events = (event for position in game.positions() for event in position.events)
    return [event.cards[0] for event in events if event.what is Happening.DRAWN]


def remembered(game):
    """The game file with only the drawn cards in its pile, or None if its goal cards are not those of its mode."""
    cards = [*game.opening.cards_left, *(place.card.in_hand for place in game.table)]
    if {card.kind for card in cards} & GOAL_KINDS != set(game.mode.goals):
        return None
    deck = dict(Counter(map(str, cards)))
    return game.to_json() | {"pile": list(map(str, drawn_cards(game))), "rest_unknown": deck, "reshuffle_seed": 0}
