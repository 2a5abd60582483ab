"""The complete method: ask for a win of one more card, then of two, and so on, until no line is that long."""

from solver.engines.budget import Budget
from solver.engines.cpsat.bounds import most_cards
from solver.engines.cpsat.line import replay
from solver.engines.cpsat.logic import Lit
from solver.engines.cpsat.model import Model
from solver.engines.cpsat.runner import Assignment, run
from solver.game.moves import Move
from solver.game.position import Position
from solver.game.restrictions import Without

# Each card multiplies the proof's cost by about five. From here on, the next is worth putting off or sharing out.
HARD_CONFLICTS = 800
HARD_CONSTRAINTS = 150_000
# A plain turn is one step, and an exchange or an alarm takes more. A model that proves too short gets more.
STEPS_A_CARD, SPARE_STEPS = 2, 2
STEP_GROWTH = 1.5


class Proof:
    """Lengths count the whole game."""

    def __init__(self, position: Position, budget: Budget, workers: int, without: Without) -> None:
        self.at_least = position.placed + 1  # no win is shorter
        self.at_most = position.placed + most_cards(position)  # no win is longer
        self._position = position
        self._budget = budget
        self._workers = workers
        self._without = without
        self._model: Model | None = None

    @property
    def no_win(self) -> bool:
        return self.at_least > self.at_most

    @property
    def is_hard(self) -> bool:
        size = self._model.logic.size if self._model else 0
        return self._budget.spent > HARD_CONFLICTS or size > HARD_CONSTRAINTS

    def advance(self) -> list[Move] | None:
        """A win of `at_least` cards. If there is none, the bounds move."""
        position = self._position
        if not self._model:
            self._model = Model(position, self._budget, most_cards(position), position.cards_left, self._without)
        model = self._model
        model.add_card()
        model.add_steps(STEPS_A_CARD * len(model.placings) + SPARE_STEPS)
        won = model.won()
        while solution := self._ask(model, won):
            over = model.turns.over
            if legal := solution if solution.holds(over) else self._ask(model, [*won, over]):
                return replay(model, legal).moves
            # Each solution needs what the model allows past its last step. More steps end that, as no game stalls
            # for ever: whoever holds a card that fits may not exchange, and each other turn draws from the pile.
            model.add_steps(int(len(model.turns.steps) * STEP_GROWTH))
        self.at_least += 1
        if not self.no_win and not self._ask(model, model.goes_on()):
            self.at_most = self.at_least - 1
        return None

    def _ask(self, model: Model, ending: list[Lit]) -> Assignment | None:
        return run(model.logic.posed([*model.line(), *ending]), self._budget, self._workers if self.is_hard else 1)
