"""Whole shuffled decks as challenges: seeds are tried until one has a short, proven and interesting win."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, product

from puzzlegen.challenges.challenge import Challenge, Difficulty
from puzzlegen.challenges.grading.grades import MIDDLING, NARROW, WIDE, Grade, grade
from puzzlegen.generator.curation import UndecidedError, curated, fits, is_gentle, needs, shortest_win
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.request import Request
from solver.files.deals import deal
from solver.game.cards import START_SIDES, Card
from solver.game.record import Game

# Every number here, and the order in which the dice are rolled, decides the challenges of dates: change none.
# The spare cards that `max_cards` may allow. The first that gives the difficulty is taken.
SLACK = {Difficulty.EASY: (2, 3, 4, 5), Difficulty.MEDIUM: (1, 0), Difficulty.HARD: (1, 0), Difficulty.EXPERT: (0,)}
PARS = range(4, 8)  # each card more makes the proof about ten times as long
SHALLOW = (Difficulty.EASY, Difficulty.MEDIUM)  # the model player sees their shortest win
GENTLE_LIMIT = 10  # cards; in a longer game the casual player slips too often
MOST_LOOPS = 3  # of the deals that need more, hardly one in a hundred has a short win
MOST_SEEDS = 100  # of one try, before one has the goal cards early
SEEDS = 1 << 48  # every JSON reader keeps these exact


def try_deal(request: Request, dice: Dice) -> Challenge | None:
    """The challenge that the next promising seed gives, if any, for some number of players and start side."""
    longest = request.par or PARS[-1]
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
            if promising and (challenge := _judged(game, request, seed)):
                return challenge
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


def _judged(game: Game, request: Request, seed: int) -> Challenge | None:
    if (
        request.gentle
        and request.difficulty is Difficulty.EASY
        and not is_gentle(replace(game, max_cards=GENTLE_LIMIT))
    ):
        return None
    # The model player's quick look saves most of the proofs that would find no short win.
    if not grade(game.opening, MIDDLING if request.difficulty is Difficulty.EXPERT else NARROW):
        return None
    # On a shallow deal that player also sees the shortest win, so the grade can be tried before the proof.
    if request.difficulty in SHALLOW and not any(_as_ordered(game, _shortest_seen(game), request, seed)):
        return None
    par = shortest_win(game)
    if par is None or par < (request.par or PARS[0]):
        return None
    if request.theme and not needs(replace(game, max_cards=par), request.theme):
        return None
    for limited, graded, wanted in _as_ordered(game, par, request, seed):
        if found := curated(limited, par, graded, wanted, seed):
            return found
    return None


def _shortest_seen(game: Game) -> int:
    """The model player has found a win within the game's `max_cards`."""
    cards = game.max_cards or 0
    while cards > 1 and grade(replace(game, max_cards=cards - 1).opening, NARROW):
        cards -= 1
    return cards


def _as_ordered(game: Game, par: int, request: Request, seed: int) -> Iterator[tuple[Game, Grade, Request]]:
    """The game with each `max_cards` that gives it a difficulty that is wanted."""
    for difficulty in [request.difficulty] if request.difficulty else Dice(seed).shuffled(Difficulty):
        for slack in SLACK[difficulty]:
            limited, wanted = replace(game, max_cards=par + slack), replace(request, difficulty=difficulty)
            graded = grade(limited.opening, WIDE if difficulty is Difficulty.EXPERT else MIDDLING)
            if graded and fits(limited, graded, wanted):
                yield limited, graded, wanted
