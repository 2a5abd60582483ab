"""Rate every move of a game by playouts, from what its player could see and nothing else.

The best of several noisy estimates is too high. So the best other move is chosen on some shuffles, and then measured
against the move played on others. The work goes in rounds over the whole game, so a short time limit gives coarse
figures for all moves rather than none for the last. Playouts are counted and seeded by the move's number, so the
figures repeat, on any number of threads.
"""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from threading import Lock

from solver.analysis.chance import Chance, gap_interval
from solver.analysis.ratings import THRESHOLDS, Grade, RatedMove, Ratings, Rival
from solver.core.budget import Budget
from solver.core.threads import run_together
from solver.game.moves import Move
from solver.game.position import Status
from solver.game.record import Game
from solver.players.lookahead import Lookahead
from solver.players.view import Hands, View, views

HORIZON = 8  # moves of a short playout, which ends in the evaluation's guess: less noise, but not an honest chance
HEATS = ((8, 24), (3, 72))  # for choosing the rival: so many moves, and the short playouts for each
EQUAL = 0.03  # a move that ends a heat this close to the rival is as good an answer
ROUNDS = (40, 160, 200, 200, 400)  # whole playouts of the move played and of its rival
ROUNDS_FOR_ALL = 2  # the later ones are for moves that may be graded down
SUSPECT = 0.8 * THRESHOLDS[Grade.INACCURACY].estimated
LUCK_PLAYOUTS = 120  # short ones, before the draws and after them
FINAL_PLAYOUTS = 600  # for the position in which the record ends
_SEEDS_A_MOVE = len(HEATS) + len(ROUNDS) + 1

OnProgress = Callable[[int, int], None]


def rate_moves(game: Game, hands: Hands, budget: Budget, jobs: int, on_progress: OnProgress) -> Ratings:
    """Ctrl-C stops the budget, and gives what is known by then. `on_progress` gets the steps done, and all of them."""
    by_seat = [views(game, hands, seat) for seat in range(len(game.hands))]
    movers = [position.mover for position in game.positions()]
    trials = [
        _Trial(number, move, *by_seat[movers[number - 1]][number - 1 : number + 1])
        for number, move in enumerate(game.moves, 1)
    ]
    crew, now = _Crew(budget, jobs, on_progress, steps=sum(ROUNDS[:ROUNDS_FOR_ALL]) * len(trials)), None
    try:
        for index, playouts in enumerate(ROUNDS):
            due = sorted(trials, key=lambda trial: -trial.rated.cost)
            if index >= ROUNDS_FOR_ALL:
                due = [trial for trial in due if trial.rated.cost >= SUSPECT]
            crew.run([partial(trial.play_round, index) for trial in due], playouts if index < ROUNDS_FOR_ALL else 0)
        if game.position.status is Status.PLAYING and not budget.over:
            (outcomes,) = Lookahead(by_seat[movers[-1]][-1]).play([None], FINAL_PLAYOUTS, 0, budget)
            now = Chance.of(outcomes.tolist())
    except KeyboardInterrupt:
        budget.stop.set()
    return Ratings(tuple(trial.rated for trial in trials), hands, now, cut_short=budget.over)


class _Trial:
    """One move against its rival. `before` and `after` are what its player saw."""

    def __init__(self, number: int, played: Move, before: View, after: View) -> None:
        self.rated = RatedMove(number, before.seat + 1, played)
        self._before, self._after = before, after
        self._rivals: list[Move] = []  # the best first, and then its equals
        self._ours: list[float] = []
        self._theirs: list[float] = []

    @cached_property
    def _look(self) -> Lookahead:
        return Lookahead(self._before)

    def play_round(self, index: int, budget: Budget) -> None:
        number, played, luck = self.rated.number, self.rated.played, self.rated.luck
        if index == 0:
            self._rivals = self._choose_rivals(budget)
        rows = self._look.play([played, *self._rivals[:1]], ROUNDS[index], self._seed(len(HEATS) + index), budget)
        self._ours += rows[0].tolist()
        self._theirs += rows[1].tolist() if self._rivals else []
        if not (chance := Chance.of(self._ours)):
            return
        rival = None
        if theirs := Chance.of(self._theirs):
            best, *equals = self._rivals
            sure = best == self._look.sure_win
            rival = Rival(best, theirs, gap_interval(self._ours, self._theirs), sure, tuple(equals))
        if index == ROUNDS_FOR_ALL - 1:
            luck = self._luck(chance.estimate, budget)
        luck = min(max(luck, -chance.estimate), 1 - chance.estimate)
        self.rated = RatedMove(number, self.rated.player, played, chance, rival, luck)

    def _choose_rivals(self, budget: Budget) -> list[Move]:
        look, played = self._look, self._look.listed(self.rated.played)
        if look.sure_win and look.sure_win != played:
            return [look.sure_win]
        means = {move: value for move, value in look.values.items() if move != played}
        for heat, (width, playouts) in enumerate(HEATS):
            field = list(means)[:width]
            if len(field) > 1 and (rows := look.play(field, playouts, self._seed(heat), budget, HORIZON)).size:
                means = dict(sorted(zip(field, rows.mean(axis=1).tolist(), strict=True), key=lambda pair: -pair[1]))
        best = next(iter(means.values()), 0.0)
        return [move for move, mean in means.items() if mean >= best - EQUAL]

    def _luck(self, chance: float, budget: Budget) -> float:
        """Both ends are judged at the same later move and by the same player, so that only the draws differ."""
        if self._after.position.status is not Status.PLAYING:
            return (self._after.position.status is Status.WON) - chance
        if self._after.unseen == self._before.unseen:
            return 0.0
        seed = self._seed(_SEEDS_A_MOVE - 1)
        before = self._look.play([self.rated.played], LUCK_PLAYOUTS, seed, budget, HORIZON)
        after = Lookahead(self._after).play([None], LUCK_PLAYOUTS, seed, budget, HORIZON - 1)
        return float(after.mean() - before.mean()) if before.size == after.size == LUCK_PLAYOUTS else 0.0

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
