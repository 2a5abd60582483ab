"""What a player can work out from a view: the value of each move, and how it fares in playouts."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from solver.core.budget import Budget
from solver.game.cards import ALARMS, GOAL_KINDS
from solver.game.moves import Move
from solver.game.position import Position
from solver.game.unseen import UNKNOWN
from solver.players.odds import BATCH, Odds
from solver.players.view import View


class Lookahead:
    def __init__(self, view: View) -> None:
        self._view = view
        self._odds = Odds(self._dealt(0))
        self.values = {move: self.value(move) for move in list(self._odds.values)[:200]}
        self.sure_win: Move | None = None

    def value(self, move: Move) -> float:
        return 1 / (1 + math.exp(self._odds.values[self.listed(move)] / 2000 - 2))

    def listed(self, move: Move) -> Move:
        return self._odds.listed(move)

    def play(
        self, moves: Sequence[Move | None], games: int, seed: int, budget: Budget, horizon: int | None = None
    ) -> NDArray[np.float64]:
        rows = [np.zeros((len(moves), 0))]
        for done in range(0, games, BATCH):
            if not budget.over:
                odds = Odds(self._dealt(seed << 20 | done))
                rows.append(odds.play(moves, min(BATCH, games - done), seed << 20 | done, budget).astype(np.float64))
        return np.concatenate(rows, axis=1)

    def _dealt(self, seed: int) -> Position:
        position, cards = self._view.position, list(self._view.unseen)
        random.Random(seed).shuffle(cards)
        cards.sort(key=lambda card: card.kind in ALARMS)
        players = tuple(
            player._replace(hand=tuple(cards.pop(0) if card is UNKNOWN else card for card in player.hand))
            for player in position.players
        )
        cards.sort(key=lambda card: card.kind not in GOAL_KINDS | ALARMS)
        return replace(position, players=players, pile=tuple(cards.pop(0) if c is UNKNOWN else c for c in position.pile))
