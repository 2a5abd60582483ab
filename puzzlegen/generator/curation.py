"""Which candidates become challenges: only those that the reasoner finishes, and that are worth the trouble."""

from dataclasses import replace
from fractions import Fraction

from puzzlegen.challenges.challenge import Challenge, ChallengeKind, Difficulty
from puzzlegen.challenges.grades import Grade, grade, shortfall
from puzzlegen.challenges.proofs import Prover, possible_themes
from puzzlegen.generator.casual_player import casual_chance
from puzzlegen.generator.request import Request
from solver.game import tunnels
from solver.game.moves import Exchange, Place
from solver.game.record import Game
from solver.reasons.ideas import Idea
from solver.reasons.reasoner import EFFORT
from solver.words.squares import Squares

# What the reasoner may spend. It finishes few more puzzles of a difficulty with more, and each failure costs the whole.
EFFORTS = {Difficulty.EASY: 600, Difficulty.MEDIUM: 1500, Difficulty.HARD: 2500, Difficulty.EXPERT: 5000}
MOST_EXCHANGES = 2
MOST_FILLERS = 1  # cards that only make a dead end longer
REAL_CHOICE = 3  # legal moves
CHOSEN_SHARE = Fraction(2, 3)  # of the cards of a solution must be placed with a real choice


def appraise(game: Game, request: Request, prover: Prover) -> Challenge | int | None:
    """The challenge that a game makes, if `max_cards` is its par. It still needs an id.

    If only the difficulty is wrong, the result is the points of rating by which it misses. The caller has proven the
    requested theme, and for an endgame that it has one answer.
    """
    rare = request.why_rare() is not None  # then candidates cost more than grading does
    if not (graded := grade(game.opening, EFFORT if rare else EFFORTS[request.difficulty or Difficulty.HARD])):
        return None
    missed_by = shortfall(graded, request.difficulty)
    if not (request.wanted(graded) if request.wanted else missed_by == 0):
        return missed_by
    par, solution = game.max_cards or 0, graded.reasoning.moves
    if not is_worth_playing(game, graded) or prover.win(replace(game, max_cards=par - 1).opening) is not None:
        return None
    themes = tuple(each for each in possible_themes(solution) if each is request.theme or prover.needs(game, each))
    if request.kind is ChallengeKind.DEAL and not themes:
        return None
    unique = request.kind is ChallengeKind.ENDGAME or prover.has_one_answer(game)
    if unique == graded.reasoning.free:  # the explanation must say so exactly if there are several answers
        return None
    return Challenge(
        game=game,
        id="",
        kind=request.kind,
        par=par,
        difficulty=graded.difficulty,
        rating=graded.rating,
        themes=themes,
        unique=unique,
        solution=solution,
        deck=request.deck,
    )


def is_worth_playing(game: Game, graded: Grade) -> bool:
    """The answer has an idea, fits the printed grid and is not dull, and only an easy one is found without thinking."""
    won = game.play(*graded.reasoning.moves)
    fits = all(map(Squares.of(game.opening.table).holds, won.position.table.mouths))
    if graded.idea is Idea.CAP_THE_ENDS or not fits or is_dull(won):
        return False
    return graded.difficulty is Difficulty.EASY or not casual_chance(game.opening, won.moves)


def is_dull(won: Game) -> bool:
    """Too many of its cards are placed with hardly a choice or only to use up a turn, or it exchanges too often."""
    if _longer_dead_ends(won) > MOST_FILLERS:
        return True
    steps = list(zip(won.moves, won.positions(), strict=False))
    choices = [len(position.legal_moves()) for move, position in steps if isinstance(move, Place)]
    exchanges = sum(isinstance(move, Exchange) for move in won.moves)
    return exchanges > MOST_EXCHANGES or sum(count >= REAL_CHOICE for count in choices) < CHOSEN_SHARE * len(choices)


def _longer_dead_ends(won: Game) -> int:
    """How many of the new cards lead to a dead end and do nothing else."""
    table = won.position.table
    joints = [set(joint) for joint in tunnels.joints(table)]
    ends = [number for number, place in enumerate(table.cards) if place.card.mouths == 1]
    fillers = {n for n, place in enumerate(table.cards) if place.card.mouths == 2 and place not in won.table}
    for end in ends:
        ends += [other for joint in joints if end in joint for other in joint & fillers if other not in ends]
    return len(fillers.intersection(ends))
