"""Rate every move of a game by playouts, from what its player could see and nothing else.

The best of several noisy estimates is too high. So the best other move is chosen on some shuffles, and then measured
against the move played on others. The work goes in rounds over the whole game, so a short time limit gives coarse
figures for all moves rather than none for the last. Playouts are counted and seeded by the move's number, so the
figures repeat, on any number of threads.
"""

import math
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from threading import Lock
from typing import NamedTuple

from solver.engines.budget import Budget
from solver.game.moves import Move
from solver.game.position import Status
from solver.game.record import Game
from solver.jit.threads import run_together
from solver.players.autoplay import Skill
from solver.players.lookahead import Lookahead
from solver.players.view import Hands, View, views
from solver.review.ratings.chance import Chance, gap_interval, log_odds
from solver.review.ratings.level import level_of
from solver.review.ratings.rated_moves import THRESHOLDS, Grade, RatedMove, Ratings, Rival


class Heat(NamedTuple):
    """A step in choosing the rival. The moves that did best in the one before take part."""

    moves: int
    playouts: int  # for each


# A playout of a whole game takes up to a millisecond, so these counts keep a long game near 15 seconds of one core.
FIRST_HEATS = (Heat(4, 16), Heat(2, 24))
SECOND_HEATS = (Heat(6, 40), Heat(2, 100))  # in the last round
HORIZON = 8  # a short playout has so many moves, and the network guesses the rest: quick, but no honest chance
EQUAL = 0.03  # a move that ends the heats this close to the rival is as good an answer
# Playouts of the move played and of its rival: two rounds for all moves, one for suspects, one for the worst.
ROUNDS = (32, 96, 200, 400)
ROUNDS_FOR_ALL = 2
SUSPECT = 0.06  # the cost, or with `LUCKY` the luck, from which on a move gets the third round
LUCKY = 0.08
MOST_WORST = 4  # moves in the last round, shared among the players; each may have two
LUCK_PLAYOUTS = 32  # short ones, before the draws and after them
FINAL_PLAYOUTS = 400  # for the position in which the record ends
_SEEDS_A_MOVE = len(ROUNDS) + len(FIRST_HEATS) + len(SECOND_HEATS)

OnProgress = Callable[[int, int], None]


def rate_moves(
    game: Game, hands: Hands, skill: Skill | None, budget: Budget, jobs: int, on_progress: OnProgress
) -> Ratings:
    """`skill` is that of the player who plays the positions out; by default the one who fits the game's own moves.

    Ctrl-C stops the budget, and gives what is known by then. `on_progress` gets the steps done, and all of them.
    """
    by_seat = [views(game, hands, seat) for seat in range(len(game.hands))]
    of_movers = [by_seat[position.mover][number] for number, position in enumerate(game.positions())]
    skill = skill or level_of(of_movers, game.moves)
    trials = [
        _Trial(number, move, before, by_seat[before.seat][number], skill)
        for number, (move, before) in enumerate(zip(game.moves, of_movers, strict=False), 1)
    ]
    crew, now = _Crew(budget, jobs, on_progress, steps=sum(ROUNDS[:ROUNDS_FOR_ALL]) * len(trials)), None
    try:
        for index, playouts in enumerate(ROUNDS):
            due = _due(trials, index, len(game.hands))
            crew.run([partial(trial.play_round, index) for trial in due], playouts if index < ROUNDS_FOR_ALL else 0)
        if game.position.status is Status.PLAYING:
            look = Lookahead(of_movers[-1])
            (outcomes,) = look.play([None], FINAL_PLAYOUTS, 0, budget, ordinary=skill is Skill.ORDINARY)
            now = Chance.of(outcomes.tolist())
    except KeyboardInterrupt:
        budget.stop.set()
    return Ratings(tuple(trial.rated for trial in trials), hands, skill, now, cut_short=budget.over)


def _due(trials: Sequence["_Trial"], index: int, players: int) -> list["_Trial"]:
    """The moves that get this round, the costliest first."""
    trials = sorted(trials, key=lambda trial: -trial.rated.cost)
    if index < ROUNDS_FOR_ALL:
        return trials
    if index == ROUNDS_FOR_ALL:
        return [trial for trial in trials if trial.rated.cost >= SUSPECT or abs(trial.rated.luck) >= LUCKY]
    # Each player's moves compete only with each other, or else one's rating would depend on the others' hands.
    due, places = [], dict.fromkeys(range(1, players + 1), max(2, MOST_WORST // players))
    for trial in trials:
        if trial.rated.cost >= THRESHOLDS[Grade.MISTAKE].estimated and places[trial.rated.player]:
            places[trial.rated.player] -= 1
            due.append(trial)
    return due


class _Trial:
    """One move against its rival. `before` and `after` are what its player saw."""

    def __init__(self, number: int, played: Move, before: View, after: View, skill: Skill) -> None:
        self.rated = RatedMove(number, before.seat + 1, played)
        self._before, self._after, self._ordinary = before, after, skill is Skill.ORDINARY
        self._rivals: list[Move] = []  # the best first, and then its equals
        self._ours: list[float] = []  # the outcomes of the playouts of the move played
        self._theirs: list[float] = []
        self._swing = 0.0  # what the draws did to the log-odds of short playouts
        self._drawn: Chance | None = None  # by whole playouts from after the draws, if they seem to matter much

    @cached_property
    def _look(self) -> Lookahead:
        return Lookahead(self._before)

    @property
    def _favourites(self) -> list[Move]:
        return self._look.ordinary_moves if self._ordinary else list(self._look.values)

    def play_round(self, index: int, budget: Budget) -> None:
        if index == 0:
            self._rivals = self._choose_rivals(FIRST_HEATS, len(ROUNDS), budget)
            self._swing = self._guess_swing(budget)
            self.rated = replace(self.rated, natural=self._favourites[:1] == [self._look.listed(self.rated.played)])
        elif not any((*self._ours, *self._theirs)):
            return  # hopeless, as half the moves of many a lost game are
        elif index > ROUNDS_FOR_ALL:
            self._choose_again(budget)
        games, seed = sum(ROUNDS[: index + 1]) - len(self._ours), self._seed(index)  # a new rival starts from none
        moves = [self.rated.played, *self._rivals[:1]]
        ours, *theirs = self._look.play(moves, games, seed, budget, ordinary=self._ordinary).tolist()
        self._ours += ours
        self._theirs += theirs[0] if theirs else []
        if index == ROUNDS_FOR_ALL and self._swing and abs(self.rated.luck) >= LUCKY:
            (after,) = Lookahead(self._after).play([None], len(self._ours), seed, budget, ordinary=self._ordinary)
            self._drawn = Chance.of(after.tolist())
        if chance := Chance.of(self._ours):
            self.rated = replace(self.rated, chance=chance, rival=self._rival(), luck=self._luck(chance.estimate))

    def _choose_rivals(self, heats: Sequence[Heat], first_stage: int, budget: Budget) -> list[Move]:
        """Among the moves that the playouts' own player likes best: the players could have found those too."""
        look, played = self._look, self._look.listed(self.rated.played)
        if look.short_win and look.short_win != played:
            return [look.short_win]
        field = [move for move in self._favourites if move != played]
        equals = field[:1]
        for stage, heat in enumerate(heats, first_stage):
            if len(field := field[: heat.moves]) < 2:
                break
            rows = look.play(field, heat.playouts, self._seed(stage), budget, HORIZON, ordinary=self._ordinary)
            if not rows.any():
                break
            means = dict(zip(field, rows.mean(axis=1).tolist(), strict=True))
            field.sort(key=lambda move: -means[move])
            equals = [move for move in field if means[move] >= means[field[0]] - EQUAL]
        return equals

    def _choose_again(self, budget: Budget) -> None:
        """The better move of a mistake is shown to the players, so it is worth a longer search."""
        rivals = self._choose_rivals(SECOND_HEATS, len(ROUNDS) + len(FIRST_HEATS), budget)
        if not budget.over:
            if rivals[0] != self._rivals[0]:
                self._ours, self._theirs = [], []
            self._rivals = rivals

    def _rival(self) -> Rival | None:
        if not (chance := Chance.of(self._theirs)):
            return None
        best, *equals = self._rivals
        return Rival(best, chance, gap_interval(self._ours, self._theirs), best == self._look.short_win, tuple(equals))

    def _guess_swing(self, budget: Budget) -> float:
        """Both ends are judged from the same seat and at the same later move, so that only the draws differ."""
        if self._after.position.status is not Status.PLAYING or self._after.unseen == self._before.unseen:
            return 0.0
        before = self._look.play([self.rated.played], LUCK_PLAYOUTS, self._seed(0), budget, HORIZON)
        after = Lookahead(self._after).play([None], LUCK_PLAYOUTS, self._seed(0), budget, HORIZON - 1)
        return log_odds(after.mean()) - log_odds(before.mean()) if after.size else 0.0

    def _luck(self, chance: float) -> float:
        if (status := self._after.position.status) is not Status.PLAYING:
            return (status is Status.WON) - chance
        if self._drawn:
            return self._drawn.estimate - chance
        odds = chance * math.exp(self._swing)
        return odds / (odds + 1 - chance) - chance

    def _seed(self, stage: int) -> int:
        return self.rated.number * _SEEDS_A_MOVE + stage


class _Crew:
    """Threads that take tasks in order for as long as the budget lasts."""

    def __init__(self, budget: Budget, jobs: int, on_progress: OnProgress, steps: int) -> None:
        self._budget, self._jobs, self._on_progress = budget, jobs, on_progress
        self._done, self._steps = 0, steps
        self._lock = Lock()

    def run(self, tasks: Sequence[Callable[[Budget], None]], steps_each: int) -> None:
        waiting, own = deque(tasks), self._budget.part()

        def take() -> Callable[[Budget], None] | None:
            with suppress(IndexError):
                return waiting.popleft()
            return None

        def work() -> None:
            while not own.over and (task := take()):
                task(own)
                with self._lock:
                    self._done += steps_each
                    self._on_progress(self._done, self._steps)

        if self._jobs == 1:
            work()
        else:
            run_together([work] * self._jobs, own.stop)
