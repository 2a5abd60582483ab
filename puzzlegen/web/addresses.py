"""What there is to play, and the address of each game. An address is what follows `#/` in the page's URL."""

import datetime
import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import Challenge, challenge_of, is_challenge, parse_date
from puzzlegen.generator import daily
from puzzlegen.render import wording
from puzzlegen.web.views import Json
from solver.game.deals import built_in_decks, deal
from solver.game.documents import one_of, whole_number
from solver.game.errors import BandidaError, quote
from solver.game.file import MOST_PLAYERS, loads
from solver.game.record import Game
from solver.game.splitmix import MASK


@dataclass(frozen=True)
class Puzzle:
    """Anything that the page can play."""

    game: Game  # with the moves that its file holds
    name: str
    challenge: Challenge | None = None
    hide_pile: bool = False
    following: str | None = None  # the address of the next one in its pack

    @cached_property
    def dealt(self) -> Game:
        return self.game.after(0)

    @cached_property
    def key(self) -> str:
        """Progress is saved under the game itself, so it never meets another game at the same address."""
        return hashlib.sha256(json.dumps([self.game.to_json(), self.hide_pile]).encode()).hexdigest()[:20]

    def file_with(self, played: Game) -> str:
        """The text of a game file that holds these moves. It does not give a challenge's solution away."""
        whole = replace(self.challenge.without_solution(), game=played) if self.challenge else played
        return json.dumps(whole.to_json(), indent=2) + "\n"

    def heading(self) -> Json:
        challenge = self.challenge
        return {
            "key": self.key,
            "name": self.name,
            "title": challenge and challenge.title,
            "lesson": challenge and challenge.lesson,
            "difficulty": challenge.difficulty if challenge and challenge.difficulty not in self.name.lower() else None,
            "par": challenge and challenge.par,
            "goal": " ".join([wording.goal(self.game), *wording.house_rules(self.game)]),
            "moves": list(map(str, self.game.moves)),
            "over": bool(self.game.position.ending),
            "hide_pile": self.hide_pile,
            "following": self.following,
        }


class Shelf:
    """The calendar, the packs, free games, and the games that the command was given."""

    def __init__(self, given: Sequence[Game], generate: Callable[[datetime.date], Challenge]) -> None:
        """`generate` gives the challenge of a date outside the calendar."""
        self._given = [_from_game(game, f"Game {number}") for number, game in enumerate(given, 1)]
        self._generate = generate
        self.at = lru_cache(maxsize=64)(self._at)

    def home(self) -> str:
        return "given/1" if self._given else f"daily/{daily.today()}"

    def _at(self, address: str) -> Puzzle:
        match address.split("/"):
            case ["daily", date]:
                return self._daily(parse_date(date))
            case ["pack", name, number]:
                pack = shipped.pack(name)
                index, following = _numbered(f"pack/{pack.name}", number, len(pack.challenges))
                challenge = pack.challenges[index]
                later_packs = shipped.PACKS[shipped.PACKS.index(pack) + 1 :]
                following = following or next((f"pack/{later.name}/1" for later in later_packs), None)
                return Puzzle(challenge.game, f"{pack.title} {index + 1}", challenge, following=following)
            case ["given", number] if self._given:
                index, following = _numbered("given", number, len(self._given))
                return replace(self._given[index], following=following)
            case ["free", seed, mode, players, start, deck]:
                return _free_game(whole_number(seed, "the seed", 0, MASK), mode, players, start, deck)
        raise BandidaError(f"there is no game at {quote(address)}")

    def _daily(self, day: datetime.date) -> Puzzle:
        if day > daily.today():
            raise BandidaError(f"the challenge of {day} is not out yet; days begin at midnight UTC")
        challenge = shipped.calendar_challenge(day) or self._generate(day)
        return Puzzle(challenge.game, f"Daily {day}", challenge)

    def catalogue(self) -> Json:
        today = daily.today()
        return {
            "today": str(today),
            "first_day": str(min(shipped.FIRST_DAY, today)),
            "packs": [
                {"name": pack.name, "title": pack.title, "about": pack.about}
                | {"titles": [challenge.title for challenge in pack.challenges]}
                for pack in shipped.PACKS
            ],
            "given": [puzzle.name for puzzle in self._given],
            "decks": list(built_in_decks()),
        }


@lru_cache(maxsize=8)
def from_text(text: str) -> Puzzle:
    """The game in a file that the player opened in the page."""
    return _from_game(loads(text), "Your game")


def _free_game(seed: int, mode: str, players: str, start: str, deck: str) -> Puzzle:
    game = deal(
        seed,
        mode=mode,
        players=whole_number(players, "players", 1, MOST_PLAYERS),
        start=whole_number(start, "start", 5, 6),
        deck=one_of(deck, "deck", built_in_decks()),  # any other name would be read as a path
    )
    return Puzzle(game, f"Free game {seed}", hide_pile=True)


def _from_game(game: Game, name: str) -> Puzzle:
    if not is_challenge(game):
        return Puzzle(game, str(game.extra.get("title") or game.extra.get("id") or name))
    challenge = challenge_of(game)
    return Puzzle(challenge.game, challenge.id, challenge)


def _numbered(series: str, number: str, count: int) -> tuple[int, str | None]:
    """The index of a game in a series, and the address of the next one."""
    place = whole_number(number, "the puzzle's number", 1, count)
    return place - 1, f"{series}/{place + 1}" if place < count else None
