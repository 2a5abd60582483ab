"""What a player can work out from a view: the value of each move, short wins, and how moves fare in playouts."""

import threading
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from solver.engines.budget import Budget
from solver.game.cards import ALARMS, Kind
from solver.game.moves import Move
from solver.game.position import Decision, Status
from solver.jit.records import array_of, blank
from solver.kernel.integers import MoveCode
from solver.kernel.table import Table
from solver.players.choice import SHORTLIST, chance, new_mind
from solver.players.knowledge import EncodedView, Knowledge
from solver.players.network import trained_network
from solver.players.ordinary.evaluation import new_evaluator
from solver.players.playouts import OWN_CHOICE, Job, think
from solver.players.short_wins import MOST_MOVES, NO_WIN, Frame, Scope, find_short_win
from solver.players.simple import simple_move
from solver.players.view import View

CANDIDATES = 128  # the length of the shortlist behind `values`
FAVOURITES = 8
POSITIONS_A_DECISION = 100  # what a playout takes from a budget; the search needs about as long for so many
# The steps, removals and slack of a `Scope`. Wins by a map get a search of their own, or the map's many
# choices would use up the steps before a plain win of more cards is found.
PLAIN_WINS, MAP_WINS = (200_000, 2, 0), (10_000, 60, 2)
_DECISIONS_A_BATCH = 1000  # between two looks at the budget, which is some hundredths of a second
_TO_THE_END = 10_000  # a horizon that no game reaches
_NO_GAMES = np.zeros(0)


class _Room(threading.local):
    """Each thread keeps these, since fresh ones would cost more than a move does. Any call may overwrite them."""

    def __init__(self) -> None:
        self.mind, self.evaluator, self.table = new_mind(), new_evaluator(), blank(Table)


_room = _Room()


class Lookahead:
    """For a position in play. One of these serves one thread at a time; its compiled calls release the GIL.

    Only `play` with the move None makes sense for a view that is not the mover's.
    """

    def __init__(self, view: View) -> None:
        if view.position.status is not Status.PLAYING:
            raise ValueError("the game is over, so there is nothing to look ahead to")
        self.view, self._encoded = view, EncodedView(view)
        self._worlds, self._job = array_of(Knowledge, 2), blank(Job)
        self._worlds[0] = self._encoded.knowledge

    @cached_property
    def values(self) -> dict[Move, float]:
        """The moves worth a look, best first, each with the network's chance of winning before its draw."""
        codes, values = self._shortlist(CANDIDATES)
        order = np.argsort(-values, kind="stable")
        return {self._encoded.decode(codes[index]): chance(float(values[index])) for index in order}

    def listed(self, move: Move) -> Move:
        """A legal move as `values` spells it. Only a map's choice has several spellings."""
        return self._encoded.decode(self._encoded.encode(move))

    @cached_property
    def sure_win(self) -> Move | None:
        """The first move of a short win that needs only known cards, whatever is drawn."""
        position = self.view.position
        alarm_may_come = len(position.pile) > self.view.exchanged and any(c.kind in ALARMS for c in self.view.unseen)
        if not alarm_may_come or not self._win_barring_alarms:
            return self._win_barring_alarms
        return self._short_win(may_draw=False)

    @property
    def short_win(self) -> Move | None:
        """A sure win, or else one that only the draw of an alarm could spoil."""
        return self.sure_win or self._win_barring_alarms

    def good_move(self) -> Move:
        if self.short_win:
            return self.short_win
        codes, values = self._shortlist(SHORTLIST)
        return self._encoded.decode(codes[values.argmax()])

    @cached_property
    def ordinary_moves(self) -> list[Move]:
        """The ordinary player's favourites, best first."""
        self.play([None], 1, 0, Budget(), 0, ordinary=True)
        moves = _room.mind["moves"]
        values = moves[len(moves) // 2 :]
        order = np.argsort(values[: _room.evaluator["choices"]], kind="stable")
        return list(map(self._encoded.decode, moves[order[:FAVOURITES]]))

    def simple_move(self, seed: int, greedy: bool) -> Move:
        game = self._encoded
        code = simple_move(_room.mind, game.setting, _room.table, game.knowledge, _signed(seed), greedy)
        return game.decode(code)

    def play(
        self,
        moves: Sequence[Move | None],
        games: int | range,
        seed: int,
        budget: Budget,
        horizon: int | None = None,
        *,
        ordinary: bool = False,
    ) -> NDArray[np.float64]:
        """A row for each first move (None: the player's own), and in it the outcome of each of the same shuffles.

        The `good` player makes the other moves, but without its search for short wins. An outcome is 1 for a win and
        0 for a loss; or if the game goes on for `horizon` more moves, the network's chance then. Game n depends only on
        the view, the seed and n. The rows are shorter than `games` if the budget ends first.

        With `ordinary`, the ordinary player plays the same shuffles instead, and the chance is that player's.
        """
        games = range(games) if isinstance(games, int) else games
        codes = [OWN_CHOICE if move is None else self._encoded.encode(move) for move in moves]
        outcomes, job = np.empty((len(moves), len(games))), self._job
        job["seed"], job["horizon"] = _signed(seed), _TO_THE_END if horizon is None else horizon
        job["ordinary"] = ordinary
        length = min(int(job["horizon"]), len(self.view.position.pile)) + 2
        batch = max(1, _DECISIONS_A_BATCH // (length * max(1, len(moves))))
        for done in range(0, len(games), batch):
            if budget.over:
                return outcomes[:, :done]
            job["first_game"] = games[done]
            for row, code in zip(outcomes, codes, strict=True):
                job["move"] = code
                budget.spend(POSITIONS_A_DECISION * self._think(row[done : done + batch]))
        return outcomes

    @cached_property
    def _win_barring_alarms(self) -> Move | None:
        return self._short_win(may_draw=True)

    def _short_win(self, may_draw: bool) -> Move | None:
        game, frames = self._encoded, array_of(Frame, MOST_MOVES + 1)
        position, scope = self.view.position, blank(Scope)
        map_is_known = position.decision is Decision.MAP or any(card.kind is Kind.MAP for card in position.cards_left)
        for effort in (PLAIN_WINS, MAP_WINS) if map_is_known else (PLAIN_WINS,):
            scope["may_draw"], (scope["steps"], scope["removals"], scope["map_slack"]) = may_draw, effort
            code = find_short_win(_room.mind, game.setting, _room.table, game.knowledge, frames, scope)
            if code != NO_WIN:
                return game.decode(code)
        return None

    def _shortlist(self, length: int) -> tuple[list[MoveCode], NDArray[np.float32]]:
        self._job["ordinary"], self._job["length"] = False, length
        self._think(_NO_GAMES)
        mind = _room.mind
        count = mind["short"]["count"]
        return mind["short"]["moves"][:count].tolist(), mind["values"][:count].copy()

    def _think(self, outcomes: NDArray[np.float64]) -> int:
        network, setting = trained_network(bool(self._job["ordinary"])), self._encoded.setting
        return think(network, _room.evaluator, _room.mind, setting, _room.table, self._worlds, self._job, outcomes)


def _signed(seed: int) -> int:
    return (seed + (1 << 63)) % (1 << 64) - (1 << 63)
