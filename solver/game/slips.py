"""Telling a misspelt key of ours from a publisher's own key."""

import re
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher

from solver.game.errors import GameFileError, quote

# Real words that a publisher may use, though each is one slip away from a key of ours.
OTHER_WORDS = frozenset({"code", "model", "more", "node", "star", "stars", "stat", "file", "tile", "roles", "formal"})
OTHER_NAMES = {"houserules": "rules", "reshuffle": "reshuffle_seed", "gamemode": "mode", "drawpile": "pile"}
LONG_KEY = 8  # from here on, two slips still leave a key plain to see


def refuse_slips(keys: Collection[str], ours: Collection[str]) -> None:
    """A slip would be kept as a publisher's key, and its value silently ignored."""
    for key in keys:
        if key not in ours and (meant := _meant(key, ours, keys)):
            raise GameFileError(f'unknown key {quote(key)}: did you mean "{meant}"?')


def _one_slip_apart(typed: str, word: str) -> bool:
    """One letter added, dropped or changed, or two neighbours swapped."""
    while typed and word and typed[0] == word[0]:
        typed, word = typed[1:], word[1:]
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return word in (typed[1:], swapped) or word[1:] in (typed, typed[1:])


def _meant(key: str, ours: Iterable[str], given: Collection[str]) -> str | None:
    bare = re.sub(r"[\s_-]", "", str(key)[:100].lower())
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
