"""Games of real cards, and what someone at the table sees of them."""

import random
from itertools import pairwise

from solver.game.cards import Kind
from solver.game.decks import Deck, built_in_decks
from solver.game.moves import Exchange, Remove
from solver.game.position import Decision, Status, pile_after_alarm5

BLANK = {
    "kind": "game",
    "mode": "catch",
    "start": 5,
    "rules": {},
    "deck": "bandida",
    "players": 1,
    "hands": [],
    "sizes": [],
    "table": [],
    "steps": [],
    "pile": [],
    "whole": False,
    "file": "",
}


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
    for move, (before, after) in zip(game.moves, pairwise(game.positions()), strict=True):
        pile, drawn = before.pile + (move.cards if isinstance(move, Exchange) else ()), []
        sounds = before.alarm and before.alarm.kind is Kind.ALARM5
        while len(pile) > len(after.pile):
            if sounds:
                pile, sounds = pile_after_alarm5(pile, game.reshuffle_seed), False
            else:
                drawn.append(pile[0])
                pile, sounds = pile[1:], pile[0].kind is Kind.ALARM5
        yield drawn


def record_of_play(game):
    steps = [step(move, *drawn) for move, drawn in zip(game.moves, draws(game), strict=True)]
    document = game.to_json()
    setup = {"mode": game.mode, "start": game.start, "rules": document.get("rules", {}), "players": len(game.hands)}
    return BLANK | setup | {"hands": document["hands"], "steps": steps}
