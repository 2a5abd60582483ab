"""Which cards come in time.

The turns are played by the reference rules on a table where every card fits. So dynamite, backpack, shovel and alarms
need no case of their own, and each set of cards that a real line without exchanges lays is among the sets found.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, fields
from typing import TypeAlias

from solver.game.cards import ALARMS, GOAL_KINDS, Card, Kind
from solver.game.moves import Place
from solver.game.position import ALARM5_CARDS, HAND_LIMIT, Decision, Position, Status, alarm5_shuffles
from solver.reasons.remainder import Stock

CardSet: TypeAlias = int  # bit n stands for card n of `Position.cards_left`

MOST_SETS = 20_000  # beyond this, nobody reasons about whose turn a card takes
_FEWEST_FOLDED = 4  # of the pile's cards: folding away fewer saves no room
_CHANGE_DRAWS = frozenset({Kind.DYNAMITE, Kind.BACKPACK, Kind.SHOVEL, *ALARMS})
_BLANK = Card(-1, 0)  # in a hand, any card that changes no draw


def timed_stock(position: Position, allowed: int, needed: tuple[Kind, ...]) -> "TimedStock | None":
    """The cards of lines without exchanges. None if there are too many sets, or they hang on an unknown shuffle."""
    if not (sets := _playable_sets(position, allowed)):
        return None
    cards, whole = position.cards_left, list(sets)
    for kind in needed:
        of_kind = sum(1 << number for number, card in enumerate(cards) if card.kind is kind)
        whole = [each for each in whole if each & of_kind] or whole  # if there is none, the goal shows as gone
    return TimedStock(_Sets(cards, whole), (1 << len(whole)) - 1, (), needed)


def depth_in_reach(position: Position, allowed: int, exchanges: int) -> int:
    """No card deeper in the pile than this is laid by a line with so many exchanges.

    Each card laid before the last brings one draw, and so does each gap in a hand. A backpack or shovel adds at most
    one, an exchange at most a whole hand, and alarm1 at most one for each player.
    """
    limits = [max(player.limit, HAND_LIMIT) + player.waiting.count(Kind.BACKPACK) for player in position.players]
    gaps = sum(max(0, limit - len(hand)) for limit, hand in zip(limits, position.hands, strict=True))
    depth = allowed - 1 + gaps + exchanges * max(*limits, *map(len, position.hands))
    depth += len(position.discarders) + (position.alarm is not None)
    extra = {Kind.BACKPACK: 1 + exchanges, Kind.SHOVEL: 1, Kind.ALARM1: 1 + len(limits), Kind.ALARM5: 1 + ALARM5_CARDS}
    held = len(position.cards_left) - len(position.pile)
    for number, card in enumerate(position.cards_left, -held):
        if number >= depth:
            break
        if card.kind is Kind.ALARM5 and alarm5_shuffles(position.pile[max(0, number + 1) :]):
            return len(position.pile)
        depth += extra.get(card.kind, 0)
    return max(0, min(depth, len(position.pile)))


def ordinary_reach(position: Position) -> int:
    """How much of the pile a player needs to see. With a limit of 8 cards, most of a whole deck is noise."""
    pile, goals = position.pile, position.mode.goals
    # A win needs the goal cards, so if one lies deeper the players must dig for it, and see what lies above it.
    depths = (depth for depth, card in enumerate(pile, 1) if card.kind in goals)
    reach = max([depth_in_reach(position, position.cards_allowed, exchanges=0), *depths])
    return reach if len(pile) - reach >= _FEWEST_FOLDED else len(pile)


class _Sets:
    """Sets of cards, the smallest first. A choice among them is an integer with a bit for each."""

    def __init__(self, cards: tuple[Card, ...], sets: list[CardSet]) -> None:
        sets = sorted(sets, key=int.bit_count)
        self.sizes = [each.bit_count() for each in sets]
        self.stocks: dict[Hashable, TimedStock] = {}  # the order in which cards were laid makes no difference
        self.last_card = max(sets).bit_length()
        self.holding: dict[Card, list[int]] = {}  # item n chooses the sets with more than n such cards
        for number, card in enumerate(cards[: self.last_card]):
            if chosen := int("".join(["01"[each >> number & 1] for each in reversed(sets)]), 2):
                known = self.holding.get(card, [])
                self.holding[card] = [
                    had | chosen & fewer for had, fewer in zip([*known, 0], [-1, *known], strict=True)
                ]


class TimedStock(Stock):
    """A card is left only if some order of turns lays it along with all those laid so far."""

    def __init__(self, sets: _Sets, chosen: int, laid: tuple[Card, ...], needed: tuple[Kind, ...], wasted: int = 0):
        self._sets, self._chosen, self._laid, self._wasted = sets, chosen, laid, wasted
        used = Counter(laid)
        cards = (card for card, copies in sets.holding.items() for each in copies[used[card] :] if each & chosen)
        super().__init__(cards, max(0, sets.sizes[chosen.bit_length() - 1] - len(laid) - wasted), needed)
        self.may_end = bool(wasted) or sets.sizes[(chosen & -chosen).bit_length() - 1] == len(laid)

    @property
    def last_card(self) -> int:
        """How far into `Position.cards_left` the sets go."""
        return self._sets.last_card

    def wasting(self, count: int, needed: tuple[Kind, ...]) -> "TimedStock":
        return TimedStock(self._sets, self._chosen, self._laid, needed, count)

    def _without(self, card: Card) -> "TimedStock":
        laid, needed, stocks = tuple(sorted((*self._laid, card))), self._needed_after(card), self._sets.stocks
        if (key := (laid, needed, self._wasted)) not in stocks:
            chosen = self._chosen & self._sets.holding[card][self._laid.count(card)]
            stocks[key] = TimedStock(self._sets, chosen, laid, needed, self._wasted)
        return stocks[key]


class Anywhere:
    """In place of a table: it never closes, and every card fits but the given ones."""

    open_cells = True

    def __init__(self, misfits: Collection[Card] = ()) -> None:
        self._misfits = misfits

    def fits(self, card: Card) -> bool:
        return card not in self._misfits

    def why_not(self, _: Place) -> None:
        return None

    def lay(self, _: Place) -> "Anywhere":
        return self


@dataclass(frozen=True, repr=False)
class _Turns(Position):
    """A card is here only its number and its effect. Those with none are blank in a hand, so lines soon meet again."""

    blanks: tuple[CardSet, ...] = ()  # for each player, the blank cards that they have held

    @staticmethod
    def of(position: Position, allowed: int) -> "_Turns":
        numbered = (Card(number, 0, _effect_of(card.kind)) for number, card in enumerate(position.cards_left))
        turns = _Turns(**{field.name: getattr(position, field.name) for field in fields(Position)})
        for seat, hand in enumerate(position.hands):
            turns._hold(seat, tuple(next(numbered) for _ in hand))
        turns._set(alarm=position.alarm and next(numbered))
        turns._set(pile=tuple(numbered), table=Anywhere(), max_cards=position.placed + allowed)
        turns._set(blanks=(0,) * len(position.players))
        for seat in range(len(position.players)):
            turns._blank(seat)
        return turns

    def choices(self) -> Iterator[tuple["_Turns", CardSet]]:
        """What may follow, each with the cards of which it takes one. A card may always fail to fit."""
        if self.decision is not Decision.MAP:
            for card in dict.fromkeys(self.playable):
                after = self._copy()
                if self.decision is Decision.DISCARD:
                    after._discard(card)
                else:
                    after._place(Place(card, (0, 0), 0))
                yield after._blank(self.turn), self.blanks[self.mover] if card == _BLANK else 1 << card.first
        after = self._copy()
        if self.alarm:
            after._set(alarm=None)
            after._effect(self.alarm.kind)
        elif self.decision is Decision.DISCARD or (self.decision is Decision.TURN and self.playable and self.pile):
            return
        else:
            after._refill()
        yield after._blank(self.turn), 0

    def _blank(self, seat: int) -> "_Turns":
        hand, blanks = self.players[seat].hand, list(self.blanks)
        blanks[seat] |= sum(1 << card.first for card in hand if card.kind not in _CHANGE_DRAWS and card != _BLANK)
        self._hold(seat, tuple(sorted(card if card.kind in _CHANGE_DRAWS else _BLANK for card in hand)))
        self._set(blanks=tuple(blanks))
        return self


def _effect_of(kind: Kind) -> Kind:
    """alarm5 spares both goal cards alike."""
    return Kind.LADDER if kind in GOAL_KINDS else kind if kind in _CHANGE_DRAWS else Kind.PLAIN


def _playable_sets(position: Position, allowed: int) -> set[CardSet] | None:
    count = len(position.cards_left)  # above these bits, a line keeps those of the cards that it has discarded
    seen: dict[_Turns, set[CardSet]] = defaultdict(set)
    layer = {_Turns.of(position, allowed): {0}}
    found, effort = {0}, 0
    while layer:
        following: dict[_Turns, set[CardSet]] = defaultdict(set)
        for turns, lines in layer.items():
            marks = 1 + (1 << count) if turns.decision is Decision.DISCARD else 1
            for after, cards in turns.choices():
                bits = [1 << number for number in range(cards.bit_length()) if cards >> number & 1]
                longer = {line | bit * marks for bit in bits for line in lines if not line & bit} if cards else lines
                if after.placed > turns.placed:
                    found |= longer
                if (effort := effort + len(longer) + 10) > MOST_SETS or after.order_made_up:
                    return None
                if after.status is Status.PLAYING and (new := longer - (known := seen[after])):
                    known |= new
                    following[after] |= new
        layer = following
    return {line & ~(line >> count) & (1 << count) - 1 for line in found}
