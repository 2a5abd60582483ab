"""Judging a player's answer to a challenge, by the reference rules alone."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from puzzlegen.challenges.challenge import ChallengeLike, as_challenge
from solver.files.documents import items, parse_document
from solver.files.game_file import GameLike, as_game
from solver.game.cards import plain_text
from solver.game.errors import BandidaError, located, quote
from solver.game.limits import MOST_MOVES
from solver.game.moves import LIST_NOTE, Move, parse_move
from solver.game.position import Status
from solver.game.record import Game

_HEADING = ["move", "player", "card"]  # of the lists of moves that the commands print
_FENCE = re.compile(r"^[^\w\n`~]{0,9}(?:`{3,9}|~{3,9}) ?(?!pass\b)[\w-]*[^\S\n]*$", re.MULTILINE)
# What else a chat puts around moves: quotes, and the marks of code, quotations, emphasis and spoilers.
_CHAT_MARKS = re.compile("[\"'\u00ab\u00bb\u2018-\u201f\u2039\u203a`*_|]|>!?|!<")
_MOVE_START = r"(?:pass|remove|discard|exchange|[neswx]+-[a-z:0-9]+ -?[0-9]+,)"
_BETWEEN_MOVES = re.compile(f";|, ?(?={_MOVE_START})", re.IGNORECASE)


@dataclass(frozen=True)
class Score:
    id: str  # of the challenge
    status: Status  # "playing" if the answer stops before the game is over
    cards: int  # placed by the answer
    par: int
    ending: str  # why the game is over

    @property
    def over_par(self) -> int | None:
        """None unless the answer wins."""
        return self.cards - self.par if self.status is Status.WON else None

    def to_json(self) -> dict[str, Any]:
        heading = {"id": self.id, "status": str(self.status), "cards": self.cards}
        return heading | {"par": self.par, "over_par": self.over_par, "ending": self.ending}


def score(challenge: ChallengeLike, answer: str | Iterable[Move | str] | GameLike) -> Score:
    """Play an answer to a challenge. Any win within its limit counts, not only its own solution.

    Args:
        challenge: A `Challenge`, or its file as a dict or a `Game`. Moves that are saved in it are ignored.
        answer: A list of moves, a text with one move a line, or a saved game of this challenge. The fences,
            quotes and backticks of a chat are ignored.

    Returns:
        The `status` after the last move, the `cards` placed, and for a win how many of them are `over_par`.

    Raises:
        BandidaError: A move cannot be read or is illegal, or the saved game is of another puzzle.
    """
    challenge = as_challenge(challenge)
    game = challenge.game.after(0)
    if isinstance(answer, str):
        answer = _unfenced(answer)
        if (bare := answer.strip().strip("`\ufeff")).startswith(("{", "[")):
            answer = parse_document(bare)
    if isinstance(answer, Game | Mapping):
        saved = as_game(answer)
        if _set_up(saved) != _set_up(game):
            raise BandidaError(f"this is not a game of {quote(challenge.id)}: its table, cards or rules differ")
        answer = saved.moves
    elif isinstance(answer, str):
        answer = _moves_in(answer)
    else:
        texts = [str(move) if isinstance(move, Move) else move for move in answer]
        answer = items(texts, "the answer", "move", parse_move, MOST_MOVES)
    end = game.play(*answer).position
    return Score(challenge.id, end.status, end.placed, challenge.par, end.ending)


def _unfenced(text: str) -> str:
    """Talk around a code block is dropped, unless it may hold a move. Lines keep their numbers."""
    match _FENCE.split(text):
        case [before, block, after] if not re.search(rf"\b{_MOVE_START}", plain_text(f"{before} {after}")):
            return "\n" * before.count("\n") + block
        case parts:
            return "".join(parts)


def _moves_in(text: str) -> list[Move]:
    moves = []
    for number, line in enumerate(_CHAT_MARKS.sub("", LIST_NOTE.sub("", text)).splitlines(), 1):
        if line.split() != _HEADING:
            with located(f"line {number}"):
                moves += [parse_move(part) for part in _BETWEEN_MOVES.split(line) if plain_text(part)]
    return moves


def _set_up(game: Game) -> Game:
    """Without `max_cards`: the moves are played on the challenge, so its own limit holds."""
    hands = tuple(tuple(sorted(hand)) for hand in game.hands)
    return replace(game, hands=hands, table=tuple(sorted(game.table)), moves=(), max_cards=None, extra={})
