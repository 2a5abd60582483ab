"""The order of play for a final table that has been found."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple, TypeAlias

from solver.game.cards import Kind
from solver.game.moves import Exchange, Move, Place, Remove
from solver.game.position import Decision, Position, Status
from solver.game.tunnels import MAP_REMOVES
from solver.reasons.effort import Effort, GaveUpError

MOVE_EFFORT = 2  # playing a move takes about as long as looking at two placements

Cleared: TypeAlias = tuple[Place, ...] | None  # the cards now on the table that a map takes; None if none is used


class Target(NamedTuple):
    """What is still to be done to reach a final table."""

    places: tuple[Place, ...]
    exchanges: int = 0  # at most
    removed: Cleared = None


def order_of_play(position: Position, target: Target, effort: Effort) -> tuple[Move, ...] | None:
    """A win that reaches the target, or None if there is none. The earlier places are laid as early as may be."""
    failed: set[Hashable] = set()
    shuffled = False

    def go_on(position: Position, target: Target) -> tuple[Move, ...] | None:
        nonlocal shuffled
        if position.status is not Status.PLAYING:
            return () if position.status is Status.WON and not target.places and target.removed is None else None
        shuffled |= position.order_made_up
        if position.order_made_up or (key := (position_key(position), target)) in failed:
            return None
        failed.add(key)
        for move, later in _moves(position, target):
            effort.spend(MOVE_EFFORT)
            if (rest := go_on(position.play(move), later)) is not None:
                return move, *rest
        return None

    moves = go_on(position, target)
    if moves is None and shuffled:  # some line hangs on a shuffle that nobody knows, so nothing is proven
        raise GaveUpError
    return moves


def position_key(position: Position) -> Hashable:
    """Equal for positions of one game that differ only in the order of the table's cards, or of those in a hand."""
    players = tuple((*sorted(player.hand), *player[1:]) for player in position.players)
    draw = position.alarm, position.draw_to, position.exchanging, position.discarders
    turn = position.placed, position.turn, position.decision
    return frozenset(position.table.cards), players, position.pile, turn, draw


def _moves(position: Position, target: Target) -> Iterator[tuple[Move, Target]]:
    table, held = position.table, position.playable
    if position.decision is Decision.MAP:
        if target.removed and not position.why_not(move := Remove(tuple(place.cell for place in target.removed))):
            yield move, target._replace(removed=None)
        return
    if position.decision is not Decision.DISCARD:
        for place in target.places:
            if place.card.in_hand in held and not table.why_not(place):
                yield place, target._replace(places=tuple(other for other in target.places if other != place))
        if target.removed is not None and len(target.removed) < MAP_REMOVES:
            yield from _wasted_cards(position, target, target.removed)
        if position.decision is not Decision.AFTER_EXCHANGE and any(map(table.fits, held)):
            return
    for other in position.legal_moves():
        if not isinstance(other, Place) and (exchanges := target.exchanges - isinstance(other, Exchange)) >= 0:
            yield other, target._replace(exchanges=exchanges)


def _wasted_cards(position: Position, target: Target, removed: tuple[Place, ...]) -> Iterator[tuple[Move, Target]]:
    """Cards that are laid only for the map to take them again. The map itself is tried first."""
    spare = Counter(position.cards_left) - Counter(place.card.in_hand for place in target.places)
    map_stays = any(place.card.kind is Kind.MAP for place in target.places)
    for card in sorted(spare.keys() & position.playable, key=lambda card: (card.kind is not Kind.MAP, card)):
        if card.kind is Kind.MAP or map_stays or len(removed) + 1 < MAP_REMOVES:
            for place in position.table.placements(card):
                yield place, target._replace(removed=(*removed, place))
