"""A game as the page gets it: a game file, with what the page needs to know under the key `page`."""

import hashlib
import json
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from puzzlegen.challenges import shipped
from puzzlegen.challenges.assumptions import assumed_rules
from puzzlegen.challenges.challenge import Challenge, challenge_of, is_challenge
from solver.game.record import Game
from solver.reasons.in_time import ordinary_reach
from solver.words import rules as wording
from solver.words.language import translated

FACE_DOWN = "face_down"  # a key of a saved free game, so that its pile stays hidden when it is opened again
EXACT_IN_JAVASCRIPT = 2**53
RULES_IN_EVERY_KEY = ("play_out_hands", "objects_at_once")  # any other counts only when on, so a new one moves no key


@dataclass(frozen=True)
class Puzzle:
    """Anything that the page can play."""

    game: Game  # with the moves that its file holds
    name: str
    challenge: Challenge | None = None
    hide_pile: bool = False
    number: int | None = None  # of a daily challenge

    @staticmethod
    def of_day(challenge: Challenge, number: int | None) -> "Puzzle":
        return Puzzle(challenge.game, f"#{number}" if number else str(challenge.date), challenge, number=number)

    @staticmethod
    def of_pack(pack: shipped.Pack, number: int) -> "Puzzle":
        challenge = pack.challenges[number - 1]
        title, lesson = (text and translated(text) for text in (challenge.title, challenge.lesson))
        challenge = replace(challenge, title=title, lesson=lesson)
        return Puzzle(challenge.game, f"{pack.title} {number}", challenge)

    @staticmethod
    def of_file(game: Game, name: str) -> "Puzzle":
        """`name` serves if the file gives none."""
        game = replace(game, extra={key: value for key, value in game.extra.items() if key != "page"})
        if is_challenge(game):
            challenge = challenge_of(game)
            return Puzzle(challenge.game, challenge.id, challenge)
        name = str(game.extra.get("title") or game.extra.get("id") or name)
        return Puzzle(game, name, hide_pile=game.extra.get(FACE_DOWN) is True)

    @property
    def key(self) -> str:
        """Progress is kept under the game itself. Browsers hold progress under these keys, so they never change."""
        game = replace(self.game, reshuffle_seed=self.game.reshuffle_seed or 0).to_json()
        if "rules" in game:
            game["rules"] = {name: on for name, on in game["rules"].items() if on or name in RULES_IN_EVERY_KEY}
        return hashlib.sha256(json.dumps([game, self.hide_pile]).encode()).hexdigest()[:20]

    def to_json(self) -> dict[str, Any]:
        game = self.game
        file = self.challenge.to_json() if self.challenge else game.to_json()
        if self.hide_pile:
            file |= {"title": self.name, FACE_DOWN: True}
        for key in ("reshuffle_seed", "seed"):
            if isinstance(file.get(key), int) and file[key] >= EXACT_IN_JAVASCRIPT:
                file[key] = str(file[key])
        page = {
            "key": self.key,
            "name": self.name,
            "number": self.number,
            "goal": wording.goal(game),
            "rules": [*wording.house_rules(game), *(assumed_rules(self.challenge) if self.challenge else ())],
            "reach": ordinary_reach(game.opening),
        }
        return file | {"page": page}


def calendar_number(day: date) -> int | None:
    """The same on every site of the calendar, and in `bandida play`."""
    return (day - shipped.FIRST_DAY).days + 1 if day >= shipped.FIRST_DAY else None
