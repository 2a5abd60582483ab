"""What `bandida play` has to offer. A game's address is what follows `#/` in the page's URL."""

import datetime
from collections.abc import Callable, Sequence
from functools import lru_cache

from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import Challenge, parse_date
from puzzlegen.generator import daily
from puzzlegen.website.page import DEFAULT_TITLE, Json, catalogue_json
from puzzlegen.website.puzzle import Puzzle, calendar_number
from solver.files.deals import deal
from solver.files.documents import one_of, whole_number
from solver.game.decks import Deck, built_in_decks
from solver.game.errors import BandidaError, quote
from solver.game.limits import MOST_PLAYERS
from solver.game.record import Game
from solver.game.splitmix import MASK
from solver.words import rules as wording


class Shelf:
    """The calendar, the packs, free games, and the games that the command was given."""

    def __init__(self, given: Sequence[Game], generate: Callable[[datetime.date], Challenge]) -> None:
        """`generate` gives the challenge of a date outside the calendar."""
        self._given = [Puzzle.of_file(game, f"Game {number}") for number, game in enumerate(given, 1)]
        self._generate = generate
        self.at = lru_cache(maxsize=64)(self._at)

    def catalogue(self) -> Json:
        today = daily.today()
        return catalogue_json(DEFAULT_TITLE, shipped.days(min(shipped.FIRST_DAY, today), today)) | {
            "today": str(today),
            "given": [puzzle.name for puzzle in self._given],
            "decks": {name: wording.DECKS.get(name, deck.about) for name, deck in built_in_decks().items()},
        }

    def _at(self, address: str) -> Puzzle:
        match address.split("/"):
            case ["daily", date]:
                return self._daily(parse_date(date))
            case ["pack", name, number]:
                pack = shipped.pack(name)
                return Puzzle.of_pack(pack, whole_number(number, "the puzzle's number", 1, len(pack.challenges)))
            case ["given", number] if self._given:
                return self._given[whole_number(number, "the game's number", 1, len(self._given)) - 1]
            case ["free", seed, mode, players, start, deck, *rules]:
                # Only a built-in deck: `deal` would take any other name for a path.
                built_in = built_in_decks()[one_of(deck, "deck", built_in_decks())]
                return free_game([seed, mode, players, start], built_in, rules)
        raise BandidaError(f"there is no game at {quote(address)}")

    def _daily(self, day: datetime.date) -> Puzzle:
        if day > daily.today():
            raise BandidaError(f"the challenge of {day} is not out yet; days begin at midnight UTC")
        return Puzzle.of_day(shipped.calendar_challenge(day) or self._generate(day), calendar_number(day))


def free_game(choices: Sequence[object], deck: Deck, rules: Sequence[str]) -> Puzzle:
    """`choices` are the seed, the mode, the number of players and the start card's exits."""
    seed, mode, players, start = choices
    number = whole_number(seed, "the seed", 0, MASK)
    game = deal(
        number,
        mode=str(mode),
        players=whole_number(players, "players", 1, MOST_PLAYERS),
        start=whole_number(start, "start", 5, 6),
        deck=deck,
        rule=rules,
    )
    return Puzzle(game, f"Free game {number}", hide_pile=True)
