"""Cards, moves and lists in the words of someone who has the cards in front of them and knows no notation."""

from collections import Counter
from collections.abc import Iterable

from solver.game.cards import ALARMS, Card, Kind
from solver.game.grid import EAST, NORTH, SOUTH, WEST
from solver.game.moves import Discard, Exchange, Move, Pass, Place, Remove
from solver.game.record import Game
from solver.words.english import listed_cells, listing

_WAYS = {2: "two-way", 3: "three-way", 4: "four-way", 5: "five-way", 6: "six-way"}


def move_name(game: Game, number: int) -> str:
    """Every picture numbers the cards, and not each move lays one. So where the numbers differ, both are given."""
    card = sum(isinstance(move, Place) for move in game.moves[:number])
    differs = card != number and isinstance(game.moves[number - 1], Place)
    return f"move {number} (card {card})" if differs else f"move {number}"


def percent(chance: float) -> str:
    """An estimate in words. It never says 0% or 100%, which only a proof could."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


def sentences(*texts: str) -> str:
    return " ".join(filter(None, texts))


def card_words(card: Card) -> str:
    """Such as "the shovel" or "the bend". Several cards share each name; the pictures tell them apart."""
    if card.kind is Kind.BANDIDO:
        return "Bandido's card"
    if card.kind is not Kind.PLAIN:
        return "the alarm" if card.kind in ALARMS else f"the {card.kind}"
    if card.mouths < 2:
        return "the dead end"
    if not (card.first and card.second):
        return f"the {_WAYS[card.mouths]} dead end"
    if card.mouths > 2:
        return f"the {_WAYS[card.mouths]} card"
    sides = card.first | card.second
    if sides == 1 << WEST | 1 << EAST:
        return "the straight tunnel"
    if sides == 1 << NORTH | 1 << SOUTH:
        return "the zigzag"
    return "the U-turn" if card.first == card.second else "the bend"


def cards_words(cards: Iterable[Card]) -> str:
    """Such as "the shovel and 2 dead ends"."""
    names = Counter(map(card_words, cards)).items()
    return listing(name if count == 1 else f"{count} {name.removeprefix('the ')}s" for name, count in names)


def move_words(move: Move, instead_of: Move | None = None) -> str:
    """It follows the word "to", as in "Better was to ..."."""
    match move:
        case Place():
            card, cells = card_words(move.card), listed_cells(sorted(move.cells))
            if isinstance(instead_of, Place) and instead_of.card.in_hand == move.card.in_hand:
                if {*instead_of.cells} == {*move.cells}:
                    return "lay the same card there the other way round"
                card = "the same card"
            elif isinstance(instead_of, Place) and card_words(instead_of.card) == card:
                card = card.replace("the ", "the other ")
            return f"lay {card} on {cells}"
        case Remove():
            return f"remove the card{'s' * (len(move.cells) > 1)} on {listed_cells(move.cells)}"
        case Discard():
            return f"discard {card_words(move.card)}"
        case Exchange():
            return f"exchange {cards_words(move.cards)}"
        case Pass():
            return "pass"
