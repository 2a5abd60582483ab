"""A game as a file records it: the set-up, and the moves played since."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any

from solver.game.cards import USUAL_START, Card
from solver.game.errors import IllegalMoveError
from solver.game.house_rules import NO_HOUSE_RULES, HouseRules
from solver.game.immutable import frozen, thawed
from solver.game.moves import Exchange, Move, Place, parse_move
from solver.game.notebook import picture
from solver.game.position import Mode, Player, Position
from solver.game.table import Table
from solver.game.unseen import RememberedPosition, RestUnknown, UnknownDrawError

FORMAT = "bandida/1"
SUGGESTIONS = 3


@dataclass(frozen=True)
class Game:
    """A deal, a position or a recorded game. It never changes: `play` returns a new one."""

    hands: tuple[tuple[Card, ...], ...]
    pile: tuple[Card, ...]
    mode: Mode = Mode.CATCH
    start: int = USUAL_START
    reshuffle_seed: int | None = None
    max_cards: int | None = None
    rules: HouseRules = NO_HOUSE_RULES
    table: tuple[Place, ...] = ()
    moves: tuple[Move, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)  # the file's other keys, kept as they are
    rest_unknown: RestUnknown | None = None  # if given, `pile` lists only the cards drawn, in the order they came

    def __post_init__(self) -> None:
        object.__setattr__(self, "extra", frozen(self.extra))

    def __repr__(self) -> str:
        counts = {"players": len(self.hands), "moves": len(self.moves), "max_cards": self.max_cards}
        facts = [str(self.mode), *(f"{name}={count}" for name, count in counts.items() if count is not None)]
        return f"<Game {' '.join(facts)}{'' if self.pile_known else ' rest_unknown'}>"

    def _repr_svg_(self) -> str | None:
        return picture(self)

    @property
    def pile_known(self) -> bool:
        """False for a game as people remember it. Its positions are RememberedPositions."""
        return self.rest_unknown is None

    @property
    def listed_cards(self) -> list[Card]:
        """The cards of the hands, the pile and the table, each once."""
        return listed_cards(self.hands, self.pile, self.table, self.moves if self.rest_unknown else ())

    @cached_property
    def opening(self) -> Position:
        """The position before the first move."""
        table = Table.of([*Table.with_start(self.start).cards, *self.table])
        players = tuple(map(Player, self.hands))
        dealt = Position(table, players, self.pile, self.mode, self.rules, self.reshuffle_seed, self.max_cards)
        return (RememberedPosition.of(dealt, self.rest_unknown) if self.rest_unknown else dealt).begun()

    @cached_property
    def position(self) -> Position:
        """The position after all the moves."""
        last = self.opening
        for position in self.positions():
            last = position
        return last

    def positions(self) -> Iterator[Position]:
        """The positions after 0, 1, ... all moves."""
        position = self.opening
        yield position
        for number, move in enumerate(self.moves, 1):
            position = _play_numbered(position, move, number)
            yield position

    def legal_moves(self) -> list[Move]:
        return self.position.legal_moves()

    def play(self, *moves: Move | str) -> "Game":
        """The game with more moves played. Raises IllegalMoveError, with the move's number, for one that is illegal."""
        parsed = tuple(parse_move(move) if isinstance(move, str) else move for move in moves)
        position = self.position
        for number, move in enumerate(parsed, len(self.moves) + 1):
            position = _play_numbered(position, move, number)
        if position.order_made_up:  # the moves hold for one order only, so the game must name it from here on
            return replace(self, reshuffle_seed=0).play(*parsed)
        longer = replace(self, moves=self.moves + parsed)
        vars(longer).update(opening=self.opening, position=position)  # spares the replay from the first move
        return longer

    def after(self, count: int) -> "Game":
        """The game with only its first `count` moves."""
        return replace(self, moves=self.moves[:count])

    def to_json(self) -> dict[str, Any]:
        """The game file's document."""
        document: dict[str, Any] = {
            "format": FORMAT,
            "mode": str(self.mode),
            "start": self.start,
            "hands": [list(map(str, hand)) for hand in self.hands],
            "pile": list(map(str, self.pile)),
        }
        if self.reshuffle_seed is not None:
            document["reshuffle_seed"] = self.reshuffle_seed
        optional = {
            "rest_unknown": self.rest_unknown and self.rest_unknown.to_json(),
            "max_cards": self.max_cards,
            "rules": self.rules != NO_HOUSE_RULES and self.rules.to_json(),
            "table": list(map(str, self.table)),
            "moves": list(map(str, self.moves)),
        }
        return document | {key: value for key, value in optional.items() if value} | dict(thawed(self.extra))


def listed_cards(
    hands: Iterable[Iterable[Card]], pile: Iterable[Card], table: Iterable[Place], remembered: Iterable[Move]
) -> list[Card]:
    """The pile of a remembered game lists an exchanged card again when it is drawn again, so its moves are needed."""
    again = Counter(card for move in remembered if isinstance(move, Exchange) for card in move.cards)
    return [*chain(*hands), *(Counter(pile) - again).elements(), *(place.card.in_hand for place in table)]


def _play_numbered(position: Position, move: Move, number: int) -> Position:
    try:
        return position.play(move)
    except UnknownDrawError as error:
        raise UnknownDrawError(f'move {number}, "{move}": {error}; add the card that was drawn') from None
    except IllegalMoveError as error:
        message = f'move {number}, "{move}", is illegal: {error}'
        if isinstance(move, Place) and position.why_not(move) and (near := nearest_placements(position, move)):
            message += ". Nearest legal placements: " + "; ".join(map(str, near))
        raise IllegalMoveError(message) from None


def nearest_placements(position: Position, wanted: Place) -> list[Place]:
    """The legal placements most like an illegal one: the same card first, then by distance."""

    def unlikeness(place: Place) -> tuple[bool, int]:
        pairs = zip(sorted(place.cells), sorted(wanted.cells), strict=True)
        return place.card.in_hand != wanted.card.in_hand, sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairs)

    fitting = (place for card in dict.fromkeys(position.playable) for place in position.table.placements(card))
    return sorted((place for place in fitting if not position.why_not(place)), key=unlikeness)[:SUGGESTIONS]
