"""The schema takes a document if and only if the reader does, short of what needs the rules or a sum."""

import json
import re
from random import Random

import pytest
from jsonschema import Draft202012Validator

from puzzlegen.challenges.challenge import challenge_of, is_challenge
from puzzlegen.challenges.schema import FILE, schema_text
from solver import BandidaError
from solver.files.game_file import from_json
from solver.files.keys import CHALLENGE_KEYS, CHECK_KEYS, KEYS
from solver.game.cards import Kind
from solver.game.house_rules import HOUSE_RULES

VALIDATOR = Draft202012Validator(json.loads(FILE.read_text()))
GAME = {"hands": [["W-x", "W-E"]], "pile": ["W-x"]}
CHALLENGE = GAME | {"id": "a", "kind": "deal", "par": 3, "difficulty": "easy", "rating": 1}
BEYOND_A_SCHEMA = re.compile("is illegal|does not list|table, card 1, |the hands, table and pile hold|cards in all")
NUMBERS = [-1, 0, 1, 4, 5, 6, 7, 100, 101, 160, 161, 10**9, 10**9 + 1, 10**10, 2**64 - 1, 2**64, 5.0, 1.5]
WORDS = ["bandida/1", "bandida/2", "lovers", "love", "endgame", "hard", "bandido-mini", "true", "no", "", "my theme"]
DATES = ["2027-01-31", "2027-1-2", "2027-04-31", "2027-02-29", "2028-02-29", "2100-02-29", "0000-01-01", "27-01-01"]


def reader_says(document):
    try:
        game = from_json(document)
        if is_challenge(game):
            challenge_of(game)
    except BandidaError as error:
        return str(error)
    return None


class Typist(Random):
    """Values that are right, right but untidy, or just wrong."""

    def untidy(self, text):
        for change in (str.swapcase, " {} ".format, lambda text: text.replace("-", "\u2013").replace(",", ", ")):
            text = change(text) if self.random() < 0.2 else text
        return text

    def card(self):
        halves = self.choice(["W-x", "x-E", "SN-ES", "NS-NES", "WSN-NS", "NSW - NES", "x-x", "W-x", "NN-x", "E-W", "W"])
        return self.untidy(halves + self.choice(["", f":{self.choice(list(Kind))}", ":bandido", "", ""]))

    def move(self):
        cell = self.choice(["2,0", "2,0", "-1,-2", "999999,0", "1234567,0", "2"])
        place = f"{self.card()} {cell} {self.choice('EEEENSWX')}"
        move = self.choice(
            [place, place, f"remove {cell}, 1,1", "exchange W-x, N-S", "discard W-x", "pass", "exchange"]
        )
        return self.untidy(self.choice(["{}", "{}", "1. {};", "  3  1  {}", "#{}"]).format(move))

    def number(self):
        return self.choice([lambda number: number, lambda number: self.untidy(str(number))])(self.choice(NUMBERS))

    def cards(self):
        return [self.card()] * self.choice([0, 1, 1, 1, 4, 5, 7])

    def deck(self):
        cards = self.choice([self.cards(), {self.card(): self.number()}, {"W-x": 9, "W-E": 9}, {}])
        return self.choice([cards, {"about": 1, "cards": cards}, {"mine": {"cards": cards}}, {"Cards": cards}])

    def value(self, key):
        fitting = {
            "hands": lambda: [self.cards()] * self.choice([0, 1, 1, 1, 1]) + [[]] * self.choice([0, 3, 4]),
            "pile": self.cards,
            "rules": lambda: {self.choice([*HOUSE_RULES, "other"]): self.choice([True, "False", 1, None])},
            "date": lambda: self.untidy(self.choice(DATES)),
            **dict.fromkeys(["start", "reshuffle_seed", "max_cards", "par", "seed", "generator"], self.number),
            **dict.fromkeys(["table", "moves", "solution"], lambda: [self.move()]),
            **dict.fromkeys(["rest_unknown", "deck"], self.deck),
        }
        word = self.untidy(self.choice(WORDS))
        anything = self.choice([word, word, word, [word], None, True, [], {}, [1], self.choice(NUMBERS[:9])])
        return fitting[key]() if key in fitting and self.random() < 0.85 else anything

    def key(self):
        key = self.choice([*KEYS, *CHALLENGE_KEYS, *HOUSE_RULES])
        cut = self.randrange(len(key))
        return self.choice(
            [key.title(), key.replace("_", "-"), key[:cut] + key[cut + 1 :], key[:cut] + "e" + key[cut:]]
        )


def assert_agreement(document):
    refusal = reader_says(document)
    if not BEYOND_A_SCHEMA.search(refusal or ""):
        assert VALIDATOR.is_valid(document) == (refusal is None), (document, refusal)
    return refusal is None


def test_the_file_is_what_the_code_makes():
    Draft202012Validator.check_schema(VALIDATOR.schema)
    assert FILE.read_text() == schema_text(), "run: python -m puzzlegen.challenges.schema"


@pytest.mark.parametrize("key", [*KEYS, *CHALLENGE_KEYS])
def test_they_agree_on_any_value(key):
    typist = Typist(key)
    documents = [(GAME if key in KEYS else CHALLENGE) | {key: typist.value(key)} for _ in range(40)]
    assert set(map(assert_agreement, documents)) == {True, False}


def test_they_agree_on_any_key():
    typist = Typist(1)
    documents = [typist.choice([GAME, CHALLENGE]) | {typist.key(): None} for _ in range(200)]
    assert set(map(assert_agreement, documents)) == {True, False}


@pytest.mark.parametrize(
    ("document", "taken"),
    [
        (GAME | {"pile": ["W-x:bandido"]}, False),
        (GAME | {"max_cards": 10**10}, False),
        (GAME | {"rest_unknown": {}}, False),
        (GAME | dict.fromkeys(CHECK_KEYS), False),
        (CHALLENGE | {"themes": ["christmas"]}, True),
        ({"id": 1, "game": CHALLENGE}, True),
        ({"game": {"hands": [[]]}}, False),
    ],
)
def test_they_agree_on(document, taken):
    assert assert_agreement(document) == VALIDATOR.is_valid(document) == taken
