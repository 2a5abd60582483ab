"""The orders in which the next few cards can be played, found by playing the turns with the table ignored.

That covers every object and alarm with no special case. The moves that place no card follow a rule of thumb.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.game.cards import GOAL_KINDS, Card, Kind
from solver.game.grid import EAST
from solver.game.moves import Discard, Exchange, Move, Pass, Place, Remove
from solver.game.position import Decision, Position, Status, alarm5_shuffles
from solver.game.restrictions import Without
from solver.game.table import Table

# What it costs to have a card still to play, by its mouths. The unit is a tenth of an open cell, as in plan.py.
BURDEN = (0, -7, -2, 3, 6, 12, 20)
LADDER_BURDEN = -12  # it is best kept for the last tunnel
DEPTH = 7  # for each card that must still be drawn to reach the goal cards
# The game is lost when the pile runs out, so a goal card near its bottom needs exchanges to put cards below it.
CARDS_BELOW, CARD_SHORT = 12, 5


class Sequence(NamedTuple):
    cards: tuple[Card, ...]  # in the order placed
    stuck: tuple[Card, ...]  # none of these may fit after the first card, so that their holder can exchange
    end: Position  # its table has not changed


@dataclass(frozen=True, slots=True)
class _Ignored(Table):
    """A table that takes any card but these anywhere, and stays as it is."""

    misfits: tuple[Card, ...] = ()

    def fits(self, card: Card) -> bool:
        return card not in self.misfits

    def why_not(self, place: Place) -> None:
        return None

    def lay(self, *places: Place) -> Table:
        return self

    def without(self, gone: Iterable[Place]) -> Table:
        return self


def sequences(position: Position, length: int, without: Without) -> list[Sequence]:
    """For a position in which the mover can place a card."""
    start = Table.of(position.table.cards[:1])
    ignored = _Ignored(start.cards, start.mouths, start.open_cells, start.touched)
    found = [Sequence((), (), replace(position, table=ignored))]
    for number in range(length):
        found = [each for each in found if goes_on(each.end)]
        if number == 1 and Without.EXCHANGE not in without:
            found += [dug for each in found if (dug := _after_an_exchange(each, ignored))]
        found = [longer for each in found for longer in _with_another_card(each, without)]
    return found


def goes_on(position: Position) -> bool:
    return position.status is Status.PLAYING and not position.order_made_up


def routine_move(position: Position) -> Move | None:
    """The move of a player who must discard, exchange or pass, or None for any other decision."""
    hand = position.playable
    spare = tuple(card for card in hand if card.kind not in GOAL_KINDS) or hand
    if position.decision is Decision.DISCARD:
        return Discard(max(spare, key=_burden))
    if position.decision is not Decision.TURN or any(map(position.table.fits, hand)):
        return None
    return Exchange(hand if position.rules.exchange_whole_hand else spare) if hand and position.pile else Pass()


def goal_depth(position: Position) -> int:
    """How many cards must be drawn until no goal card is left in the pile.

    Before a shuffle the whole pile counts. Otherwise the shuffle would look like a setback, and no line would pass it.
    """
    pile = position.pile
    depth = max((depth for depth, card in enumerate(pile, 1) if card.kind in position.mode.goals), default=0)
    alarms = (index for index, card in enumerate((position.alarm, *pile[:depth])) if card and card.kind is Kind.ALARM5)
    return len(pile) if depth and any(alarm5_shuffles(pile[index:]) for index in alarms) else depth


def cost_of_cards(position: Position) -> int:
    """A goal card counts wherever it is, since it must be played in the end."""
    to_play = [card for hand in position.hands for card in hand]
    to_play += [card for card in position.pile if card.kind in position.mode.goals]
    depth = goal_depth(position)
    return sum(map(_burden, to_play)) + DEPTH * depth + CARD_SHORT * max(0, CARDS_BELOW - len(position.pile) + depth)


def _burden(card: Card) -> int:
    return LADDER_BURDEN if card.kind is Kind.LADDER else BURDEN[card.mouths]


def _with_another_card(sequence: Sequence, without: Without) -> Iterator[Sequence]:
    for card in dict.fromkeys(sequence.end.playable):
        if not without.bans(card.kind):
            yield Sequence((*sequence.cards, card), sequence.stuck, _settled(sequence.end, Place(card, (0, 0), EAST)))


def _after_an_exchange(sequence: Sequence, table: _Ignored) -> Sequence | None:
    """Getting stuck on purpose digs for the goal cards, and leaves the table as it is."""
    hand = sequence.end.playable
    stuck = replace(sequence.end, table=replace(table, misfits=hand))
    if not isinstance(exchange := routine_move(stuck), Exchange):
        return None
    after = _settled(stuck, exchange)
    return Sequence(sequence.cards, hand, replace(after, table=table)) if goes_on(after) else None


def _settled(position: Position, move: Move) -> Position:
    """The position at the next placement after this move. A map takes nothing from a table that is ignored."""
    position = position.play(move)
    while position.decision is Decision.MAP or position.decision is Decision.DISCARD or _empty_handed(position):
        position = position.play(routine_move(position) or Remove(()))
    return position


def _empty_handed(position: Position) -> bool:
    return position.decision is Decision.TURN and not position.playable
