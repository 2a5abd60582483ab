"""The reference rules: a position, its legal moves, and what each move leads to. See docs/rules.md."""

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from itertools import permutations
from typing import Any, ClassVar, Literal, NamedTuple, Self, assert_never

from solver.game import tunnels
from solver.game.cards import ALARMS, GOAL_KINDS, Card, Kind
from solver.game.errors import IllegalMoveError
from solver.game.grid import cell_name
from solver.game.house_rules import NO_HOUSE_RULES, HouseRules
from solver.game.moves import Discard, Exchange, Move, Pass, Place, Remove, parse_move
from solver.game.splitmix import SplitMix64
from solver.game.table import Table

HAND_LIMIT = 3
ALARM5_CARDS = 5


class Mode(StrEnum):
    CATCH = "catch"
    ESCAPE = "escape"
    LOVERS = "lovers"

    @property
    def goals(self) -> tuple[Kind, ...]:
        """The cards that must lie on the closed table."""
        return {Mode.CATCH: (), Mode.ESCAPE: (Kind.LADDER,), Mode.LOVERS: (Kind.LADDER, Kind.BANDIDO)}[self]


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Decision(StrEnum):
    """What the game is waiting for."""

    TURN = "turn"  # place a card; if none fits, exchange; if that cannot be done, pass
    DYNAMITE = "dynamite"  # place another card
    AFTER_EXCHANGE = "after-exchange"  # place a card or pass
    MAP = "map"  # remove cards
    ALARM = "alarm"  # place the drawn alarm
    DISCARD = "discard"  # set a card aside for alarm1
    OVER = "over"


class Happening(StrEnum):
    """What a move brings about at the pile, with no decision of the players."""

    DRAWN = "drawn"  # one card, by the player whose turn it is
    NO_FIT = "no-fit"  # the alarm just drawn fits nowhere, and is set aside
    SET_ASIDE = "set-aside"  # by alarm5, from the top of the pile
    SHUFFLED = "shuffled"  # the cards are the new pile


class Event(NamedTuple):
    what: Happening
    cards: tuple[Card, ...]
    seat: int


class Player(NamedTuple):
    hand: tuple[Card, ...]
    limit: int = HAND_LIMIT
    shovelling: bool = False
    waiting: tuple[
        Literal[Kind.BACKPACK, Kind.SHOVEL], ...
    ] = ()  # backpacks and shovels that are placed but have not taken hold


@dataclass(frozen=True)
class Position:
    """A game at a decision, or at its end.

    It never changes: `play` returns a new position. The private steps of a turn write with `_set`, and only to the
    copy that `play` is about to return.
    """

    table: Table
    players: tuple[Player, ...]
    pile: tuple[Card, ...]  # top first
    mode: Mode = Mode.CATCH
    rules: HouseRules = NO_HOUSE_RULES
    reshuffle_seed: int | None = None  # None as at a real table, where nobody knows how alarm5 will shuffle
    max_cards: int | None = None
    placed: int = 0
    turn: int = 0  # whose turn it is, from 0
    decision: Decision = Decision.TURN
    status: Status = Status.PLAYING
    ending: str = ""  # why the game is over
    reshuffled: bool = False  # alarm5 has shuffled the pile
    # The draw that an alarm has interrupted:
    alarm: Card | None = None
    draw_to: int = 0
    exchanging: bool = False
    discarders: tuple[int, ...] = ()
    events: tuple[Event, ...] = field(default=(), compare=False)  # of the move that led here, in their order

    order_known: ClassVar[bool] = True  # false in a game as people remember it: see unseen.py

    def __repr__(self) -> str:
        return f"<Position {self.status} placed={self.placed} open_tunnels={self.table.open_tunnels}>"

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(player.hand for player in self.players)

    @property
    def mover(self) -> int:
        """Who decides now. After alarm1 that is not always the player whose turn it is."""
        return self.discarders[0] if self.discarders else self.turn

    @property
    def playable(self) -> tuple[Card, ...]:
        """The cards that the mover chooses among."""
        return (self.alarm,) if self.alarm else self.players[self.mover].hand

    @property
    def cards_left(self) -> tuple[Card, ...]:
        """Every card that may still be placed: in the hands, just drawn, or in the pile."""
        held = (card for player in self.players for card in player.hand)
        return (*held, *([self.alarm] if self.alarm else []), *self.pile)

    @property
    def cards_allowed(self) -> int:
        """How many more cards can be placed at most."""
        left = len(self.cards_left)
        return left if self.max_cards is None else min(left, self.max_cards - self.placed)

    @property
    def order_made_up(self) -> bool:
        """Whether the pile was shuffled with no seed. Play goes on as with seed 0, but proves nothing from here."""
        return self.reshuffled and self.reshuffle_seed is None

    def with_pile(self, pile: tuple[Card, ...]) -> "Position":
        """A position like this one, whose pile is known to be this."""
        return replace(Position(**{each.name: getattr(self, each.name) for each in fields(Position)}), pile=pile)

    def known_part(self) -> "Position":
        """What an engine may search: a position whose pile ends where the knowledge of its order does."""
        return self

    @property
    def all_known(self) -> bool:
        """Whether `known_part` plays just as this position does, so that a proof for it holds here."""
        return True

    def surely(self, move: Move) -> "Position | None":
        """Like `play`, but None if what follows depends on an order of the cards that nobody knows."""
        after = self.play(move)
        return None if after.order_made_up else after

    def begun(self) -> "Position":
        """The position at the start of the first turn. The game may already be over."""
        first = self._copy()
        if self.table.open_cells:
            first._begin_turn()
        else:
            first._close()
        return first

    def legal_moves(self) -> list[Move]:
        """Each distinct decision once."""
        cards = list(dict.fromkeys(self.playable))
        match self.decision:
            case Decision.OVER:
                return []
            case Decision.DISCARD:
                return [Discard(card) for card in cards]
            case Decision.MAP:
                return [Remove(tuple(place.cell for place in gone)) for gone in tunnels.removals(self.table)]
        moves: list[Move] = [place for card in cards for place in self.table.placements(card)]
        if self.decision is Decision.AFTER_EXCHANGE:
            return [*moves, Pass()]
        return moves or self._exchanges() or [Pass()]

    def play(self, move: Move | str) -> "Position":
        """The position after a move. Raises IllegalMoveError with the reason if the rules forbid it."""
        if isinstance(move, str):
            move = parse_move(move)
        if reason := self.why_not(move):
            raise IllegalMoveError(reason)
        after = self._copy()
        after._set(events=())
        match move:
            case Place():
                after._place(move)
            case Remove():
                after._set(table=self.table.without(self.removed_by(move)))
                after._refill()
            case Discard():
                after._discard(move.card)
            case Exchange():
                after._exchange(move.cards)
            case Pass():
                after._refill()
        return after

    def removed_by(self, move: Remove) -> list[Place]:
        """The cards on the table that a map's move names."""
        return [place for cell in move.cells if (place := self.table.card_at(cell))]

    # What is legal

    def why_not(self, move: Move) -> str | None:
        """Why the move is illegal, or None if it is legal."""
        who = f"player {self.mover + 1}"
        match self.decision, move:
            case Decision.OVER, _:
                return f"the game is already {self.status}: {self.ending}"
            case Decision.MAP, Remove():
                return self._why_not_remove(move)
            case Decision.MAP, _:
                return f"{who} placed a map, and must first remove cards from the table"
            case Decision.DISCARD, Discard():
                return self._not_held([move.card])
            case Decision.DISCARD, _:
                return f"after alarm1, {who} must first discard a card"
            case Decision.ALARM, Place() if move.card == self.alarm:
                return self.table.why_not(move)
            case Decision.ALARM, _:
                return f"{who} drew {self.alarm}, and must place it first"
            case _, Place():
                return self._not_held([move.card.in_hand]) or self.table.why_not(move)
            case _, Remove():
                return "cards are removed only right after a map is placed"
            case _, Discard():
                return "a card is discarded only after alarm1"
            case Decision.AFTER_EXCHANGE, _:
                return None if isinstance(move, Pass) else f"{who} has just exchanged, and may only place or pass"
        if fitting := next((card for card in self.playable if self.table.fits(card)), None):
            return f"{who} must place a card, because {self.table.placements(fitting)[0]} is possible"
        if isinstance(move, Exchange):
            if not self.pile or not move.cards:
                return "an exchange needs a card from the hand and a pile to draw from"
            if self.rules.exchange_whole_hand and len(move.cards) < len(self.playable):
                return f"by the house rule exchange_whole_hand, {who} must exchange all {len(self.playable)} cards"
            return self._not_held(list(move.cards))
        return f"no card of {who} fits, so they must exchange" if self.playable and self.pile else None

    def _not_held(self, cards: list[Card]) -> str | None:
        held = self.playable
        for card in cards:
            if cards.count(card) > held.count(card):
                often = " that often" if card in held else ""
                hand = ", ".join(map(str, held)) or "empty"
                return f"{card} is not{often} in the hand of player {self.mover + 1} ({hand})"
        return None

    def _why_not_remove(self, move: Remove) -> str | None:
        for cell in move.cells:
            if cell not in self.table.mouths:
                return f"no card lies on {cell_name(cell)}"
        gone = self.removed_by(move)
        due = min(tunnels.MAP_REMOVES, len(self.table.cards) - 1)
        if self.table.cards[0] in gone:
            return "the start card cannot be removed"
        if len(set(gone)) < len(gone):
            return "it names the same card twice"
        if len(gone) != due:
            return f"the map removes exactly {due} here, not {len(gone)}"
        if stranded := tunnels.cut_off(self.table, gone):
            return f"it would cut {stranded[0]} off from the start card"
        return None

    def _exchanges(self) -> list[Move]:
        hand = self.playable if self.pile else ()
        fewest = max(1, len(hand)) if self.rules.exchange_whole_hand else 1
        orders = (order for size in range(fewest, len(hand) + 1) for order in permutations(hand, size))
        return [Exchange(order) for order in dict.fromkeys(orders)]

    # The steps of a turn

    def _begin_turn(self) -> None:
        self._take_hold()
        self._set(decision=Decision.TURN)
        if not self._can_place() and not any(map(self.table.fits, self.cards_left)):
            self._end(Status.LOST, "no card in any hand or in the pile can be placed")

    def _take_hold(self) -> None:
        for kind in self._player.waiting:
            if kind is Kind.BACKPACK:
                self._change(self.turn, limit=self._player.limit + 1, waiting=())
            elif kind is Kind.SHOVEL:
                self._change(self.turn, limit=min(self._player.limit, HAND_LIMIT), shovelling=True, waiting=())
            else:
                assert_never(kind)

    def _place(self, place: Place) -> None:
        if self.alarm:
            self._set(alarm=None)
        else:
            self._give_up(self.turn, place.card.in_hand)
        self._set(table=self.table.lay(place), placed=self.placed + 1)
        if not self.table.open_cells:
            self._close()
        elif self.max_cards is not None and self.placed >= self.max_cards:
            self._end(Status.LOST, f"the limit of {self.max_cards} cards was reached with tunnels still open")
        else:
            self._effect(place.card.kind)

    def _close(self) -> None:
        if missing := [kind for kind in self.mode.goals if not self.table.holds(kind)]:
            self._end(Status.LOST, f"every tunnel was closed without the {' and the '.join(missing)} card")
        else:
            self._end(Status.WON, "every tunnel is closed")

    def _effect(self, kind: Kind) -> None:
        match kind:
            case Kind.PLAIN | Kind.BOTTLE | Kind.LADDER | Kind.BANDIDO:
                self._refill()
            case Kind.BACKPACK | Kind.SHOVEL:
                self._change(self.turn, waiting=(*self._player.waiting, kind))
                self._refill()
            case Kind.ALARM1:
                self._alarm1()
            case Kind.ALARM5:
                self._alarm5()
            case Kind.MAP:
                self._set(decision=Decision.MAP)
            case Kind.DYNAMITE if self._can_place():
                self._set(decision=Decision.DYNAMITE)
            case Kind.DYNAMITE:
                self._refill()
            case _:
                assert_never(kind)

    def _exchange(self, cards: tuple[Card, ...]) -> None:
        self._set(draw_to=len(self._player.hand), exchanging=True)
        for card in cards:
            self._give_up(self.turn, card)
        self._set(pile=self.pile + cards)
        self._draw()

    def _refill(self) -> None:
        if self.rules.objects_at_once:
            self._take_hold()
        if not self._player.shovelling:
            self._set(draw_to=self._player.limit)
        elif not self._player.hand:
            self._change(self.turn, shovelling=False)
            self._set(draw_to=HAND_LIMIT)
        self._draw()

    def _draw(self) -> None:
        while len(hand := self._player.hand) < self.draw_to and self.pile:
            card = self.pile[0]
            self._set(pile=self.pile[1:])
            self._note(Happening.DRAWN, card)
            if card.kind not in ALARMS:
                self._hold(self.turn, (*hand, card))
            elif self.table.fits(card):
                self._set(alarm=card, decision=Decision.ALARM)
                return
            else:
                self._note(Happening.NO_FIT, card)
                self._effect(card.kind)
                return
        self._set(draw_to=0)
        if not self.exchanging:
            self._end_turn()
            return
        self._set(exchanging=False)
        if self._can_place():
            self._set(decision=Decision.AFTER_EXCHANGE)
        else:
            self._refill()

    def _alarm1(self) -> None:
        self._set(players=tuple(player._replace(limit=max(1, player.limit - 1)) for player in self.players))
        self._set(draw_to=max(1, self.draw_to - 1))
        seats = ((self.turn + offset) % len(self.players) for offset in range(len(self.players)))
        self._ask_to_discard(tuple(seat for seat in seats if self.players[seat].hand))

    def _discard(self, card: Card) -> None:
        self._give_up(self.mover, card)
        self._ask_to_discard(self.discarders[1:])

    def _ask_to_discard(self, seats: tuple[int, ...]) -> None:
        self._set(discarders=seats)
        if seats:
            self._set(decision=Decision.DISCARD)
        else:
            self._draw()

    def _alarm5(self) -> None:
        before = self.pile
        self._set(pile=pile_after_alarm5(before, self.reshuffle_seed))
        self._note(Happening.SET_ASIDE, *[card for card in before if card.kind not in GOAL_KINDS][:ALARM5_CARDS])
        if alarm5_shuffles(before):
            self._set(reshuffled=True)
            self._note(Happening.SHUFFLED, *self.pile)
        self._draw()

    def _end_turn(self) -> None:
        if not self.pile and not self.rules.play_out_hands:
            self._end(Status.LOST, "a turn ended with the pile empty")
        else:
            self._set(turn=(self.turn + 1) % len(self.players))
            self._begin_turn()

    def _end(self, status: Status, ending: str) -> None:
        self._set(status=status, decision=Decision.OVER, ending=ending)

    def _copy(self) -> Self:
        """Like `dataclasses.replace`, which takes as long as the rest of a move."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def _set(self, **changes: Any) -> None:
        self.__dict__.update(changes)

    def _note(self, what: Happening, *cards: Card) -> None:
        self._set(events=(*self.events, Event(what, cards, self.turn)))

    @property
    def _player(self) -> Player:
        return self.players[self.turn]

    def _can_place(self) -> bool:
        return any(map(self.table.fits, self._player.hand))

    def _give_up(self, seat: int, card: Card) -> None:
        hand = list(self.players[seat].hand)
        hand.remove(card)
        self._hold(seat, tuple(hand))

    def _hold(self, seat: int, hand: tuple[Card, ...]) -> None:
        """Like `_change`, in half the time."""
        self._seat(seat, Player(hand, *self.players[seat][1:]))

    def _change(self, seat: int, **changes: Any) -> None:
        self._seat(seat, self.players[seat]._replace(**changes))

    def _seat(self, seat: int, player: Player) -> None:
        players = list(self.players)
        players[seat] = player
        self._set(players=tuple(players))


def alarm5_shuffles(pile: tuple[Card, ...]) -> bool:
    """Whether alarm5 meets a goal card in this pile."""
    return any(card.kind in GOAL_KINDS for card in pile[:ALARM5_CARDS])


def pile_after_alarm5(pile: tuple[Card, ...], reshuffle_seed: int | None) -> tuple[Card, ...]:
    """Five cards are set aside. Goal cards met on the way stay on top, and then the pile is shuffled."""
    spared: list[Card] = []
    rest = list(pile)
    gone = 0
    while rest and gone < ALARM5_CARDS:
        card = rest.pop(0)
        if card.kind in GOAL_KINDS:
            spared.append(card)
        else:
            gone += 1
    rest = spared + rest
    if spared:
        SplitMix64(reshuffle_seed or 0).shuffle(rest)
    return tuple(rest)
