"""What can be said before any model is built: how many cards may still be placed, and where."""

from collections import Counter
from collections.abc import Iterable

from solver.game.cards import ALARMS, Card, Kind
from solver.game.grid import DIRECTIONS, Cell, neighbour
from solver.game.moves import Place
from solver.game.position import Decision, Position


def most_cards(position: Position) -> int:
    """No line places more cards than this from here on."""
    most = position.cards_allowed
    return most if position.rules.play_out_hands else min(most, _before_the_pile_ends(position))


def _before_the_pile_ends(position: Position) -> int:
    """Hands are refilled, so nearly each card placed costs one of the pile, and the last turn starts with one left.

    Beyond the pile there is only what the hands can shrink by, and the cards of the last turn: one, and one more for
    each dynamite. A hand ends no turn below its limit unless its player shovels, and each alarm1 lowers that by one.
    """
    kinds = Counter(card.kind for card in position.cards_left)
    players = position.players
    drawn = max(0, len(position.pile) - (not any(kinds[kind] for kind in ALARMS))) + (position.alarm is not None)
    kept = sorted(
        max(0, min(len(player.hand), player.limit) - kinds[Kind.ALARM1])
        for player in players
        if not player.shovelling and Kind.SHOVEL not in player.waiting
    )
    never_placed = sum(kept[: max(0, len(kept) - kinds[Kind.SHOVEL])])
    return drawn + sum(map(len, position.hands)) - never_placed + 1 + kinds[Kind.DYNAMITE]


def maps_to_come(position: Position) -> int:
    return sum(card.kind is Kind.MAP for card in position.cards_left) + (position.decision is Decision.MAP)


def faced_cells(place: Place) -> list[Cell]:
    """The cells that the mouths of a card lead into."""
    return [neighbour(cell, side) for cell, half in place.halves for side in DIRECTIONS if half >> side & 1]


def may_be_open(position: Position, placed: int) -> set[Cell]:
    """Each cell that a tunnel may run into after so many more cards.

    A tunnel grows from a cell that is open now or, once a map was played, from any mouth of the table. It grows by
    no more than the strides of the cards that make it.
    """
    table = position.table
    strides = sorted(map(_stride, position.cards_left), reverse=True)
    before_removal = 0 if position.decision is Decision.MAP else 1
    if not maps_to_come(position) or placed < before_removal:
        return within(table.open_cells, sum(strides[:placed]), set(table.mouths))
    start = set(table.cards[0].cells)
    mouths = [cell for place in table.cards for cell in faced_cells(place) if cell not in start]
    return within(table.open_cells, sum(strides[:placed]), start) | within(
        mouths, sum(strides[: placed - before_removal]), start
    )


def _stride(card: Card) -> int:
    """How many cells farther on a tunnel can be after this card.

    Two if it runs through both halves, one if it leaves by the half that it entered, and none at a plain dead end.
    """
    return 2 if card.first and card.second else min(1, max(0, card.mouths - 1))


def within(sources: Iterable[Cell], distance: int, avoiding: Iterable[Cell]) -> set[Cell]:
    """The cells that are at most so many steps from one of the sources."""
    reached = set(sources)
    rim = reached
    for _ in range(distance):
        rim = {neighbour(cell, side) for cell in rim for side in DIRECTIONS}.difference(reached, avoiding)
        reached |= rim
    return reached
