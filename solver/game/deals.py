"""The deal that a seed gives with a deck. Stored challenges name their seeds, so this must never change."""

from solver.game.cards import ALARMS, Card
from solver.game.decks import Deck
from solver.game.errors import GameFileError
from solver.game.house_rules import HouseRules
from solver.game.limits import check_counts
from solver.game.position import HAND_LIMIT, Mode
from solver.game.record import Game
from solver.game.splitmix import SplitMix64


def shuffled_deal(deck: Deck, seed: int, mode: Mode, players: int, start: int, rules: HouseRules) -> Game:
    pile = deck.cards_for(mode)
    check_counts(pile)
    if sum(card.kind not in ALARMS for card in pile) <= HAND_LIMIT * players:
        raise GameFileError(f"the deck has too few cards to deal {players} hands of {HAND_LIMIT} and leave a pile")
    random = SplitMix64(seed)
    random.shuffle(pile)
    hands = tuple(tuple(_deal_card(pile) for _ in range(HAND_LIMIT)) for _ in range(players))
    # 31 bits, so that every JSON reader keeps the number exact.
    return Game(hands, tuple(pile), mode, start, reshuffle_seed=random.next() >> 33, rules=rules)


def _deal_card(pile: list[Card]) -> Card:
    """The top card. An alarm goes back into the middle, and always below a card that can be dealt."""
    while (card := pile.pop(0)).kind in ALARMS:
        first_other = next(index for index, other in enumerate(pile) if other.kind not in ALARMS)
        pile.insert(max(len(pile) // 2, first_other + 1), card)
    return card
