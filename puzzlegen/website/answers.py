"""All that a static site knows about a challenge's answer, sealed so that nobody reads it by accident."""

import base64
import json
from itertools import cycle

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.challenges.explain import explain
from puzzlegen.website.page import Json
from puzzlegen.website.winning_moves import EFFORTS, winning_moves


def answers_json(challenge: Challenge, key: str) -> Json:
    """`key` is the puzzle's, and is published with it: this keeps no secret from someone who sets out to cheat."""
    explanation = explain(challenge)
    solution = [step.move for step in explanation.steps]
    graph = winning_moves(challenge.game.opening, solution, EFFORTS[challenge.kind])
    text = json.dumps({"explanation": explanation.to_json(), "graph": graph}, separators=(",", ":"))
    return {"sealed": base64.b64encode(masked(text.encode(), key)).decode()}


def masked(data: bytes, key: str) -> bytes:
    """Masking twice gives the data back."""
    return bytes(byte ^ mask for byte, mask in zip(data, cycle(key.encode()), strict=False))
