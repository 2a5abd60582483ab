"""What one player knows of a game. A view holds nothing else, so nothing that is computed from it can cheat.

Everyone sees the cards that are placed or discarded, and each alarm that is drawn. Nobody sees what alarm5 sets aside.
An exchanged card is known to lie under the pile by those who saw it in the hand.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from solver.game.cards import ALARMS, GOAL_KINDS, Card, Kind
from solver.game.moves import Discard, Exchange, Move, Place
from solver.game.position import Happening, Position
from solver.game.record import Game
from solver.game.unseen import UNKNOWN


class Hands(StrEnum):
    HIDDEN = "hidden"  # each player sees only their own hand, as the rules demand
    OPEN = "open"


@dataclass(frozen=True)
class View:
    position: Position  # with `UNKNOWN` for each card that this player cannot see, and without its `reshuffle_seed`
    unseen: tuple[Card, ...]  # sorted: the cards that `UNKNOWN` may stand for, so also those that alarm5 took
    exchanged: int  # so many cards at the bottom of the pile came from a hand, so none of them is an alarm
    seat: int
    hands: Hands


class Witness:
    """Follows a game move by move, and keeps what its players remember."""

    def __init__(self, opening: Position, moves: Iterable[Move] = ()) -> None:
        self.position = opening
        self._unshown = Counter(opening.cards_left)
        self._under: list[tuple[Card, int]] = []  # the bottom of the pile, with the seat that put each card there
        for move in moves:
            self.see(move)

    def see(self, move: Move) -> None:
        """Play a legal move."""
        before, after = self.position, self.position.play(move)
        drawn = (event.cards[0] for event in after.events if event.what is Happening.DRAWN)
        alarms = [card for card in drawn if card.kind in ALARMS]
        self._unshown.subtract(alarms)
        if isinstance(move, Place | Discard) and not before.alarm:
            self._unshown[move.card.in_hand] -= 1
        if isinstance(move, Exchange):
            self._under += [(card, before.mover) for card in move.cards]
        if any(card.kind is Kind.ALARM5 for card in alarms) and self._goal_is_unshown():
            self._under = []  # it may shuffle the pile
        del self._under[: max(0, len(self._under) - len(after.pile))]
        self.position = after

    def view(self, hands: Hands, seat: int | None = None) -> View:
        """The view of a seat, by default the mover's."""
        position = self.position
        seat = position.mover if seat is None else seat
        seen = range(len(position.players)) if hands is Hands.OPEN else (seat,)
        players = tuple(
            player._replace(hand=tuple(sorted(player.hand)) if each in seen else (UNKNOWN,) * len(player.hand))
            for each, player in enumerate(position.players)
        )
        under = tuple(card if owner in seen else UNKNOWN for card, owner in self._under)
        pile = (UNKNOWN,) * (len(position.pile) - len(under)) + under
        unseen = self._unshown.copy()
        unseen.subtract(card for cards in (under, *(player.hand for player in players)) for card in face_up(cards))
        masked = replace(position.with_pile(pile), players=players, reshuffle_seed=0, reshuffled=False, events=())
        return View(masked, tuple(sorted(unseen.elements())), len(under), seat, hands)

    def _goal_is_unshown(self) -> bool:
        return any(card.kind in GOAL_KINDS for card in +self._unshown)


def face_up(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """Those that are seen. `UNKNOWN` must be told by identity, since it equals the real card x-x."""
    return tuple(card for card in cards if card is not UNKNOWN)


def views(game: Game, hands: Hands, seat: int | None = None) -> list[View]:
    """The views after 0, 1, ... all moves: of one seat, or by default of whoever is to move."""
    witness = Witness(game.opening)
    found = [witness.view(hands, seat)]
    for move in game.moves:
        witness.see(move)
        found.append(witness.view(hands, seat))
    return found


def view_of(game: Game, hands: Hands) -> View:
    """The view of the player who is to move."""
    return Witness(game.opening, game.moves).view(hands)


def view_before_the_deal(opening: Position, hands: Hands) -> View:
    """An opening with every card face down, so that its playouts are games of any deal."""
    players = tuple(player._replace(hand=(UNKNOWN,) * len(player.hand)) for player in opening.players)
    masked = replace(opening, players=players, pile=(UNKNOWN,) * len(opening.pile), reshuffle_seed=0)
    return View(masked, tuple(sorted(opening.cards_left)), 0, 0, hands)
