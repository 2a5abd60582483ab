"""How much of the pile a player needs to see. With a limit of 8 cards, most of a whole deck is noise."""

from solver.game.cards import GOAL_KINDS, Kind
from solver.game.position import ALARM5_CARDS, Position

_FEWEST_FOLDED = 4  # folding away fewer saves no room


def ordinary_reach(position: Position) -> int:
    """How many cards from the top of the pile can be drawn within the limit, if nobody exchanges.

    It is a guide for pictures, and no bound for a proof.
    """
    pile = position.pile
    if not position.max_cards:
        return len(pile)
    # Each card placed but the last is replaced, a hand below its limit is filled, and a backpack adds one.
    draws = position.max_cards - position.placed - 1
    for player in position.players:
        backpacks = [*(card.kind for card in player.hand), *player.waiting].count(Kind.BACKPACK)
        draws += max(0, player.limit - len(player.hand)) + backpacks
    reach = 0
    while reach < min(draws, len(pile)):
        kind = pile[reach].kind
        reach += 1
        draws += {Kind.BACKPACK: 1, Kind.ALARM1: 1, Kind.ALARM5: 1 + ALARM5_CARDS}.get(kind, 0)
    # A win needs the goal cards, so if one lies deeper the players must dig for it, and see what lies above it.
    needed = GOAL_KINDS & set(position.mode.goals)
    reach = max([reach, *(depth for depth, card in enumerate(pile, 1) if card.kind in needed)])
    return reach if len(pile) - reach >= _FEWEST_FOLDED else len(pile)
