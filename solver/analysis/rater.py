"""Rate every move of a game by playouts, from what its player could see and nothing else.

The best of several noisy estimates is too high. So the best other move is chosen on some shuffles, and then measured
against the move played on others. The work goes in rounds over the whole game, so a short time limit gives coarse
figures for all moves rather than none for the last. Playouts are counted and seeded by the move's number, so the
figures repeat, on any number of threads.
"""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from threading import Lock
from typing import NamedTuple

from solver.analysis.chance import Chance, gap_interval
from solver.analysis.level import level_of
from solver.analysis.ratings import NOTABLE_LUCK, THRESHOLDS, Grade, RatedMove, Ratings, Rival
from solver.core.budget import Budget
from solver.core.threads import run_together
from solver.game.moves import Move
from solver.game.position import Status
from solver.game.record import Game
from solver.players.autoplay import Skill
from solver.players.lookahead import Lookahead
from solver.players.view import Hands, View, views


class Heat(NamedTuple):
    """A step in choosing the rival. The moves that did best in the one before take part."""

    moves: int
    playouts: int  # for each


FIRST_HEATS = (Heat(5, 20), Heat(2, 40))
SECOND_HEATS = (Heat(8, 60), Heat(3, 160))  # for a move that may be a mistake
HORIZON = 8  # in a heat, `good` plays so many moves and the network guesses the rest: quicker, but no honest chance
EQUAL = 0.03  # a move that ends the heats this close to the rival is as good an answer
ROUNDS = (40, 140, 320, 500)  # playouts of the move played and of its rival
ROUNDS_FOR_ALL = 2  # the later ones are for moves that may be graded down, or whose luck may be pointed out
FINAL_PLAYOUTS = 600  # for the position in which the record ends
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
            due = sorted((trial for trial in trials if trial.is_due(index)), key=lambda trial: -trial.rated.cost)
            crew.run([partial(trial.play_round, index) for trial in due], playouts if index < ROUNDS_FOR_ALL else 0)
        if game.position.status is Status.PLAYING:
            look = Lookahead(of_movers[-1])
            (outcomes,) = look.play([None], FINAL_PLAYOUTS, 0, budget, ordinary=skill is Skill.ORDINARY)
            now = Chance.of(outcomes.tolist())
    except KeyboardInterrupt:
        budget.stop.set()
    return Ratings(tuple(trial.rated for trial in trials), hands, skill, now, cut_short=budget.over)


class _Trial:
    """One move against its rival. `before` and `after` are what its player saw."""

    def __init__(self, number: int, played: Move, before: View, after: View, skill: Skill) -> None:
        self.rated = RatedMove(number, before.seat + 1, played)
        self._before, self._after, self._ordinary = before, after, skill is Skill.ORDINARY
        self._rivals: list[Move] = []  # the best first, and then its equals
        # The outcomes of the playouts: of the move played, of its rival, and from after the draws.
        self._ours: list[float] = []
        self._theirs: list[float] = []
        self._drawn: list[float] = []

    def is_due(self, index: int) -> bool:
        """Whether the move needs this round. The last one only sharpens the order of the mistakes."""
        if index < ROUNDS_FOR_ALL:
            return True
        if index == len(ROUNDS) - 1:
            return self._may_be_a_mistake
        return self.rated.cost >= THRESHOLDS[Grade.INACCURACY].estimated or self._may_be_lucky

    @property
    def _may_be_a_mistake(self) -> bool:
        return self.rated.cost >= THRESHOLDS[Grade.MISTAKE].estimated

    @property
    def _may_be_lucky(self) -> bool:
        return abs(self.rated.luck) >= NOTABLE_LUCK

    @cached_property
    def _look(self) -> Lookahead:
        return Lookahead(self._before)

    def play_round(self, index: int, budget: Budget) -> None:
        if index == 0:
            self._rivals = self._choose_rivals(FIRST_HEATS, len(ROUNDS), budget)
        elif not any((*self._ours, *self._theirs, *self._drawn)):
            return  # hopeless, as half the moves of many a lost game are
        elif index == ROUNDS_FOR_ALL and self._may_be_a_mistake:
            self._choose_again(budget)
        games, seed = ROUNDS[index], self._seed(index)
        moves = [self.rated.played, *self._rivals[:1]]
        ours, *theirs = self._look.play(moves, games, seed, budget, ordinary=self._ordinary).tolist()
        self._ours += ours
        self._theirs += theirs[0] if theirs else []
        if self._draws_matter and (index < ROUNDS_FOR_ALL or self._may_be_lucky):
            self._drawn += Lookahead(self._after).play([None], games, seed, budget, ordinary=self._ordinary)[0].tolist()
        if chance := Chance.of(self._ours):
            self.rated = replace(self.rated, chance=chance, rival=self._rival(), luck=self._luck(chance))

    def _choose_rivals(self, heats: Sequence[Heat], first_stage: int, budget: Budget) -> list[Move]:
        """Among the moves that the playouts' own player likes best: the players could have found those too."""
        look, played = self._look, self._look.listed(self.rated.played)
        if look.short_win and look.short_win != played:
            return [look.short_win]
        field = [move for move in (look.ordinary_moves if self._ordinary else look.values) if move != played]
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

    @property
    def _draws_matter(self) -> bool:
        return self._after.position.status is Status.PLAYING and self._after.unseen != self._before.unseen

    def _luck(self, chance: Chance) -> float:
        """Both ends are judged from the same seat, so that only the draws differ."""
        if (status := self._after.position.status) is not Status.PLAYING:
            return (status is Status.WON) - chance.estimate
        after = Chance.of(self._drawn)
        return after.estimate - chance.estimate if after else 0.0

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
