"""Games of real cards, and what someone at the table sees of them."""

import random

from puzzlegen.server.recorder import record
from solver.game.decks import Deck, built_in_decks
from solver.game.moves import Remove
from solver.game.position import Decision, Happening, Status

BLANK = record.BLANK | {"players": 1}


def step(move, *draws):
    return {"move": str(move), "draws": list(map(str, draws))}


def another_box(seed):
    """The built-in deck's shapes and objects, paired at random."""
    cards = built_in_decks()["bandida"].cards
    kinds = random.Random(seed).sample([card.kind for card in cards], len(cards))
    return Deck.of("box", (card._replace(kind=kind) for card, kind in zip(cards, kinds, strict=True)))


def played_at_random(game, length):
    chance = random.Random(1)
    while len(game.moves) < length and (position := game.position).status is Status.PLAYING:
        if position.decision is Decision.MAP:
            game = game.play(Remove(tuple(place.cell for place in position.table.cards[1:][-3:])))
        else:
            game = game.play(chance.choice(position.legal_moves()))
    return game


def draws(game):
    """For each move, the cards that were drawn after it."""
    for position in list(game.positions())[1:]:
        yield [event.cards[0] for event in position.events if event.what is Happening.DRAWN]


def record_of_play(game):
    steps = [step(move, *drawn) for move, drawn in zip(game.moves, draws(game), strict=True)]
    document = game.to_json()
    setup = {"mode": game.mode, "start": game.start, "rules": document.get("rules", {}), "players": len(game.hands)}
    return BLANK | setup | {"hands": document["hands"], "steps": steps}
