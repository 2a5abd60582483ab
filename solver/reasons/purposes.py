"""Why each move of a win comes when it does. What the cards are for on the table is the reasoner's matter."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from solver.game.cards import ALARMS, Card, Kind
from solver.game.grid import Cell
from solver.game.moves import Discard, Exchange, Move, Pass, Place, Remove
from solver.game.position import Decision, Position


class Aim(Enum):
    FINISH = auto()
    WASTE = auto()  # the map will take the card
    STICK = auto()  # it leaves the next player with no card that fits
    MAP = auto()
    DYNAMITE = auto()
    BACKPACK = auto()
    SHOVEL = auto()
    ALARM = auto()
    PREPARE = auto()  # it opens the tunnel that the next card continues
    DRAW = auto()  # it brings cards that are laid later
    ONLY = auto()  # the player can lay no other card of the final table
    BELONG = auto()
    EXCHANGE = auto()
    REMOVE = auto()
    DISCARD = auto()
    PASS = auto()


class Purpose(NamedTuple):
    aim: Aim
    cells: tuple[Cell, ...] = ()  # empty both before and after the move
    cards: tuple[Card, ...] = ()
    player: int = 0  # from 1


_EFFECTS = {Kind.BACKPACK: Aim.BACKPACK, Kind.SHOVEL: Aim.SHOVEL, Kind.ALARM1: Aim.ALARM, Kind.ALARM5: Aim.ALARM}


def purposes(opening: Position, win: Sequence[Move]) -> Iterator[Purpose]:
    positions = list(accumulate(win, Position.play, initial=opening))
    return (_purpose(positions[index:], win[index:]) for index in range(len(win)))


def _purpose(positions: Sequence[Position], win: Sequence[Move]) -> Purpose:
    """Of the first move. `positions` are those before each move, and after the last."""
    before, after, move = positions[0], positions[1], win[0]
    later = [(at.mover, each) for at, each in zip(positions[1:], win[1:], strict=False) if isinstance(each, Place)]
    own = [place for mover, place in later if mover == before.mover]
    new = set(after.hands[before.mover]) - set(before.hands[before.mover])
    drawn = tuple(dict.fromkeys(place.card.in_hand for place in own if place.card.in_hand in new))
    match move:
        case Exchange():
            return Purpose(Aim.EXCHANGE, cards=drawn)
        case Remove():
            return Purpose(Aim.REMOVE)
        case Discard():
            return Purpose(Aim.DISCARD)
        case Pass():
            return Purpose(Aim.PASS)
    if len(win) == 1:
        return Purpose(Aim.FINISH)
    if after.decision in (Decision.MAP, Decision.DYNAMITE):
        return Purpose(Aim.MAP if after.decision is Decision.MAP else Aim.DYNAMITE)
    if move not in positions[-1].table.cards:
        return Purpose(Aim.WASTE)
    if isinstance(win[1], Exchange):
        return Purpose(Aim.STICK, player=after.mover + 1)
    if move.card.kind in (_EFFECTS if own else ALARMS):  # an object does nothing for a hand that lays no more
        return Purpose(_EFFECTS[move.card.kind])
    if not any(
        place.card.in_hand in before.playable and not before.why_not(place) for _, place in later if place != move
    ):
        return Purpose(Aim.ONLY)
    following = later[0][1]
    opened = tuple(cell for cell in following.cells if cell in after.table.open_cells)
    if opened and before.table.why_not(following):
        return Purpose(Aim.PREPARE, opened)
    return Purpose(Aim.DRAW, cards=drawn) if drawn else Purpose(Aim.BELONG)
