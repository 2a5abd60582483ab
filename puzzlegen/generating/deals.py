"""Whole shuffled decks as challenges: seeds are tried until one has a short, proven and interesting win."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

from puzzlegen.challenges.challenge import Challenge, Difficulty
from puzzlegen.generating.chance import Chance
from puzzlegen.generating.curation import UndecidedError, curated, fits, needs, shortest_win
from puzzlegen.generating.request import Request
from puzzlegen.grading.grades import WIDTHS, grade
from solver.game.cards import START_SIDES
from solver.game.deals import deal
from solver.game.record import Game

# The spare cards that `max_cards` may allow. The first that gives the difficulty is taken.
SLACK = {Difficulty.EASY: (2, 3, 4, 5), Difficulty.MEDIUM: (1, 0), Difficulty.HARD: (1, 0), Difficulty.EXPERT: (0,)}
PARS = range(4, 8)  # each card more makes the proof about ten times as long
MOST_SEEDS = 100  # of one try, before one has the goal cards early
SEEDS = 1 << 48  # every JSON reader keeps these exact


def try_deal(request: Request, chance: Chance) -> Challenge | None:
    """The challenge that the next promising seed gives, if any, for some number of players and start side."""
    longest = request.par or PARS[-1]
    seats = [request.players] if request.players else range(1, request.most_players + 1)

    def dealt(seed: int, players: int, start: int) -> Game:
        game = deal(seed, mode=request.mode, players=players, start=start, deck=request.deck)
        return replace(game, max_cards=longest)

    seeds = (chance.below(SEEDS) for _ in range(MOST_SEEDS))
    seed = next((seed for seed in seeds if _comes_early(dealt(seed, seats[-1], 5), request, longest)), None)
    if seed is None:
        return None
    for players, start in chance.shuffled(product(seats, [request.start] if request.start else START_SIDES)):
        with suppress(UndecidedError):
            game = dealt(seed, players, start)
            if _comes_early(game, request, longest) and (challenge := _judged(game, request, seed)):
                return challenge
    return None


def _comes_early(game: Game, request: Request, cards: int) -> bool:
    """Whether the goal cards and a card of the theme are drawn in time for a win of so many cards."""
    early = {*(card for hand in game.hands for card in hand), *game.pile[: cards - 1]}
    has_goals = {card.kind for card in early} >= set(request.mode.goals)
    return has_goals and (not request.theme_cards or not early.isdisjoint(request.theme_cards))


def _judged(game: Game, request: Request, seed: int) -> Challenge | None:
    # The model player's quick look saves most of the proofs that would find no short win.
    if not grade(game.opening, WIDTHS[request.difficulty is Difficulty.EXPERT]):
        return None
    par = shortest_win(game)
    if par is None or par < (request.par or PARS[0]):
        return None
    if request.theme and not needs(replace(game, max_cards=par), request.theme):
        return None
    for difficulty in [request.difficulty] if request.difficulty else Chance(seed).shuffled(Difficulty):
        for slack in SLACK[difficulty]:
            limited, wanted = replace(game, max_cards=par + slack), replace(request, difficulty=difficulty)
            graded = grade(limited.opening, WIDTHS[-1 if difficulty is Difficulty.EXPERT else 1])
            if graded and fits(limited, graded, wanted) and (found := curated(limited, par, graded, wanted, seed)):
                return found
    return None
