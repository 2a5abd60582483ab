"""What happened in the course of a recorded game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from solver.game.decks import built_in_decks
from solver.game.moves import Move, Place
from solver.game.position import Happening, Position
from solver.game.record import Game
from solver.game.unseen import RestUnknown


def played(game: Game) -> Iterator[tuple[Position, Move, Position]]:
    """Each move, between the positions before and after it."""
    for move, (before, after) in zip(game.moves, pairwise(game.positions()), strict=True):
        yield before, move, after


def card_numbers(game: Game) -> dict[Place, int]:
    """Each placed card's number in playing order."""
    return {move: after.placed for _, move, after in played(game) if isinstance(move, Place)}


def up_to_the_shuffle(game: Game, opening: Sequence[Move]) -> Game:
    """The game after an opening whose last move shuffles the pile, as people remember it.

    Its pile lists the cards drawn before the shuffle, and it replays once the new pile is added to that. A table with
    hands would not do instead: it forgets whose turn it is, the hand limits and the cards placed.
    """
    longer = replace(game, moves=(*game.moves, *opening))
    events = [event for position in longer.positions() for event in position.events]
    shuffle = [event.what for event in events].index(Happening.SHUFFLED)
    drawn = tuple(event.cards[0] for event in events[:shuffle] if event.what is Happening.DRAWN)
    cards = tuple(sorted(game.listed_cards))
    boxes = (name for name, deck in built_in_decks().items() if tuple(sorted(deck.cards_for(game.mode))) == cards)
    return replace(longer, pile=drawn, rest_unknown=RestUnknown(cards, next(boxes, None)), extra={})
