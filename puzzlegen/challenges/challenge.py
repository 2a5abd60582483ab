"""A challenge: a game file with claims about its wins. See docs/challenges.md.

Reading checks the form of each claim. Whether it is true is a question for verify.py.
"""

import datetime
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from os import PathLike, fspath
from typing import Any, TypeAlias, TypeVar

from solver.files import game_file as file
from solver.files.deck_list import embedded_deck
from solver.files.documents import items, one_of, shown, truth, whole_number
from solver.files.keys import CHALLENGE_KEYS, CLAIMS, REQUIRED_CLAIMS
from solver.files.misspellings import refuse_slips
from solver.game.cards import plain_text
from solver.game.decks import Deck, built_in_decks
from solver.game.errors import GameFileError, located, quote
from solver.game.limits import MOST_MOVES
from solver.game.moves import Move, parse_move
from solver.game.notebook import picture
from solver.game.record import FORMAT, Game
from solver.game.splitmix import MASK

T = TypeVar("T")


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
    given = _given(game.extra)
    _check_keys(game.extra)

    def optional(key: str, read: Callable[[Any], T]) -> T | None:
        return read(given[key]) if key in given else None

    return Challenge(
        game=replace(game, extra={key: value for key, value in game.extra.items() if key not in CHALLENGE_KEYS}),
        id=_text(given["id"], "id"),
        kind=ChallengeKind(one_of(given["kind"], "kind", list(ChallengeKind))),
        par=whole_number(given["par"], "par", 0, 10**9),
        difficulty=Difficulty(one_of(given["difficulty"], "difficulty", list(Difficulty))),
        rating=_rating(given["rating"]),
        themes=items(given.get("themes", []), "themes", "theme", _theme, 100),
        unique=truth(given.get("unique", False), "unique"),
        solution=optional("solution", lambda moves: items(moves, "solution", "move", parse_move, MOST_MOVES)),
        seed=optional("seed", lambda seed: whole_number(seed, "seed", 0, MASK)),
        deck=optional("deck", lambda deck: embedded_deck(deck, "deck")),
        date=optional("date", parse_date),
        title=optional("title", lambda title: _text(title, "title")),
        lesson=optional("lesson", lambda lesson: _text(lesson, "lesson")),
        generator=optional("generator", lambda version: whole_number(version, "generator", 1, 10**9)),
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


def _check_keys(extra: Mapping[str, Any]) -> None:
    """A slip in the name of a claim would leave that claim unchecked, so it is refused."""
    refuse_slips([key for key in extra if key not in CHALLENGE_KEYS or key in CLAIMS], CLAIMS)
    if missing := [f'"{key}"' for key in REQUIRED_CLAIMS if extra.get(key) is None]:
        raise GameFileError(f"it is a game but not a challenge: it has no {', '.join(missing)}")


def _text(value: object, place: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise GameFileError(f"{place} must be text in quotes, not {shown(value)}")
    return str(value)


def _rating(value: object) -> float:
    if isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,15}(\.[0-9]+)?", digits := plain_text(value)):
        value = float(digits)
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e15:
        raise GameFileError(f"rating must be a number, not {shown(value)}")
    return value if value != math.floor(value) else int(value)


def _theme(name: str) -> str:
    return re.sub("[ _]", "-", plain_text(name))


def _deck_to_json(deck: Deck) -> object:
    return deck.name if built_in_decks().get(deck.name) == deck else {"cards": deck.counts()}
