"""How a game stands after its moves. Nothing here loads an engine."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from solver.files.game_file import GameLike, as_game
from solver.game.cards import Card
from solver.game.grid import DIRECTIONS, LETTERS, Cell, Mouths, cell_name
from solver.game.moves import Move
from solver.game.position import Position, Status
from solver.game.table import Table
from solver.reasons.obstacles import Cause, hopeless
from solver.words.english import counted
from solver.words.obstacles import describe


class Reason(NamedTuple):
    """An obstacle in words."""

    cause: Cause
    text: str
    culprits: tuple[Cell, ...] = ()  # the cells that the text speaks of

    def to_json(self) -> dict[str, Any]:
        return {"cause": str(self.cause), "text": self.text, "culprits": list(map(cell_name, self.culprits))}


@dataclass(frozen=True, repr=False)
class Standing:
    """What `check` gives."""

    position: Position
    legal_moves: tuple[Move, ...]  # each distinct decision once
    hopeless: Reason | None  # the game is still in play, but for this plain cause it cannot be won

    def to_json(self) -> dict[str, Any]:
        """What `bandida check --json` prints."""
        position, table = self.position, self.position.table
        document = {
            "status": str(position.status),
            "legal_moves": list(map(str, self.legal_moves)),
            "placed": position.placed,
            "hands": list(map(_names, position.hands)),
            "pile": _names(position.pile),
            "open_tunnels": table.open_tunnels,
        }
        if position.status is Status.PLAYING:
            document |= {"player": position.mover + 1, "decision": str(position.decision)}
        else:
            document["ending"] = position.ending
        if self.hopeless:
            document["hopeless"] = self.hopeless.to_json()
        open_cells = [_cell(*each) for each in sorted(table.open_cells.items())]
        return document | {"layout": _layout(table), "open_cells": open_cells}

    def __repr__(self) -> str:
        status = "hopeless" if self.hopeless else self.position.status
        placed, moves = counted(self.position.placed, "card"), counted(len(self.legal_moves), "legal move")
        return f"<Standing: {status}, {placed} placed, {moves}>"


def check(game: GameLike) -> Standing:
    """Replay a game's moves, and say how it stands.

    Args:
        game: A `Game`, or its file as a dict.

    Returns:
        The position, its legal moves, and a plain cause if the game can no longer be won. Without such a cause it
        may be lost all the same: `solve` decides that.

    Raises:
        BandidaError: The dict is not a game file, or one of its moves is illegal.
    """
    position = as_game(game).position
    found = hopeless(position) if position.status is Status.PLAYING else None
    reason = Reason(found.cause, describe(found), found.cells) if found else None
    return Standing(position, tuple(position.legal_moves()), reason)


def _names(cards: tuple[Card, ...]) -> list[str]:
    return list(map(str, cards))


def _layout(table: Table) -> list[dict[str, Any]]:
    return [
        {
            "card": str(place.card),
            "kind": "start" if place is table.cards[0] else str(place.card.kind),
            "placement": str(place),
            "cells": [_cell(*half) for half in place.halves],
        }
        for place in table.cards
    ]


def _cell(cell: Cell, mouths: Mouths) -> dict[str, Any]:
    return {"x": cell[0], "y": cell[1], "mouths": "".join(LETTERS[side] for side in DIRECTIONS if mouths >> side & 1)}
