"""What a position can still place at best, whatever is played: which cards, and how many of them."""

from collections import Counter
from dataclasses import dataclass

from solver.game.cards import ALARMS, GOAL_KINDS, Card, Kind
from solver.game.position import ALARM5_CARDS, Position
from solver.game.restrictions import Without


@dataclass(frozen=True)
class Supply:
    cards: tuple[Card, ...]  # no other card is ever placed
    placements: int  # no line of play places more than this many of them


def supply(position: Position, *, pile_seen: bool = True, without: Without = Without.NOTHING) -> Supply:
    """The order of the pile is looked at only if `pile_seen`, and if it is really known.

    No rule on exchanges bears on it: an exchange of any size leaves the hands and the pile as large as they were.
    """
    held = (*(card for hand in position.hands for card in hand), *([position.alarm] if position.alarm else []))
    in_order = pile_seen and position.order_known and not position.order_made_up
    pile = _past_alarm5(position) if in_order else position.pile
    cards = (*held, *pile) if in_order else position.cards_left
    kinds = Counter([card.kind for card in cards])
    stays_in_pile = in_order and _bottom_is_no_alarm(pile, kinds)
    placements = len(held) + len(pile)
    if not position.rules.play_out_hands:
        # An empty pile ends the game, so the winning turn starts with full hands and a card in the pile. Of all those
        # cards it places only one, and one more for each dynamite.
        last_turn = 1 + kinds[Kind.DYNAMITE]
        placements -= max(0, _never_played(position, kinds) + stays_in_pile - last_turn)
    if position.max_cards is not None:
        placements = min(placements, position.max_cards - position.placed)
    allowed = tuple(card for card in cards if not without.bans(card.kind)) if without else cards
    return Supply(allowed, min(placements, len(allowed)) if without else placements)


def _past_alarm5(position: Position) -> tuple[Card, ...]:
    """The pile without the cards that the next alarm5 takes.

    They lie below the alarm, so nobody draws them before it, and an exchange only adds cards below them.
    """
    kinds = [position.alarm and position.alarm.kind, *(card.kind for card in position.pile)]
    if Kind.ALARM5 not in kinds:
        return position.pile
    below = range(kinds.index(Kind.ALARM5), len(position.pile))
    taken = [index for index in below if position.pile[index].kind not in GOAL_KINDS][:ALARM5_CARDS]
    return tuple(card for index, card in enumerate(position.pile) if index not in taken)


def _bottom_is_no_alarm(pile: tuple[Card, ...], kinds: Counter[Kind]) -> bool:
    """The winning turn starts with a card in the pile. Unless that is an alarm, it is one more that is not placed."""
    may_be_shuffled = kinds[Kind.ALARM5] and not GOAL_KINDS.isdisjoint(kinds)
    return (
        bool(pile) and pile[-1].kind not in ALARMS and not (may_be_shuffled and sum(kinds[kind] for kind in ALARMS) > 1)
    )


def _never_played(position: Position, kinds: Counter[Kind]) -> int:
    """The fewest cards that are in the hands, or discarded, when the winning turn starts.

    The pile was not empty before that turn, so each player has drawn back up to their limit. alarm1 lowers the limit
    but takes a discard for it, except from a drawer whose hand is empty. A shovel runs one hand down to a single card.
    """
    full = [min(len(player.hand), player.limit) for player in position.players]
    for seat, player in enumerate(position.players):
        if player.shovelling or Kind.SHOVEL in player.waiting:
            full[seat] = min(full[seat], 1)
    shovelled = sorted(full, reverse=True)[: kinds[Kind.SHOVEL]]
    return sum(full) - sum(max(0, size - 1) for size in shovelled) - kinds[Kind.ALARM1]
