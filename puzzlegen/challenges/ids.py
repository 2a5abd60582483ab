"""An id names one puzzle, for ever.

It is a name and a digest, as in `daily-2027-03-02-3fa9c1d2`. The name says where the puzzle stands, in a calendar, a
pack or a series. The digest is of the game itself, so whatever else comes to stand there has another id. The ids that
releases 1.0 and 1.1 gave are bare names.
"""

import hashlib
import json
import re
from dataclasses import replace

from puzzlegen.challenges.challenge import Challenge

REPLACEMENT = "replacement"  # the key that says which replacement for its date a challenge is, from 1
DIGITS = 8


def named(challenge: Challenge, name: str) -> Challenge:
    """The challenge with the id that it has under this name."""
    game = replace(challenge.game, moves=(), extra={})
    digest = hashlib.sha256(json.dumps(game.to_json(), sort_keys=True).encode()).hexdigest()
    return replace(challenge, id=f"{name}-{digest[:DIGITS]}")


def name_of(challenge_id: str) -> str:
    return re.sub(f"-[0-9a-f]{{{DIGITS}}}$", "", challenge_id)


def salt_tag(challenge: Challenge) -> str | None:
    """What a salt left in the id of a day. It is "" for a public day, and None for a puzzle of another origin."""
    match = re.fullmatch(f"daily-{challenge.date}(?:-([0-9a-f]{{4}}))?", name_of(challenge.id))
    return match and (match[1] or "")
