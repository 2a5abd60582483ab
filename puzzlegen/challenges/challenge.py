"""A challenge: a game file with claims about its wins. See docs/challenges.md.

Reading checks the form of each claim. Whether it is true is a question for verify.py.
"""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from os import PathLike, fspath
from typing import Annotated, Any, TypeAlias

from msgspec import Struct

from solver.files import game_file as file
from solver.files.deck_list import embedded_deck
from solver.files.documents import items, shown, whole_number
from solver.files.keys import KEYS, refuse_misnamed
from solver.files.model import DeckValue, Moves, Seed, choice, described, read_model, whole
from solver.game.cards import ALARMS, Kind, plain_text
from solver.game.decks import Deck, built_in_decks
from solver.game.errors import GameFileError, located, quote
from solver.game.limits import MOST_MOVES
from solver.game.moves import Move, parse_move
from solver.game.notebook import picture
from solver.game.record import FORMAT, Game
from solver.game.splitmix import MASK


class ChallengeKind(StrEnum):
    DEAL = "deal"
    ENDGAME = "endgame"


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @staticmethod
    def of(rating: float) -> "Difficulty":
        return next((each for each, ratings in RATINGS.items() if rating < ratings.stop), Difficulty.EXPERT)


RATINGS = {
    Difficulty.EASY: range(200, 700),  # below that there is nothing to think about
    Difficulty.MEDIUM: range(700, 1100),
    Difficulty.HARD: range(1100, 1500),
    Difficulty.EXPERT: range(1500, 10**6),
}


class Theme(StrEnum):
    """Something that every win needs."""

    LOOP = "loop"
    EXCHANGE = "exchange"
    MAP = "map"
    DYNAMITE = "dynamite"
    HOLD_THE_LADDER = "hold-the-ladder"
    BACKPACK = "backpack"
    SHOVEL = "shovel"
    ALARM = "alarm"


THEME_CARDS = {
    Theme.MAP: {Kind.MAP},
    Theme.DYNAMITE: {Kind.DYNAMITE},
    Theme.BACKPACK: {Kind.BACKPACK},
    Theme.SHOVEL: {Kind.SHOVEL},
    Theme.ALARM: set(ALARMS),
    Theme.HOLD_THE_LADDER: {Kind.LADDER},
}

Text = Annotated[str | int, described("text in quotes")]


class ChallengeFile(Struct, kw_only=True):
    """The keys that a challenge adds to its game file."""

    id: Text
    kind: Annotated[ChallengeKind, choice(*ChallengeKind)]
    par: Annotated[int, whole(0, 10**9)]
    difficulty: Annotated[Difficulty, choice(*Difficulty)]
    rating: Annotated[float, described("a number", gt=-1e15, lt=1e15)]
    themes: Annotated[tuple[str, ...], described('a list of names, as in ["loop"]', max_length=100)] | None = None
    unique: Annotated[bool, described("true or false")] | None = None
    solution: Moves | None = None
    seed: Seed | None = None
    deck: DeckValue | None = None
    date: Annotated[str, described("a date written YYYY-MM-DD")] | None = None
    title: Text | None = None
    lesson: Text | None = None
    generator: Annotated[int, whole(1, 10**9)] | None = None


CHALLENGE_KEYS = ChallengeFile.__struct_fields__
REQUIRED_CLAIMS = ("id", "kind", "par", "difficulty", "rating")


@dataclass(frozen=True, kw_only=True)
class Challenge:
    """The claims speak of `game` before its first move. A publisher's own keys stay in `game.extra`."""

    game: Game
    id: str
    kind: ChallengeKind
    par: int
    difficulty: Difficulty
    rating: float
    themes: tuple[str, ...] = ()  # a publisher's file may name one that is no Theme
    unique: bool = False
    solution: tuple[Move, ...] | None = None  # None where the answer was left out
    seed: int | None = None
    deck: Deck | None = None
    date: datetime.date | None = None
    title: str | None = None
    lesson: str | None = None  # what a tutorial puzzle teaches
    generator: int | None = None  # the version of the generator that made it

    def __repr__(self) -> str:
        return f"<Challenge {self.id!r}: {self.difficulty} {self.kind}, {self.game.mode}, par {self.par}>"

    def _repr_svg_(self) -> str | None:
        return picture(self)

    def without_solution(self) -> "Challenge":
        return replace(self, solution=None)

    def to_json(self) -> dict[str, Any]:
        """The challenge file's document."""
        heading = {
            "format": FORMAT,
            "id": self.id,
            "date": self.date and self.date.isoformat(),
            "title": self.title,
            "lesson": self.lesson,
            "kind": str(self.kind),
        }
        claims = {
            "deck": self.deck and _deck_to_json(self.deck),
            "seed": self.seed,
            "par": self.par,
            "difficulty": str(self.difficulty),
            "rating": self.rating,
            "themes": list(map(str, self.themes)),
            "unique": self.unique,
            "solution": None if self.solution is None else list(map(str, self.solution)),
            "generator": self.generator,
        }
        return _given(heading) | self.game.to_json() | _given(claims)


ChallengeLike: TypeAlias = Challenge | file.GameLike


def is_challenge(game: Game) -> bool:
    """Whether a game's file means to be a challenge, so that `challenge_of` should be asked."""
    return "par" in game.extra


def load_challenge(path: str | PathLike[str]) -> Challenge:
    """Read a challenge file.

    Args:
        path: A file with one challenge, as docs/challenges.md describes it.

    Returns:
        The challenge. Its claims have the right form; `verify` tells whether they are true.

    Raises:
        BandidaError: The file cannot be read or is no challenge. The message names the file, the place and the cause.
    """
    game = file.load(path)
    with located(fspath(path)):
        return challenge_of(game)


def as_challenge(challenge: ChallengeLike) -> Challenge:
    """For the API, which also takes a challenge file's dict, or the Game that was read from it."""
    return challenge if isinstance(challenge, Challenge) else challenge_of(file.as_game(challenge))


def challenge_from_json(document: object) -> Challenge:
    return challenge_of(file.from_json(document))


def challenge_of(game: Game) -> Challenge:
    """The challenge in a game that was read from a challenge file."""
    refuse_misnamed(game.extra, ChallengeFile, own=KEYS)  # or the claim would go unchecked
    if missing := [f'"{key}"' for key in REQUIRED_CLAIMS if game.extra.get(key) is None]:
        keys = ", ".join(missing)
        raise GameFileError(f"it is a game but not a challenge: it has no {keys}, which `bandida challenge` works out")
    if not game.pile_known:
        raise GameFileError("a challenge shows its whole pile, but this game has rest_unknown")
    given = read_model(ChallengeFile, game.extra)
    return Challenge(
        game=replace(game, extra={key: value for key, value in game.extra.items() if key not in CHALLENGE_KEYS}),
        id=str(given.id),
        kind=given.kind,
        par=given.par,
        difficulty=given.difficulty,
        rating=int(given.rating) if given.rating.is_integer() else given.rating,
        themes=tuple(map(_theme, given.themes or ())),
        unique=bool(given.unique),
        solution=None if given.solution is None else items(given.solution, "solution", "move", parse_move, MOST_MOVES),
        seed=None if given.seed is None else whole_number(given.seed, "seed", 0, MASK),
        deck=None if given.deck is None else embedded_deck(given.deck, "deck"),
        date=None if given.date is None else parse_date(given.date),
        title=None if given.title is None else str(given.title),
        lesson=None if given.lesson is None else str(given.lesson),
        generator=given.generator,
    )


def parse_date(value: object) -> datetime.date:
    if isinstance(value, str) and (match := re.fullmatch(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})", plain_text(value))):
        try:
            return datetime.date(int(match[1]), int(match[2]), int(match[3]))
        except ValueError:
            raise GameFileError(f"there is no such date as {quote(value)}") from None
    raise GameFileError(f"a date is written YYYY-MM-DD, not {shown(value)}")


def _given(document: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in document.items() if value is not None}


def _theme(name: str) -> str:
    return re.sub("[ _]", "-", plain_text(name))


def _deck_to_json(deck: Deck) -> object:
    return deck.name if built_in_decks().get(deck.name) == deck else {"cards": deck.counts()}
