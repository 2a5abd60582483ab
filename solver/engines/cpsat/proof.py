"""The complete method: ask for a win of one more card, then of two, and so on, until no line is that long."""

from contextlib import suppress

from solver.engines.budget import Budget
from solver.engines.cpsat.bounds import most_cards
from solver.engines.cpsat.line import replay
from solver.engines.cpsat.logic import Lit, OutOfBudgetError, TooLargeError
from solver.engines.cpsat.model import Model
from solver.engines.cpsat.runner import Assignment, run
from solver.game.moves import Exchange, Move
from solver.game.position import Position
from solver.game.restrictions import Without

# Each card multiplies the proof's cost by about five. From here on, the next is worth putting off.
HARD_CONFLICTS = 800
HARD_CONSTRAINTS = 150_000
# A plain turn is one step, and an exchange or an alarm takes more. A model that proves too short gets more.
STEPS_A_CARD, SPARE_STEPS = 2, 2
STEP_GROWTH = 1.5


class Proof:
    """Lengths count the whole game.

    Where a shuffle has no seed, the bounds hold for every shuffle, and a win must come before it.
    """

    def __init__(self, position: Position, budget: Budget, without: Without) -> None:
        self.at_least = position.placed + 1  # no win is shorter
        self.length = self.at_least  # the next to be tried. It passes `at_least` once some shuffle has a win
        self.at_most = position.placed + most_cards(position)  # no win that is still sought is longer
        self._position = position
        self._budget = budget
        self._without = without
        self._model: Model | None = None

    @property
    def finished(self) -> bool:
        return self.length > self.at_most

    @property
    def some_shuffle_wins(self) -> bool:
        return self.length > self.at_least

    @property
    def is_hard(self) -> bool:
        size = self._model.logic.size if self._model else 0
        return self._budget.spent > HARD_CONFLICTS or size > HARD_CONSTRAINTS

    def advance(self) -> list[Move] | None:
        """A win of `length` cards. If there is none, the bounds move."""
        position = self._position
        if not self._model:
            self._model = Model(position, self._budget, most_cards(position), self._without)
        model = self._model
        model.add_card()
        model.add_steps(STEPS_A_CARD * len(model.placings) + SPARE_STEPS)
        won = model.won()
        solution = self._legal_line(model, won, sure=self.some_shuffle_wins)
        lucky = solution is not None and not all(map(solution.holds, model.turns.no_unseen_shuffle))
        if solution := self._legal_line(model, won, sure=True) if lucky else solution:
            return self._with_fewest_exchanges(model, won, replay(model, solution))
        self.at_least += not (lucky or self.some_shuffle_wins)
        self.length += 1
        if not self.finished and not self._ask(model, model.goes_on(), sure=self.some_shuffle_wins):
            self.at_most = self.length - 1
        return None

    def _legal_line(self, model: Model, ending: list[Lit], *, sure: bool) -> Assignment | None:
        while solution := self._ask(model, ending, sure=sure):
            over = model.turns.over
            if legal := solution if solution.holds(over) else self._ask(model, [*ending, over], sure=sure):
                return legal
            # Each solution needs what the model allows past its last step. More steps end that, as no game stalls
            # for ever: whoever holds a card that fits may not exchange, and each other turn draws from the pile.
            model.add_steps(int(len(model.turns.steps) * STEP_GROWTH))
        return None

    def _with_fewest_exchanges(self, model: Model, won: list[Lit], win: list[Move]) -> list[Move]:
        def exchanges(moves: list[Move]) -> int:
            return sum(isinstance(move, Exchange) for move in moves)

        if exchanges(win):
            with suppress(OutOfBudgetError, TooLargeError):  # posing adds constraints too, and must not lose the win
                cost = [(model.logic.all_of(step.buries, ~step.buries_more), 1) for step in model.turns.steps]
                posed = model.logic.posed([*model.line(), *won, model.turns.over, *model.turns.no_unseen_shuffle], cost)
                if solution := run(posed, self._budget.part(positions=HARD_CONFLICTS)):
                    return min(win, replay(model, solution), key=exchanges)
        return win

    def _ask(self, model: Model, ending: list[Lit], *, sure: bool) -> Assignment | None:
        """If `sure`, the line passes no shuffle that has no seed."""
        unshuffled = model.turns.no_unseen_shuffle if sure else []
        return run(model.logic.posed([*model.line(), *ending, *unshuffled]), self._budget)
