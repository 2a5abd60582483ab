"""Which program plays most like the players of a game, and so should play out its positions.

A chance depends on who plays on. The `good` player often recovers from a walled-in hole by digging for a map, and most
groups do not. Rated by that player, their hole would look harmless and their failure to dig like the blunder; rated by
the `ordinary` one, an expert's planned hole would look like a blunder. So each game is rated at its own level.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from solver.game.cards import Card
from solver.game.moves import Move, Place
from solver.game.unseen import UNKNOWN
from solver.players.autoplay import Skill
from solver.players.lookahead import Lookahead
from solver.players.view import View
from solver.review.ratings.chance import log_odds
from solver.review.ratings.effects import named_cards

# A slip is how far a move falls short of the network's favourite, in log-odds of winning.
LARGEST_SLIP = 0.5  # more counts as this much, so that one blunder does not decide the level
GOOD_MEAN_SLIP = 0.043  # `good` and `expert` stay below this, and `ordinary` is at about twice as much
GRACE = 0.25  # in all, so that a few moves are too few to call the play ordinary
MOST_MOVES = 30  # that are looked at: late in a game even `expert` often departs from the network


def level_of(views: Sequence[View], moves: Sequence[Move]) -> Skill:
    """`views` are those of each mover.

    The level enters every rating, so it must not depend on any player's secrets. Of each hand it therefore counts
    only the cards that were played in the end, which everyone has seen.
    """
    slips = []
    for number, (view, move) in enumerate(zip(views, moves[:MOST_MOVES], strict=False)):
        if isinstance(move, Place) and not view.position.alarm:
            later = zip(views[number:], moves[number:], strict=False)
            played = [each for then, each in later if then.seat == view.seat and isinstance(each, Place)]
            look = Lookahead(_holding_only(view, Counter(card for each in played for card in named_cards(each))))
            slips.append(min(LARGEST_SLIP, log_odds(max(look.values.values())) - log_odds(look.value(move))))
    return Skill.ORDINARY if sum(slips) > GRACE + GOOD_MEAN_SLIP * len(slips) else Skill.GOOD


def _holding_only(view: View, shown: Counter[Card]) -> View:
    """The mover's other cards go back among the unseen, and so do those that they put under the pile."""
    position, player = view.position, view.position.players[view.seat]
    hand = Counter(player.hand)
    players = list(position.players)
    players[view.seat] = player._replace(hand=tuple((hand & shown).elements()))
    secret = (*(hand - shown).elements(), *(card for card in position.pile if card is not UNKNOWN))
    pile = (UNKNOWN,) * (len(position.pile) + (hand - shown).total())
    position = replace(position, players=tuple(players), pile=pile)
    return replace(view, position=position, unseen=tuple(sorted(view.unseen + secret)))
