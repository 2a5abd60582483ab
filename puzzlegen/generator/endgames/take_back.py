"""Taking cards back from a closed table, so that laying them again is a line of play."""

from collections.abc import Collection, Sequence
from typing import TypeAlias

from puzzlegen.generator.dice import Dice
from solver.game import tunnels
from solver.game.moves import Place
from solver.game.table import Table

Line: TypeAlias = tuple[int, ...]  # cards by their number in `table.cards`, in an order in which they can be laid


class ClosedTable:
    def __init__(self, table: Table) -> None:
        self.cards = table.cards
        self.joined: list[set[int]] = [set() for _ in table.cards]
        for one, other in tunnels.joints(table):
            self.joined[one].add(other)
            self.joined[other].add(one)

    def line_with(self, numbers: Collection[int], dice: Dice) -> Line:
        """These cards and all that hang on them, in a random order of play."""
        taken = set(range(len(self.cards))) - set(self._reached(numbers))
        line = []
        while taken:
            line.append(dice.choice([number for number in sorted(taken) if self.joined[number] - taken]))
            taken.remove(line[-1])
        return tuple(line)

    def longer(self, line: Line, dice: Dice) -> Line | None:
        """The line with one more card before it, if there is one that the table can spare.

        It is taken next to the others if it can be. One ragged gap is one problem; scattered gaps are trivial ones.
        """
        staying = dice.shuffled(self._reached(line)[1:])
        for number in sorted(staying, key=lambda number: self.joined[number].isdisjoint(line)):
            if len(self._reached((number, *line))) == len(staying):
                return (number, *line)
        return None

    def places(self, line: Sequence[int]) -> list[Place]:
        return [self.cards[number] for number in line]

    def staying(self, line: Line) -> list[Place]:
        """The other cards, but for the start card, in an order of play."""
        return self.places(self._reached(line)[1:])

    def _reached(self, taken: Collection[int]) -> list[int]:
        reached, barred = [0], {0, *taken}
        for number in reached:
            reached += sorted(self.joined[number] - barred)
            barred |= self.joined[number]
        return reached
