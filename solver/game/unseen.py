"""A game as people remember it: the cards drawn so far are known, and the rest of the pile is not.

No order is ever made up. Each unknown place in the pile holds `UNKNOWN`, and a draw takes the next remembered card.
"""

from collections import Counter
from dataclasses import dataclass, replace
from typing import ClassVar

from solver.game.cards import ALARMS, GOAL_KINDS, Card, Kind
from solver.game.errors import IllegalMoveError
from solver.game.moves import Move
from solver.game.position import ALARM5_CARDS, Happening, Position, alarm5_shuffles, pile_after_alarm5


class UnknownCard(Card):
    """A place in the pile whose card nobody has seen. It has no mouth, so it fits nowhere."""

    __slots__ = ()

    def __str__(self) -> str:
        return "?"


UNKNOWN = UnknownCard(0, 0)
_BLANK = Card(*UNKNOWN)  # stands for it in a pile that an engine searches


class UnknownDrawError(IllegalMoveError):
    """A move draws a card that the record does not list."""


@dataclass(frozen=True)
class RestUnknown:
    """The deck of a game whose pile is known only as far as it was drawn."""

    cards: tuple[Card, ...]  # all that were shuffled, the goal cards too
    name: str | None = None  # of a built-in deck

    def to_json(self) -> str | dict[str, int]:
        return self.name or dict(Counter(map(str, self.cards)))


@dataclass(frozen=True, repr=False)
class RememberedPosition(Position):
    """A position whose `pile` is only a picture: the right length, with `UNKNOWN` wherever the card is not known."""

    coming: tuple[Card, ...] = ()  # the remembered draws that have not happened yet
    unseen: tuple[Card, ...] = ()  # sorted; these are in the shuffled part of the pile, unless alarm5 set them aside
    shuffled: int = 0  # the size of that part. The cards below it went there in an exchange, in a known order.

    order_known: ClassVar[bool] = False

    @staticmethod
    def of(dealt: Position, deck: RestUnknown) -> "RememberedPosition":
        """From a position before the first turn, whose pile holds the remembered draws."""
        seen = [*(card for hand in dealt.hands for card in hand), *(p.card.in_hand for p in dealt.table.cards[1:])]
        unseen = tuple(sorted((Counter(deck.cards) - Counter(seen)).elements()))
        position = RememberedPosition(**vars(dealt), coming=dealt.pile, unseen=unseen)
        position._lay_out(len(unseen), ())
        return position

    @property
    def under(self) -> tuple[Card, ...]:
        """The exchanged cards at the bottom of the pile."""
        return self.pile[self.shuffled :]

    @property
    def cards_left(self) -> tuple[Card, ...]:
        """Every card that may still be placed in some order of the pile, so also those that alarm5 may have taken."""
        return self.with_pile(self.unseen + self.under).cards_left

    @property
    def sure_draws(self) -> tuple[Card, ...]:
        """The remembered draws that come in this order whatever is played.

        They end with an alarm5 that may meet a goal card and so shuffle the pile. The outcome of that shuffle depends
        on the size of the pile, and so on the exchanges before it: the draws after it are known only for the game as
        played. An alarm5 that is already drawn does no such harm, since no exchange can come before its shuffle.
        """
        goals = Counter(card for card in (*self.unseen, *self.under) if card.kind in GOAL_KINDS)
        left = self.shuffled - (ALARM5_CARDS if self._alarm5_is_drawn else 0)
        for count, card in enumerate(self.coming, 1):
            goals -= Counter([card])
            left -= 1
            if card.kind is Kind.ALARM5:
                left -= ALARM5_CARDS
                if goals or left < 0:  # past the shuffled cards it reaches exchanged ones, which may be goal cards
                    return self.coming[:count]
        return self.coming

    def known_part(self) -> Position:
        top = self._known_top()
        # One blank keeps the last turn from ending on an empty pile.
        return self.with_pile((*top, _BLANK) if len(top) < self.shuffled else (*top, *self.under))

    @property
    def all_known(self) -> bool:
        kinds = {card.kind for card in self.cards_left}
        may_be_shuffled = Kind.ALARM5 in kinds and not GOAL_KINDS.isdisjoint(kinds)
        return len(self._known_top()) == self.shuffled and not may_be_shuffled

    def surely(self, move: Move) -> Position | None:
        try:
            return replace(self, coming=self.sure_draws).play(move)
        except UnknownDrawError:
            return None

    @property
    def _alarm5_is_drawn(self) -> bool:
        return self.alarm is not None and self.alarm.kind is Kind.ALARM5

    def _known_top(self) -> list[Card]:
        """The sure draws, with blanks for the cards that alarm5 takes between them."""
        blanks = [_BLANK] * ALARM5_CARDS
        pile = blanks.copy() if self._alarm5_is_drawn else []
        for card in self.sure_draws:
            pile += [card, *blanks] if card.kind is Kind.ALARM5 else [card]
        return pile[: self.shuffled]

    def _draw(self) -> None:
        shuffled, under = self.shuffled, self.under
        drawn: list[Card] = []
        while len(self._player.hand) + len(drawn) < self.draw_to and (shuffled or under):
            if shuffled:
                drawn.append(self._from_shuffled(shuffled))
                shuffled -= 1
            else:
                drawn.append(self._from_under(under[0]))
                under = under[1:]
            if drawn[-1].kind in ALARMS:
                break
        self._lay_out(shuffled, under, top_goes=bool(drawn) and drawn[-1].kind is Kind.ALARM5)
        self._set(pile=(*drawn, *self.pile))
        super()._draw()

    def _from_shuffled(self, shuffled: int) -> Card:
        if not self.coming:
            raise UnknownDrawError(f'player {self.turn + 1} then draws a card that "pile" does not list yet')
        card = self.coming[0]
        self._set(coming=self.coming[1:])
        if card not in self._possible(shuffled):
            raise IllegalMoveError(f'player {self.turn + 1} then draws {card}, says "pile", but none can be on top')
        index = self.unseen.index(card)
        self._set(unseen=self.unseen[:index] + self.unseen[index + 1 :])
        return card

    def _from_under(self, card: Card) -> Card:
        if self.coming and self.coming[0] != card:
            raise IllegalMoveError(f"player {self.turn + 1} then draws the exchanged {card}, not {self.coming[0]}")
        self._set(coming=self.coming[1:])
        return card

    def _alarm5(self) -> None:
        # A goal card among the unseen may be met, and then the exchanged cards lose their known places too.
        goals = self._goals()
        before = (*goals, *[UNKNOWN] * (self.shuffled - len(goals)), *self.under)
        after = pile_after_alarm5(before, self.reshuffle_seed)
        self._note(Happening.SET_ASIDE, *[UNKNOWN] * (len(before) - len(after)))
        known = tuple(card for card in after if not isinstance(card, UnknownCard))
        maybe = tuple(card for card in self.unseen if card not in goals) if len(known) < len(after) else ()
        if alarm5_shuffles(before):
            self._set(unseen=tuple(sorted(maybe + known)))
            self._lay_out(len(after), ())
        else:
            self._lay_out(len(after) - len(known), known)
        self._draw()

    def _goals(self) -> tuple[Card, ...]:
        return tuple(card for card in self.unseen if card.kind in GOAL_KINDS)

    def _possible(self, shuffled: int) -> tuple[Card, ...]:
        """The cards that a shuffled part of this size may hold. alarm5 never takes a goal card."""
        goals = self._goals()
        return self.unseen if shuffled > len(goals) else goals

    def _lay_out(self, shuffled: int, under: tuple[Card, ...], top_goes: bool = False) -> None:
        top: list[Card] = []
        for card in () if top_goes else self.coming[:shuffled]:
            top.append(card)
            if card.kind is Kind.ALARM5:
                break
        self._set(unseen=self._possible(shuffled), shuffled=shuffled)
        self._set(pile=(*top, *[UNKNOWN] * (shuffled - len(top)), *under))
