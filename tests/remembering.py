"""A fully known game, as its players would remember it."""

import dataclasses
from collections import Counter

from solver.game.cards import GOAL_KINDS
from solver.game.position import Position


def drawn_cards(game):
    """Every card that the game's moves draw, in order."""
    drawn = []

    class Watched(Position):
        def _draw(self):
            for card in self.pile[: max(0, self.draw_to - len(self._player.hand))]:
                drawn.append(card)
                if card.kind.startswith("alarm"):
                    break
            super()._draw()

    position = Watched(*(getattr(game.opening, field.name) for field in dataclasses.fields(Position)))
    for move in game.moves:
        position = position.play(move)
    return drawn


def remembered(game):
    """The game file with only the drawn cards in its pile, or None if its goal cards are not those of its mode."""
    cards = [*game.opening.cards_left, *(place.card.in_hand for place in game.table)]
    if {card.kind for card in cards} & GOAL_KINDS != set(game.mode.goals):
        return None
    deck = dict(Counter(map(str, cards)))
    return game.to_json() | {"pile": list(map(str, drawn_cards(game))), "rest_unknown": deck, "reshuffle_seed": 0}
