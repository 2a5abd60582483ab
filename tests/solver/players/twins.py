"""Games that differ only in what the mover has not seen."""

import random
from dataclasses import replace

from solver.files.game_file import from_json
from solver.game.cards import ALARMS, GOAL_KINDS, Card, Kind
from solver.game.errors import IllegalMoveError
from solver.game.position import Status
from solver.players.view import Hands
from tests.reference import rows


def moments(every):
    """Recorded games cut short at all kinds of decision."""
    exchanging = [row for row in rows("lost-games") if "exchange" in " ".join(row["game"]["moves"])]
    for row in rows("traces")[::every] + exchanging[:1]:
        game = from_json(row)
        for number, position in enumerate(game.positions()):
            if position.status is Status.PLAYING and (number % 9 == 0 or position.decision != "turn"):
                yield game.after(number)


def twin(game, hands, seed):
    """The game with its unseen cards dealt anew, or None if its moves are then illegal.

    It does not use the views: each copy of a card is followed through the game by its identity.
    """
    dice = random.Random(seed)
    game = replace(game, hands=tuple(map(_copies, game.hands)), pile=_copies(game.pile))
    positions, dealt = list(game.positions()), [card for cards in (*game.hands, game.pile) for card in cards]
    now = positions[-1]
    ever_held = {id(card) for position in positions for hand in position.hands for card in hand}
    in_pile = {id(card) for card in now.pile} - ever_held
    if any(card.kind is Kind.ALARM5 and id(card) not in in_pile for card in game.pile):
        # Another shuffle, or a goal card elsewhere, would change the draws that have been seen since.
        groups = [[card for card in game.pile if id(card) not in ever_held and card.kind not in ALARMS | GOAL_KINDS]]
    else:
        groups = [[card for card in dealt if id(card) in in_pile]]
        game = replace(game, reshuffle_seed=game.reshuffle_seed + 1 + seed)
    if hands is Hands.HIDDEN:
        partners = {id(card) for seat, hand in enumerate(now.hands) if seat != now.mover for card in hand}
        groups.append([card for card in dealt if id(card) in partners] + [c for c in groups[0] if c.kind not in ALARMS])
    for group in groups:
        swapped = dict(zip(map(id, group), dice.sample(group, len(group)), strict=True))
        hands_dealt = tuple(tuple(swapped.get(id(card), card) for card in hand) for hand in game.hands)
        game = replace(game, hands=hands_dealt, pile=tuple(swapped.get(id(card), card) for card in game.pile))
    try:
        same = game.position.decision is now.decision and sorted(game.position.playable) == sorted(now.playable)
    except IllegalMoveError:
        return None
    return game if same and len(game.position.pile) == len(now.pile) else None


def _copies(cards):
    return tuple(Card(*card) for card in cards)
