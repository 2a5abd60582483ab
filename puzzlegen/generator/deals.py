"""Whole shuffled decks as challenges: seeds are tried until one has a short, proven and interesting win."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain, product

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.proofs import Prover, UndecidedError
from puzzlegen.generator.curation import appraise
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.request import DEAL_PARS, LONGEST_USUAL_DEAL, Request
from solver.engines.budget import Budget
from solver.engines.shuffles import may_shuffle_unseen
from solver.game.cards import ALARMS, START_SIDES, Card
from solver.game.deals import shuffled_deal
from solver.game.position import HAND_LIMIT
from solver.game.record import Game
from solver.game.splitmix import SplitMix64

GLANCE_POSITIONS = 20_000  # if the search sees no short win in so many, the proof would be long or find none
MOST_LOOPS = 3  # of the deals that need more, hardly one in a hundred has a short win
MOST_SEEDS = 100  # of one try, before one has the goal cards early
SEEDS = 1 << 48  # every JSON reader keeps these exact


def try_deal(request: Request, dice: Dice) -> Challenge | None:
    """The challenge that the next promising seed gives, if any, for some number of players and start side."""
    longest, cards = request.par or LONGEST_USUAL_DEAL, request.cards
    seats = [request.players] if request.players else range(1, request.most_players + 1)
    for _ in range(MOST_SEEDS):
        SplitMix64(seed := dice.below(SEEDS)).shuffle(shuffled := list(cards))  # as `deal` begins, and much faster
        if _has_what_it_takes(shuffled[: HAND_LIMIT * seats[-1] + longest - 1], request):
            break
    else:
        return None
    for players, start in dice.shuffled(product(seats, [request.start] if request.start else START_SIDES)):
        dealt = shuffled_deal(request.deck, seed, request.mode, players, start, request.rules)
        game = replace(dealt, max_cards=longest)
        with suppress(UndecidedError):
            if _is_promising(game, request, longest) and (challenge := _judged(game, request)):
                return replace(challenge, seed=seed)
    return None


def _has_what_it_takes(early: list[Card], request: Request) -> bool:
    """Whether the goal cards and a card of the theme are among these."""
    has_goals = {card.kind for card in early} >= set(request.mode.goals)
    return has_goals and (not request.theme_cards or not set(early).isdisjoint(request.theme_cards))


def _is_promising(game: Game, request: Request, cards: int) -> bool:
    alarms = [card for card in game.pile[: cards - 1] if card.kind in ALARMS]  # each is placed as soon as it is drawn
    if not _has_what_it_takes([*_in_reach(game, cards), *alarms], request) or _loops_needed(game, cards) > MOST_LOOPS:
        return False
    return not may_shuffle_unseen(replace(game, reshuffle_seed=None).opening)  # a real table has no seed


def _in_reach(game: Game, cards: int) -> list[Card]:
    """The cards that can be among so many placed, without digging. A drawn card waits for its player's next turn."""
    return [*chain(*game.hands), *game.pile[: max(0, cards - len(game.hands))]]


def _loops_needed(game: Game, cards: int) -> int:
    """About how many loops a win of so many cards makes, if it takes the goal cards and those with the fewest mouths.

    On a closed table all mouths meet in pairs. Each card uses one pair to join the rest, and any other pair is a loop.
    """
    in_reach = sorted(_in_reach(game, cards), key=lambda card: (card.kind not in game.mode.goals, card.mouths))
    mouths = game.start + sum(min(face.mouths for face in card.faces) for card in in_reach[:cards])
    return mouths // 2 - cards


def _judged(game: Game, request: Request) -> Challenge | None:
    """The limit is the par. A spare card would let a player cap the ends, and miss the deal's idea."""
    best = Prover(Budget(positions=GLANCE_POSITIONS)).search(game.opening, shortest=True)
    if best.cards is None or best.cards < (request.par or DEAL_PARS[0]):
        return None
    crowded = best.cards > DEAL_PARS[0] and len(game.hands) > 2  # so many cards come in time that few are finished
    if crowded and not (request.par or request.players or request.why_rare()):
        return None
    game, prover = replace(game, max_cards=best.cards), Prover()
    if request.theme and not prover.needs(game, request.theme):
        return None
    found = appraise(game, request, prover)
    return found if isinstance(found, Challenge) else None
