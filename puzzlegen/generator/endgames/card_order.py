"""Where the cards of a planned line must lie in the hands and the pile, so that each is at hand in its turn.

The real rules of turns and draws work that out, on numbered blank cards and a table where anything fits.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from puzzlegen.generator.dice import Dice
from solver.game.cards import ALARMS, Card, Kind
from solver.game.grid import EAST
from solver.game.house_rules import NO_HOUSE_RULES, HouseRules
from solver.game.moves import Discard, Exchange, Place
from solver.game.position import HAND_LIMIT, Decision, Player, Position
from solver.game.table import Table
from solver.reasons.in_time import Anywhere

BLANKS = 48  # more than four hands and any line of an endgame can draw


@dataclass(frozen=True)
class Dealing:
    """The slots count through the hands, and then down the pile."""

    slots: int  # how many the line reaches
    planned: dict[int, Card]  # the others are for decoys
    stuck: tuple[int, ...]  # the hand that is exchanged: these decoys must fit nowhere at that moment


def deal_line(
    line: Sequence[Card],
    players: int,
    dice: Dice,
    exchange_before: int | None = None,
    rules: HouseRules = NO_HOUSE_RULES,
) -> Dealing | None:
    """None if the line cannot be played like that, as when an alarm is due where nobody draws."""
    blanks = [Card(slot, 0) for slot in range(BLANKS)]
    hands = (blanks[seat * HAND_LIMIT :][:HAND_LIMIT] for seat in range(players))
    pile = tuple(blanks[players * HAND_LIMIT :])
    position = Position(_anywhere(), tuple(Player(tuple(hand)) for hand in hands), pile, rules=rules)
    planned: dict[int, Card] = {}
    stuck: tuple[Card, ...] = ()
    for step, card in enumerate(line):
        while position.decision is Decision.DISCARD:
            position = position.play(Discard(dice.choice(position.playable)))
        if step == exchange_before and position.decision is Decision.TURN:
            stuck = position.playable
            position = replace(position, table=_anywhere(stuck)).play(Exchange(stuck))
            position = replace(position, table=_anywhere())
        if (card.kind in ALARMS) != (position.decision is Decision.ALARM):
            return None
        blank = dice.choice(position.playable)
        planned[blank.first] = card
        if step + 1 < len(line):
            position = _play_as(position, blank, card.kind, line[step + 1].kind)
    return Dealing(position.pile[0].first, planned, tuple(blank.first for blank in stuck))


def _play_as(position: Position, blank: Card, kind: Kind, next_kind: Kind) -> Position:
    # A map changes only the table, and a goal card nothing.
    card = blank._replace(kind=Kind.PLAIN if kind in (Kind.MAP, Kind.BANDIDO) else kind)
    players = tuple(
        player._replace(hand=tuple(card if held == blank else held for held in player.hand))
        for player in position.players
    )
    top = position.pile[0]._replace(kind=next_kind if next_kind in ALARMS else Kind.PLAIN)
    return replace(position, players=players, pile=(top, *position.pile[1:])).play(Place(card, (0, 0), EAST))


def _anywhere(misfits: Sequence[Card] = ()) -> Table:
    return cast(Table, Anywhere(misfits))
