"""Whole shuffled decks as challenges: seeds are tried until one has a short, proven and interesting win."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain, product

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.generator.curation import appraise
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.proofs import Prover, UndecidedError
from puzzlegen.generator.request import DEAL_PARS, LONGEST_USUAL_DEAL, Request
from solver.engines.budget import Budget
from solver.engines.shuffles import may_shuffle_unseen
from solver.files.deals import deal
from solver.game.cards import START_SIDES, Card
from solver.game.position import Mode
from solver.game.record import Game

GLANCE_POSITIONS = 20_000  # if the search sees no short win in so many, the proof would be long or find none
MOST_LOOPS = 3  # of the deals that need more, hardly one in a hundred has a short win
MOST_SEEDS = 100  # of one try, before one has the goal cards early
SEEDS = 1 << 48  # every JSON reader keeps these exact


def try_deal(request: Request, dice: Dice) -> Challenge | None:
    """The challenge that the next promising seed gives, if any, for some number of players and start side."""
    longest = request.par or LONGEST_USUAL_DEAL
    seats = [request.players] if request.players else range(1, request.most_players + 1)

    def dealt(seed: int, players: int, start: int) -> Game:
        game = deal(seed, mode=request.mode, players=players, start=start, deck=request.deck, rule=request.rules)
        return replace(game, max_cards=longest)

    seeds = (dice.below(SEEDS) for _ in range(MOST_SEEDS))
    seed = next(
        (seed for seed in seeds if _comes_early(dealt(seed, seats[-1], min(START_SIDES)), request, longest)), None
    )
    if seed is None:
        return None
    for players, start in dice.shuffled(product(seats, [request.start] if request.start else START_SIDES)):
        with suppress(UndecidedError):
            game = dealt(seed, players, start)
            promising = _comes_early(game, request, longest) and _loops_needed(game, longest) <= MOST_LOOPS
            promising = promising and not may_shuffle_unseen(
                replace(game, reshuffle_seed=None).opening
            )  # as at a table
            if promising and (challenge := _judged(game, request)):
                return replace(challenge, seed=seed)
    return None


def _comes_early(game: Game, request: Request, cards: int) -> bool:
    """Whether the goal cards and a card of the theme are drawn in time for a win of so many cards."""
    has_goals = {card.kind for card in _in_reach(game, cards)} >= set(request.mode.goals)
    early = {*chain(*game.hands), *game.pile[: cards - 1]}  # an alarm is placed as soon as it is drawn
    return has_goals and (not request.theme_cards or not early.isdisjoint(request.theme_cards))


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
    if (
        best.cards > DEAL_PARS[0]
        and len(game.hands) > 2
        and not (request.par or request.players or request.mode is Mode.LOVERS)
    ):
        return None  # so many cards come in time that the reasoner would spend all its effort in vain
    game, prover = replace(game, max_cards=best.cards), Prover()
    if request.theme and not prover.needs(game, request.theme):
        return None
    found = appraise(game, request, prover)
    return found if isinstance(found, Challenge) else None
