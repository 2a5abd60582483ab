"""Telling a misspelt key of ours from a publisher's own key.

What is refused here must never grow, because a file that opened once goes on opening. See keys.py for the slips that
only earn a warning.
"""

import re
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher
from functools import cache
from itertools import permutations

from solver.game.cards import plain_text
from solver.game.errors import GameFileError, quote

# Real words that a publisher may use, though each is one slip away from a key of ours.
OTHER_WORDS = frozenset({"code", "model", "more", "node", "star", "stars", "stat", "file", "tile", "roles", "formal"})
OTHER_NAMES = {"houserules": "rules", "reshuffle": "reshuffle_seed", "gamemode": "mode", "drawpile": "pile"}
LONG_KEY = 8  # from here on, two slips still leave a key plain to see
LONGEST_KEY = 100  # only so much of a key is compared


def refuse_slips(keys: Collection[str], ours: Collection[str]) -> None:
    """A slip would be kept as a publisher's key, and its value silently ignored."""
    for key in keys:
        if key not in ours and (near := _slip_for(key, ours, keys)):
            raise GameFileError(f'unknown key {quote(key)}: did you mean "{respelt(key, ours) or near}"?')


def respelt(key: str, ours: Iterable[str]) -> str | None:
    """The one of our keys that this is, but for letter case, separators, the order of its words, and plurals."""
    letters = _letters(key)
    return next((name for name in ours if _spellings(name).fullmatch(letters)), None)


def mistyped(key: str, ours: Iterable[str]) -> str | None:
    """The one of our keys that this is, but for a slip of the finger."""
    letters = _letters(key)
    return next((name for name in ours if _alike(letters, name.replace("_", ""))), None)


def _letters(key: str) -> str:
    return re.sub(r"[\W_]", "", plain_text(str(key)[:LONGEST_KEY]))


@cache
def _spellings(name: str) -> re.Pattern[str]:
    words = [re.sub("y$", "(?:y|ie)", word.removesuffix("s")) + "s?" for word in name.split("_")]
    return re.compile("|".join(map("".join, permutations(words))))


def _slip_for(key: str, ours: Iterable[str], given: Collection[str]) -> str | None:
    bare = re.sub(r"[\s_-]", "", str(key)[:LONGEST_KEY].lower())
    for name in ours:
        word = name.replace("_", "")
        if bare == word or (name not in given and (OTHER_NAMES.get(bare) == name or _alike(bare, word))):
            return name
    return None


def _alike(typed: str, word: str) -> bool:
    if typed in OTHER_WORDS or abs(len(typed) - len(word)) > 2:
        return False
    long_and_close = len(word) >= LONG_KEY and typed[:3] == word[:3] and SequenceMatcher(a=typed, b=word).ratio() > 0.8
    return _one_slip_apart(typed, word) or long_and_close


def _one_slip_apart(typed: str, word: str) -> bool:
    """One letter added, dropped or changed, or two neighbours swapped."""
    while typed and word and typed[0] == word[0]:
        typed, word = typed[1:], word[1:]
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return word in (typed[1:], swapped) or word[1:] in (typed, typed[1:])
