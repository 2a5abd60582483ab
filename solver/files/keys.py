"""The keys of a game file: which are ours, which are refused, and which are kept with a warning.

Any other key is a publisher's own. But one that was meant for us and is ignored changes the game, and so the verdict.
"""

from collections.abc import Mapping
from typing import Any

from solver.files.misspellings import mistyped, refuse_slips, respelt
from solver.game.errors import GameFileError, quote
from solver.game.house_rules import FIRST_HOUSE_RULES, HOUSE_RULES

REQUIRED_KEYS = ("hands", "pile")
KEYS = (
    "format",
    "mode",
    "start",
    *REQUIRED_KEYS,
    "reshuffle_seed",
    "max_cards",
    "rules",
    "table",
    "moves",
    "rest_unknown",
)
REQUIRED_CLAIMS = ("id", "kind", "par", "difficulty", "rating")
CLAIMS = (*REQUIRED_CLAIMS, "themes", "unique", "solution")
CHALLENGE_KEYS = (*CLAIMS, "seed", "deck", "date", "title", "lesson", "generator")
SYNONYMS = {
    "house_rules": "rules",
    "game_mode": "mode",
    "draw_pile": "pile",
    "reshuffle": "reshuffle_seed",
    "shuffle_seed": "reshuffle_seed",
    "maximum_cards": "max_cards",
    "card_limit": "max_cards",
    "start_exits": "start",
}
# `bandida check --json` prints these beside the hands and the pile that are left after the moves.
CHECK_KEYS = ("status", "legal_moves", "placed", "open_tunnels")
MOST_WARNINGS = 10


def unwrapped(document: Any) -> Any:
    """The game itself, if it stands under the key `game`."""
    is_wrapped = isinstance(document, Mapping) and "game" in document and "hands" not in document
    return document["game"] if is_wrapped else document


def game_id(document: object) -> str | int | None:
    """The `id` beside the game, or else in it."""
    for holder in (document, unwrapped(document)):
        if isinstance(holder, Mapping) and type(found := holder.get("id")) in (str, int):
            return found
    return None


def check_keys(game: Mapping[str, Any]) -> None:
    if "format" not in game and all(key in game for key in CHECK_KEYS):
        raise GameFileError("it is what `bandida check` says of a game, and lacks the table: give the game file itself")
    if not any(mistyped(key, REQUIRED_KEYS) and not isinstance(value, str) for key, value in game.items()):
        raise GameFileError(
            'it is not a game file, since it lists no "hands" and "pile"; if it is the result of a command, give the '
            "game file itself"
        )
    for key in game:
        if key in FIRST_HOUSE_RULES:
            raise GameFileError(f'the house rule "{key}" belongs inside "rules"')
    refuse_slips(game, KEYS)
    for key in REQUIRED_KEYS:
        if key not in game:
            raise GameFileError(f'the key "{key}" is missing')


def key_warnings(document: object) -> tuple[str, ...]:
    """A sentence for each key of a game file that is ignored, though it was probably meant for us."""
    game = unwrapped(document)
    if not isinstance(document, Mapping) or not isinstance(game, Mapping):
        return ()
    others = [key for key, value in game.items() if key not in KEYS and value is not None]
    claims = sum(bool(respelt(key, REQUIRED_CLAIMS)) for key in others)
    in_challenge = "par" in game or claims >= len(REQUIRED_CLAIMS) - 1  # "par" may be the one that is misspelt
    advice = {key: _advice(key, game, in_challenge) for key in others}
    advice |= {
        key: 'it belongs inside "game"'
        for key, value in document.items()
        if key in KEYS and value is not None and value != game.get(key)
    }
    return tuple(f"the key {quote(key)} is ignored: {text}" for key, text in advice.items() if text)[:MOST_WARNINGS]


def _advice(key: str, game: Mapping[str, Any], in_challenge: bool) -> str | None:
    if in_challenge and key in CHALLENGE_KEYS:
        return None
    if rule := respelt(key, HOUSE_RULES) or mistyped(key, HOUSE_RULES):
        return f'"rules": {{"{rule}": true}} was probably meant' if game[key] else f'"{rule}" belongs inside "rules"'
    meant = respelt(key, KEYS) or SYNONYMS.get(respelt(key, SYNONYMS) or "")
    if not meant and in_challenge:
        meant = respelt(key, CHALLENGE_KEYS) or ("deck" not in game and mistyped(key, ["deck"])) or None
    if meant:
        return f'only "{meant}" is read, which the file has too' if meant in game else f'"{meant}" was probably meant'
    if respelt(key, ["deck"]):
        if game.get("rest_unknown") is not None:
            return 'the deck is the one in "rest_unknown"'
        return '"pile" is read as the whole pile; if it lists only the cards drawn, "rest_unknown" was meant'
    return None
