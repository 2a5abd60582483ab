"""An endgame from a recipe: the cards of a line go back into the hands and the pile, among decoys."""

from collections.abc import Sequence
from itertools import filterfalse, islice
from typing import NamedTuple

from puzzlegen.challenges.challenge import Theme
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.endgames.card_order import Dealing, deal_line
from puzzlegen.generator.endgames.footprint import WIDEST
from puzzlegen.generator.endgames.take_back import ClosedTable, Line
from puzzlegen.generator.request import Request
from solver.game.cards import Card, Kind
from solver.game.moves import Place
from solver.game.position import HAND_LIMIT
from solver.game.record import Game
from solver.game.table import Table
from solver.game.tunnels import MAP_REMOVES
from solver.reasons.obstacles import gaps

LATEST_MAP = 3  # the map is among the first so many cards
WRONG_CARDS = MAP_REMOVES - 1  # the map removes these and itself


class Recipe(NamedTuple):
    line: Line
    players: int
    box: tuple[Card, ...]  # the deck's plain cards; the first that the closed table leaves are the decoys
    seed: int  # for all other choices, such as when each card is drawn


class Draft:
    """It takes each plain card out of `box`, so that the deck's counts hold."""

    def __init__(self, request: Request, closed: ClosedTable, recipe: Recipe) -> None:
        self.request, self.players, self.start = request, recipe.players, closed.cards[0].card.mouths
        self.staying, self.line = closed.staying(recipe.line), closed.places(recipe.line)
        self.box, self.dice = list(recipe.box), Dice(recipe.seed)
        for place in closed.cards[1:]:
            if place.card.kind is Kind.PLAIN:
                self.box.remove(place.card)

    def game(self) -> Game | None:
        """None if the recipe cannot be carried out. `max_cards` is the length of the line."""
        cards = [place.card.in_hand for place in self.line]
        exchange_before, misfits = self._stuck_hand() if self.request.theme is Theme.EXCHANGE else (None, [])
        if self.request.theme is Theme.EXCHANGE and not misfits:
            return None
        if self.request.theme is Theme.MAP:
            cards.insert(self.dice.below(min(LATEST_MAP, len(cards))), self.dice.choice(self.request.theme_cards))
            if not all(self._lay_wrong_card() for _ in range(WRONG_CARDS)):
                return None
        dealing = deal_line(cards, self.players, self.dice, exchange_before, self.request.rules)
        if not dealing or not (dealt := self._with_decoys(dealing, misfits)):
            return None
        hands = (dealt[seat * HAND_LIMIT :][:HAND_LIMIT] for seat in range(self.players))
        return Game(
            hands=tuple(tuple(sorted(hand, key=str)) for hand in hands),  # their order must not give the line away
            pile=tuple(dealt[self.players * HAND_LIMIT :]),
            mode=self.request.mode,
            start=self.start,
            rules=self.request.rules,
            max_cards=len(cards),
            table=tuple(self.staying),
        )

    def _table(self) -> Table:
        return Table.of([*Table.with_start(self.start).cards, *self.staying])

    def _lay_wrong_card(self) -> bool:
        table = self._table()
        spots = [place for place in table.placements(self.box.pop(0)) if _compact(table, place)] if self.box else []
        # A hole shows the player where the map is needed.
        spots = [place for place in spots if any(gap.hole for gap in gaps(table.lay(place), ()))] or spots
        if spots:
            self.staying.append(self.dice.choice(spots))
        return bool(spots)

    def _stuck_hand(self) -> tuple[int | None, list[Card]]:
        """The first step after the opening at which a whole hand can be stuck, and a hand that fits nowhere then."""
        table = self._table()
        for step, place in enumerate(self.line[:-1], 1):
            table = table.lay(place)
            misfits = list(islice(filterfalse(table.fits, self.box), HAND_LIMIT))
            if len(misfits) == HAND_LIMIT:
                return step, misfits
        return None, []

    def _with_decoys(self, dealing: Dealing, misfits: Sequence[Card]) -> list[Card] | None:
        planned = dealing.planned | dict(zip(dealing.stuck, misfits, strict=False))
        for card in misfits:
            self.box.remove(card)
        # A turn that ends with the pile empty loses, so one more card lies below those that the line draws.
        slots = range(dealing.slots + 1)
        if len(slots) > len(planned) + len(self.box):
            return None
        return [planned.get(slot) or self.box.pop(0) for slot in slots]


def _compact(table: Table, place: Place) -> bool:
    return all(max(axis) - min(axis) < WIDEST for axis in zip(*table.mouths, *place.cells, strict=True))
