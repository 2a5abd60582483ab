"""Which candidates become challenges. The cheap tests come first, because most candidates fail.

Every test asks a question that has one true answer, so it does not matter which win the search finds. It does matter
which questions it decides within PROOF_POSITIONS, so they go to the frozen search, which no release makes stronger.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from puzzlegen.challenges.challenge import Challenge, ChallengeKind, Difficulty, Theme
from puzzlegen.challenges.grading.casual_player import casual_chance, may_win_often
from puzzlegen.challenges.grading.grades import Grade, greedy_wins, shortfall
from puzzlegen.challenges.repeats import fingerprint
from puzzlegen.generator.request import THEME_CARDS, Request
from puzzlegen.generator.solution import natural_solution
from solver.engines.budget import Budget
from solver.engines.frozen import solve_frozen
from solver.engines.result import Verdict
from solver.engines.solve import final_tables
from solver.game.cards import Card, Kind
from solver.game.moves import Exchange, Move, Place
from solver.game.position import Position
from solver.game.record import Game
from solver.game.restrictions import Without

PROOF_POSITIONS = 1_000_000  # for each question. It also keeps `verify` quick.
MOST_EXCHANGES = 2
REAL_CHOICE = 3  # legal moves
CHOSEN_SHARE = Fraction(2, 3)  # of the cards of a solution must be placed with a real choice
OBJECT_THEMES = (Theme.DYNAMITE, Theme.BACKPACK, Theme.SHOVEL)
# Easy puzzles since generator 2:
GENTLE_CHANCE = Fraction(1, 4)  # how often the casual player must win
LOWEST_GENTLE_RATING = 100  # below that, even the model player wins most tries


class UndecidedError(Exception):
    """A proof ran out of positions, so the candidate is dropped."""


def find_win(position: Position, without: Theme | None = None) -> tuple[Move, ...] | None:
    result = solve_frozen(position, Budget(positions=PROOF_POSITIONS), without=Without.of(without or ()))
    if result.verdict is Verdict.UNKNOWN:
        raise UndecidedError
    return result.solution if result.verdict is Verdict.SOLVABLE else None


def shortest_win(game: Game) -> int | None:
    result = solve_frozen(game.opening, Budget(positions=PROOF_POSITIONS), shortest=True)
    if not result.shortest and result.verdict is not Verdict.UNSOLVABLE:
        raise UndecidedError
    return result.cards


def has_one_answer(game: Game) -> bool:
    endings = final_tables(game.opening, cap=2, budget=Budget(positions=PROOF_POSITIONS))
    if len(endings.wins) < 2 and not endings.complete:
        raise UndecidedError
    return len(endings.wins) == 1


def is_gentle(game: Game) -> bool:
    return may_win_often(game.opening, GENTLE_CHANCE) and casual_chance(game.opening) >= GENTLE_CHANCE


def misfit(game: Game, graded: Grade, request: Request) -> int:
    """How far the difficulty is from what was ordered, in points of rating."""
    if not request.gentle or (request.difficulty or graded.difficulty) is not Difficulty.EASY:
        return shortfall(graded, request.difficulty)
    if graded.difficulty is Difficulty.EASY and is_gentle(game):
        return max(0, LOWEST_GENTLE_RATING - graded.rating)
    return graded.rating  # the lower it is, the likelier that a small change makes the puzzle gentle


def fits(game: Game, graded: Grade, request: Request) -> bool:
    """Whether the difficulty is as ordered. Only an easy puzzle may fall to a greedy player."""
    if misfit(game, graded, request):
        return False
    return graded.difficulty is Difficulty.EASY or not greedy_wins(game.opening)


def published_solution(game: Game, par: int) -> tuple[Move, ...] | None:
    return natural_solution(replace(game, max_cards=par).opening, find_win)


def curated(game: Game, par: int, graded: Grade, request: Request, seed: int | None = None) -> Challenge | None:
    """The challenge, unless it is dull or not as ordered. The caller has proven that a win of `par` cards exists."""
    if request.theme and not needs(game, request.theme):
        return None
    if find_win(replace(game, max_cards=par - 1).opening) is not None:
        return None
    solution = published_solution(game, par)
    if not solution or is_dull(game.play(*solution)):
        return None
    themes = tuple(theme for theme in _possible_themes(solution) if theme is request.theme or needs(game, theme))
    if request.taught is not None and set(themes) - {request.theme, *request.taught}:
        return None
    return Challenge(
        game=game,
        id=f"{request.kind}-{fingerprint(game)[:8]}",
        kind=request.kind,
        par=par,
        difficulty=graded.difficulty,
        rating=graded.rating,
        themes=themes,
        unique=request.kind is ChallengeKind.ENDGAME or (game.max_cards == par and has_one_answer(game)),
        solution=solution,
        seed=seed,
        deck=request.deck,
        generator=request.generator,
    )


def is_dull(won: Game) -> bool:
    """Too many of its cards are placed with hardly a choice, or it leafs through the pile by exchanging."""
    steps = list(zip(won.moves, won.positions(), strict=False))
    choices = [len(position.legal_moves()) for move, position in steps if isinstance(move, Place)]
    exchanges = sum(isinstance(move, Exchange) for move in won.moves)
    return exchanges > MOST_EXCHANGES or sum(count >= REAL_CHOICE for count in choices) < CHOSEN_SHARE * len(choices)


def _possible_themes(solution: tuple[Move, ...]) -> Iterator[Theme]:
    """What one win does without, no win needs."""
    kinds = {move.card.kind for move in solution if isinstance(move, Place)}
    for theme in Theme:
        if theme is Theme.EXCHANGE:
            used = any(isinstance(move, Exchange) for move in solution)
        else:
            used = theme is Theme.LOOP or bool(kinds & THEME_CARDS[theme])
        if used:
            yield theme


def needs(game: Game, theme: Theme) -> bool:
    """An object must be needed for what it does: it is no theme if a plain card of its shape would win as well."""
    try:
        if find_win(game.opening, without=theme) is not None:
            return False
        return theme not in OBJECT_THEMES or find_win(_disarmed(game, THEME_CARDS[theme]).opening) is None
    except UndecidedError:
        return False


def _disarmed(game: Game, kinds: set[Kind]) -> Game:
    def plain(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(card._replace(kind=Kind.PLAIN) if card.kind in kinds else card for card in cards)

    return replace(game, hands=tuple(map(plain, game.hands)), pile=plain(game.pile))
