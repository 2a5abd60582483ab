"""What is left of a puzzle when turns and hands are forgotten: a table, some cards, and how many may be placed.

If a win removes no card, its cards can be laid again in any order that keeps them joined, so also in the one that
always fills the open cell of our choice. Hence what a remainder cannot do, no win without a map does.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from solver.game.cards import ALARMS, Card, Kind
from solver.game.grid import DIRECTIONS, Cell, Direction, Mouths, neighbour
from solver.game.moves import Place
from solver.game.position import HAND_LIMIT, Decision, Position
from solver.game.table import Table, poses
from solver.reasons.supply import supply


@dataclass(frozen=True)
class Remainder:
    table: Table
    cards: Counter[Card]
    allowed: int  # how many of them may be placed
    goals: frozenset[Kind]  # the goal cards that are not on the table yet

    @staticmethod
    def of(position: Position, *, exchanges: bool = True) -> "Remainder":
        """Without `exchanges`, it has only the cards that ordinary draws bring in time."""
        left = supply(position)
        cards = left.cards if exchanges else drawn_in_time(position)
        goals = frozenset(kind for kind in position.mode.goals if not position.table.holds(kind))
        return Remainder(position.table, Counter(cards), left.placements, goals)

    @cached_property
    def fillings(self) -> dict[Cell, list[Place]]:
        """For each open cell, in a fixed order, every placement that covers it."""
        cards = tuple(sorted(self.cards))
        return {cell: list(dict.fromkeys(self._fillings(cell, cards))) for cell in sorted(self.table.open_cells)}

    @property
    def map_may_help(self) -> bool:
        """Then what this remainder cannot do proves nothing. A map that is the last card removes nothing."""
        return self.allowed > 1 and any(card.kind is Kind.MAP for card in self.cards)

    def cards_for(self, cell: Cell) -> set[Card]:
        return {place.card.in_hand for place in self.fillings[cell]}

    def lay(self, place: Place) -> "Remainder":
        cards = self.cards - Counter([place.card.in_hand])
        return Remainder(self.table.lay(place), cards, self.allowed - 1, self.goals - {place.card.kind})

    def after_map(self, cleared: Collection[Place]) -> "Remainder":
        """With these cards taken off. Those that are not on the table yet, such as the map, are placed first."""
        unplaced = Counter(place.card.in_hand for place in cleared if place not in self.table.cards)
        return Remainder(
            self.table.without(cleared), self.cards - unplaced, self.allowed - unplaced.total(), self.goals
        )

    def _fillings(self, cell: Cell, cards: tuple[Card, ...]) -> Iterator[Place]:
        for direction in DIRECTIONS:
            if (other := neighbour(cell, direction)) not in self.table.mouths:
                for face in _faces_that_match(cards, direction, self.table.edges(cell), self.table.edges(other)):
                    yield Place.of(face, cell, direction)


def drawn_in_time(position: Position) -> tuple[Card, ...]:
    """The cards that a line without exchanges can still place.

    Each placed card lets its player draw one, which then waits for that player's next turn. So with P players and N
    cards to go, only the top N - P of the pile come in time, and one more for each gap in a hand and each backpack.
    """
    left = supply(position)
    all_place = position.decision is not Decision.AFTER_EXCHANGE and all(position.hands)
    wait = len(position.players) if all_place and not position.rules.play_out_hands else 1
    gaps = sum(max(player.limit, HAND_LIMIT) - len(player.hand) for player in position.players)
    waiting = sum(player.waiting.count(Kind.BACKPACK) for player in position.players)
    extra = gaps + waiting + sum(card.kind is Kind.BACKPACK for card in left.cards)
    drawn = position.pile[: left.placements + extra]
    if position.alarm or position.discarders or any(card.kind in ALARMS for card in drawn):
        return left.cards  # an alarm upsets this count
    held = (card for hand in position.hands for card in hand)
    return (*held, *drawn[: max(0, left.placements - wait + extra)])


@lru_cache(maxsize=4096)
def _faces_that_match(
    cards: tuple[Card, ...], direction: Direction, near: tuple[Mouths, Mouths], far: tuple[Mouths, Mouths]
) -> tuple[Card, ...]:
    """`near` and `far` are the `Table.edges` of the two cells."""
    return tuple(
        face
        for card in cards
        for face, toward, first, second in poses(card)
        if toward == direction and first & near[0] == near[1] and second & far[0] == far[1]
    )
