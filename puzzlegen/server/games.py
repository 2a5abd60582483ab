"""The games that `bandida play` offers and keeps. A game's address is what follows `#/` in the page's URL."""

import datetime
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache

from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import Challenge, parse_date
from puzzlegen.generator import daily
from puzzlegen.server.recorder.files import record_of
from puzzlegen.server.recorder.record import BLANK, SET_UP, is_blank
from puzzlegen.server.store import BOX, Store, new_id
from puzzlegen.website.page import DEFAULT_TITLE, Json, catalogue_json
from puzzlegen.website.puzzle import Puzzle, calendar_number
from solver.files.deals import deal
from solver.files.deck_list import embedded_deck
from solver.files.documents import to_text, whole_number
from solver.files.game_file import loads
from solver.game.decks import ASSUMED_DECK, DEFAULT_DECK, built_in_decks
from solver.game.errors import BandidaError, quote
from solver.game.house_rules import HOUSE_RULES
from solver.game.position import Mode
from solver.game.record import Game
from solver.game.splitmix import MASK
from solver.words import rules as wording
from solver.words.english import counted


class Games:
    """The calendar, the packs, the games that the command was given, and the player's own games and records."""

    def __init__(self, store: Store, given: Sequence[Game], generate: Callable[[datetime.date], Challenge]) -> None:
        """`generate` gives the challenge of a date outside the calendar."""
        self.store = store
        self._given = [Puzzle.of_file(game, f"Game {number}") for number, game in enumerate(given, 1)]
        self._generate = lru_cache(maxsize=64)(generate)

    def catalogue(self) -> Json:
        return catalogue_json(DEFAULT_TITLE, shipped.days(min(shipped.FIRST_DAY, _last_day()), _last_day())) | {
            "store": self.store.identity,
            "given": [{"name": puzzle.name, "key": puzzle.key} for puzzle in self._given],
            "decks": {name: wording.DECKS.get(name, deck.about) for name, deck in built_in_decks().items()},
            "modes": {mode: wording.mode_goal(mode) for mode in Mode},
            "rules": {name: wording.house_rule(name) for name in HOUSE_RULES},
        }

    def at(self, address: str) -> Puzzle:
        match address.split("/"):
            case ["daily", date]:
                if (day := parse_date(date)) > _last_day():
                    raise BandidaError(f"the challenge of {day} is not out yet")
                return Puzzle.of_day(shipped.calendar_challenge(day) or self._generate(day), calendar_number(day))
            case ["pack", name, number]:
                pack = shipped.pack(name)
                return Puzzle.of_pack(pack, whole_number(number, "the puzzle's number", 1, len(pack.challenges)))
            case ["given", number] if self._given:
                return self._given[whole_number(number, "the game's number", 1, len(self._given)) - 1]
            case ["game", _] if kept := self.store.read(address).value:
                return Puzzle.of_file(loads(kept["file"]), kept["name"])
            case ["free", seed, mode, players, start, deck, *rules]:
                if deck == DEFAULT_DECK:  # a game that 1.0 or 1.1 began at this address goes on with their deck
                    begun = free_game(seed, mode, players, start, ASSUMED_DECK, rules)
                    if self.store.read(f"progress/{begun.key}").value:
                        return begun
                return free_game(seed, mode, players, start, deck, rules)
        raise BandidaError(f"there is no game at {quote(address)}")

    def to_print(self, address: str) -> list[Challenge]:
        """One challenge, a whole pack, or the days of a week that are out."""
        match address.split("/"):
            case ["pack", name]:
                return list(shipped.pack(name).challenges)
            case ["week", date]:
                day = parse_date(date)
                out = (each for each in shipped.week_of(day) if each <= max(day, daily.today()))
                return [challenge for each in out for challenge in self.to_print(f"daily/{each}")]
        if not (challenge := self.at(address).challenge):
            raise BandidaError("only a challenge has a sheet")
        return [challenge]

    def keep(self, puzzle: Puzzle, key: str | None = None) -> str:
        """Lists it among the player's own, and gives its address. What cannot be played on is for the recorder."""
        game = puzzle.game
        only_a_table = game.table and not game.moves and not puzzle.challenge
        if not game.pile_known or (only_a_table and (game.position.ending or "box" in game.extra)):
            return self.keep_record(record_of(game))
        file = {name: value for name, value in puzzle.to_json().items() if name != "page"}
        self.store.add(address := f"game/{key or puzzle.key}", {"name": puzzle.name, "file": to_text(file)})
        return address

    def keep_record(self, record: Json) -> str:
        """A file that is opened again gives the record that it gave before, as long as that is unchanged."""
        same = (f"record/{key}" for key, (other, _) in self.store.listed("record").items() if other == record)
        self.store.add(address := next(same, f"record/{new_id()}"), record)
        return address

    def latest_record(self) -> str:
        return next((f"record/{key}" for key in self.store.listed("record")), None) or self.new_record({})

    def new_record(self, like: Json) -> str:
        """It has the set-up of the record `like`, but the player's own box if there is one."""
        chosen = not like.get("file") and like.get("deck") != ASSUMED_DECK and like.get("deck")
        deck = self.store.read(BOX).value or chosen or DEFAULT_DECK
        record = BLANK | {key: like[key] for key in SET_UP if key in like} | {"deck": deck}
        self.store.add(address := f"record/{new_id()}", record)
        return address

    def delete(self, address: str) -> None:
        kind, _, key = address.partition("/")
        for each in {"record": ["record"], "game": ["game", "progress"]}.get(kind, ()):
            self.store.delete(f"{each}/{key}")

    def own(self) -> list[Json]:
        """The records, the free games and the games from files, the latest first."""
        lines = [
            (changed, f"record/{key}", *_about_record(record))
            for key, (record, changed) in self.store.listed("record").items()
            if not is_blank(record)
        ]
        progress = self.store.listed("progress")
        for key, (kept, added) in self.store.listed("game").items():
            played, changed = progress.get(key, ({}, added))
            moves = played.get("saved", {}).get("moves")
            about = _about_game(kept["file"], None if moves is None else tuple(moves), played.get("givenUp") == moves)
            lines.append((changed, f"game/{key}", kept["name"], about))
        return [dict(zip(("changed", "address", "name", "about"), line, strict=True)) for line in sorted(lines)[::-1]]


def free_game(seed: str, mode: str, players: str, start: str, deck: object, rules: Sequence[str]) -> Puzzle:
    number = whole_number(seed, "the seed", 0, MASK)
    seats, exits = whole_number(players, "players", 1, 4), whole_number(start, "start", 5, 6)
    box = embedded_deck(deck, "deck")  # `deal` would take an unknown name for a path
    game = deal(number, mode=mode, players=seats, start=exits, deck=box, rule=rules)
    return Puzzle(game, f"Free game {number}", hide_pile=True)


def _last_day() -> datetime.date:
    """A player's day is their own, and in the east that is ahead of UTC."""
    return daily.today() + datetime.timedelta(1)


def _about_record(record: Json) -> tuple[str, str]:
    if record["kind"] == "table":
        return "Final table", f"{record['mode']}, {counted(len(record['table']), 'card')}"
    players, moves = counted(record["players"], "player"), counted(len(record["steps"]), "move")
    return "Recorded game", f"{record['mode']}, {players}, {moves}"


@lru_cache(maxsize=1024)
def _about_game(file: str, moves: tuple[str, ...] | None, given_up: bool) -> str:
    game = loads(file)
    if moves is not None:
        with suppress(BandidaError):  # the page, too, starts again from moves that are damaged
            game = game.after(0).play(*moves)
    status = game.position.status if game.position.ending else "given up" if moves and given_up else "in play"
    return f"{game.mode}, {counted(len(game.hands), 'player')}, {game.position.placed} placed, {status}"
