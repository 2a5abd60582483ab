"""The complete method: ask for a win of one more card, then of two, and so on, until no line is that long."""

from solver.budget import Budget
from solver.cpsat.bounds import most_cards
from solver.cpsat.model import Model
from solver.cpsat.reading import replay
from solver.cpsat.running import run
from solver.game.moves import Move
from solver.game.position import Position


class Proof:
    """Lengths count the whole game."""

    def __init__(self, position: Position, budget: Budget, workers: int) -> None:
        self.at_least = position.placed + 1  # no win is shorter
        self.at_most = position.placed + most_cards(position)  # no win is longer
        self._position = position
        self._budget = budget
        self._workers = workers
        self._model: Model | None = None

    @property
    def no_win(self) -> bool:
        return self.at_least > self.at_most

    def advance(self) -> list[Move] | None:
        """A win of `at_least` cards. If there is none, the bounds move."""
        position = self._position
        model = self._model = self._model or Model(position, self._budget, most_cards(position), position.cards_left)
        model.add_card()
        model.add_steps(2 * len(model.placings) + 2)
        won = model.won()
        while solution := run(model.logic.posed([*model.line(), *won]), self._budget, self._workers):
            if solution.holds(model.turns.over):
                return replay(model, solution).moves
            # The solution lives on what the model allows past its last step. That ends, as a game cannot stall for
            # ever: while the next card fits, no player who holds it may exchange, and each turn draws the pile down.
            model.add_steps(len(model.turns.steps) * 3 // 2)
        self.at_least += 1
        if not self.no_win and not run(
            model.logic.posed([*model.line(), *model.goes_on()]), self._budget, self._workers
        ):
            self.at_most = self.at_least - 1
        return None
