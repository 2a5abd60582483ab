"""Rate every move of a game by playouts, from what its player could see and nothing else.

Each move is rated on its own, with playouts that are counted and seeded by its number. So a rating depends neither on
the later moves nor on the machine. The best of several noisy estimates is too high, so the best other move is chosen
on some shuffles, and then measured against the move played on others.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engines.budget import Budget
from solver.game.moves import Move
from solver.game.position import Status
from solver.game.record import Game
from solver.jit.threads import run_together
from solver.players.autoplay import Skill
from solver.players.expert import expert_move
from solver.players.intervals import Z_95
from solver.players.lookahead import Lookahead
from solver.players.view import Hands, View, views
from solver.review.choices import is_forced
from solver.review.ratings.rated_moves import RatedMove, Ratings, Rival


class Effort(NamedTuple):
    candidates: int  # other moves, among which the rival is chosen
    heat: int  # playouts of each of them
    playouts: int  # of the move played, of its rival, and after the draws
    horizon: int  # moves of a playout, after which the network's chance stands for the rest


LEAST = Effort(candidates=4, heat=4, playouts=24, horizon=5)  # for a hopeless position, as half of many a lost game is
QUICK = Effort(candidates=4, heat=20, playouts=96, horizon=5)
CAREFUL = Effort(candidates=6, heat=40, playouts=240, horizon=8)
THOROUGH = Effort(candidates=6, heat=48, playouts=640, horizon=8)
SUSPECT, SERIOUS = 0.04, 0.08  # the costs from which on a move is rated again carefully, and then thoroughly
LUCKY = 0.10  # so much luck is measured again carefully
HARD_TO_SEE = 0.25  # a move looks natural if the network, without playouts, sees less than this share of its cost
EQUAL = 0.03  # a move that ends the heat this close to the rival is as good an answer
HOPELESS = 0.01  # below this chance no move can cost enough for a grade
# A move is as sound as the expert's own if it is among the first few that the expert looks at, and strong play puts it
# this close in log-odds.
EXPERTS_FIRST, AS_SOUND = 4, 0.15


class _OutOfTimeError(Exception):
    pass


def rate_moves(
    game: Game, hands: Hands, skill: Skill, budget: Budget, jobs: int, on_progress: Callable[[int, int], None]
) -> Ratings:
    """`skill` is that of the player who plays the positions out.

    Ctrl-C stops the budget, and gives what is known by then. `on_progress` gets the moves done, and all of them.
    """
    by_seat, positions = [views(game, hands, seat) for seat in range(len(game.hands))], list(game.positions())
    moves = [
        RatedMove(number, before.mover + 1, move, is_forced(before))
        for number, (before, move) in enumerate(zip(positions, game.moves, strict=False), 1)
    ]
    waiting, own, now = iter(moves.copy()), budget.part(), None

    def work() -> None:
        for move in waiting:
            before, after = by_seat[move.player - 1][move.number - 1 : move.number + 1]
            moves[move.number - 1] = _Trial(move, before, after, skill, own).rated()
            on_progress(sum(each.chance is not None for each in moves), len(moves))

    try:
        run_together([work] * jobs, own.stop)
        if game.position.status is Status.PLAYING and any(game.hands):
            last = Lookahead(by_seat[game.position.mover][-1])
            now = float(_play(last, [None], CAREFUL.playouts, 0, CAREFUL.horizon, skill, budget).mean())
    except KeyboardInterrupt:
        budget.stop.set()
    except _OutOfTimeError:
        pass
    return Ratings(tuple(moves), hands, skill, now, cut_short=any(move.chance is None for move in moves))


def _play(
    look: Lookahead, moves: list[Move | None], games: int, seed: int, horizon: int, skill: Skill, budget: Budget
) -> NDArray[np.float64]:
    outcomes = look.play(moves, games, seed, budget, horizon, ordinary=skill is Skill.ORDINARY)
    if outcomes.shape[1] < games:
        raise _OutOfTimeError
    return outcomes


class _Trial:
    """One move against its rival. `before` and `after` are what its player saw."""

    def __init__(self, move: RatedMove, before: View, after: View, skill: Skill, budget: Budget) -> None:
        self._move, self._after, self._skill, self._budget = move, after, skill, budget
        self._look, self._seed = Lookahead(before), 100 * move.number
        self._played = self._look.listed(move.played)
        # Only moves that the playouts' own player likes can be the rival: the players could have found those too.
        self._favourites = self._look.ordinary_moves if skill is Skill.ORDINARY else list(self._look.values)

    def rated(self) -> RatedMove:
        first = self._outcomes([self._played, *self._favourites[: LEAST.candidates]], LEAST.heat, LEAST.horizon)
        effort = LEAST if first.max() < HOPELESS else QUICK
        rated = self._measured(effort, self._rivals(effort))
        suspect = rated.cost >= SUSPECT
        if suspect or abs(rated.luck) >= LUCKY:
            rated = self._measured(CAREFUL, self._rivals(CAREFUL) if suspect else [])
        if rated.cost >= SERIOUS:
            rated = self._measured(THOROUGH, self._rivals(THOROUGH))
        if rated.graded_down and self._skill is Skill.ORDINARY and self._is_sound_for_the_expert():
            return replace(rated, rival=None, risk=rated.cost)
        return rated

    def _rivals(self, effort: Effort) -> list[Move]:
        """The best other move, and then its equals."""
        if self._look.short_win not in (None, self._played):
            return [self._look.short_win]
        others = [move for move in self._favourites if move != self._played][: effort.candidates]
        if len(others) < 2:
            return others
        means = dict(zip(others, self._outcomes(others, effort.heat, effort.horizon).mean(axis=1), strict=True))
        others.sort(key=lambda move: -means[move])
        return [move for move in others if means[move] >= max(HOPELESS, means[others[0]] - EQUAL)]

    def _measured(self, effort: Effort, rivals: list[Move]) -> RatedMove:
        both = [self._played, *rivals[:1]]
        ours, *theirs = self._outcomes(both, effort.playouts, effort.horizon)
        chance, rival, natural = float(ours.mean()), None, self._favourites[:1] == [self._played]
        if theirs and (lead := float(theirs[0].mean()) - chance) > 0:
            margin = Z_95 * float((theirs[0] - ours).std()) / math.sqrt(len(ours))
            rival = Rival(rivals[0], lead, lead - margin, rivals[0] == self._look.short_win, tuple(rivals[1:]))
            (played,), (better,) = self._outcomes(both, 1, 0)
            natural |= lead >= SUSPECT and bool(better - played < HARD_TO_SEE * lead)
            natural &= bool(played)  # the program may discard a goal card, but anyone sees that this loses at once
        luck = self._luck(chance, effort)
        return replace(self._move, chance=chance, rival=rival, luck=luck, natural=natural, playouts=effort.playouts)

    def _luck(self, chance: float, effort: Effort) -> float:
        """Both ends are judged from the same seat and at the same later move, so that only the draws differ."""
        if (status := self._after.position.status) is not Status.PLAYING:
            return (status is Status.WON) - chance
        if self._after.unseen == self._look.view.unseen:
            return 0.0
        look, games = Lookahead(self._after), min(effort.playouts, CAREFUL.playouts)
        drawn = _play(look, [None], games, self._seed, effort.horizon - 1, self._skill, self._budget)
        return float(drawn.mean()) - chance

    def _is_sound_for_the_expert(self) -> bool:
        """It may wall a tunnel in and dig for a map, which ordinary players would not follow up. That is no mistake."""
        advised = expert_move(self._look.view, budget=self._budget)
        if self._played not in [advised, *islice(self._look.values, EXPERTS_FIRST)]:
            return False
        both = _play(self._look, [self._played, advised], CAREFUL.playouts, 0, QUICK.horizon, Skill.GOOD, self._budget)
        ours, theirs = both.mean(axis=1)
        return bool(theirs * (1 - ours) <= math.exp(AS_SOUND) * ours * (1 - theirs))

    def _outcomes(self, moves: list[Move], games: int, horizon: int) -> NDArray[np.float64]:
        """On shuffles that no earlier call has used."""
        self._seed += 1
        return _play(self._look, [*moves], games, self._seed, horizon, self._skill, self._budget)
