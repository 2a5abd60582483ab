"""The moves that keep a challenge winnable, proven ahead of time so that a page can give hints with no solver.

The result is a graph. Its nodes are positions from which a win has been replayed, and its edges the moves between
them. In a node that is `examined`, every other legal move is proven to lose, but for those listed as `undecided`.
A player whose moves leave the graph by a losing move has therefore lost for good, whatever they play afterwards.
"""

from collections import deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlegen.challenges.challenge import ChallengeKind
from puzzlegen.challenges.traps import has_few_moves
from solver.engines.budget import Budget
from solver.engines.result import EngineError, Result, Verdict
from solver.engines.solve import solve
from solver.game.grid import cell_name
from solver.game.moves import Exchange, Move, Remove
from solver.game.position import Position, Status
from solver.game.restrictions import Without
from solver.reasons.order import position_key


class Limits(NamedTuple):
    """Counts rather than seconds, so that a site is the same on every machine."""

    positions_a_search: int
    # Once either of these is spent, only the solution's own positions are still examined.
    searches: int
    positions: int


# An endgame's graph is small, and its limits only keep a publisher's odd file from running for ever. A deal with
# spare cards has thousands of winnable positions, so it gets those nearest to its solution.
LIMITS = {
    ChallengeKind.ENDGAME: Limits(positions_a_search=10_000_000, searches=5_000, positions=50_000_000),
    ChallengeKind.DEAL: Limits(positions_a_search=30_000, searches=200, positions=500_000),
}


@dataclass(eq=False)
class Node:
    position: Position
    wins: dict[Move, "Node"] = field(default_factory=dict)
    losses: dict[Move, Position] = field(default_factory=dict)  # each with the position that it leads to
    undecided: list[Move] = field(default_factory=list)
    examined: bool = False
    best: Move | None = None  # towards the shortest known win; following these never goes round in a circle
    length: int = 0  # of that win

    def line(self) -> list[Move]:
        """The shortest known win from here."""
        return [self.best, *self.wins[self.best].line()] if self.best else []


def winning_moves(opening: Position, solution: Sequence[Move], limits: Limits) -> list[Node]:
    """The graph's nodes, those of the solution first. `solution` must win."""
    graph = _Graph(limits)
    graph.add_win(opening, solution)
    graph.examine()
    graph.choose_best_moves()
    return graph.nodes


def label(position: Position, move: Move) -> str:
    """A move's text, the same for every order in which the table was laid. The page spells it alike."""
    if isinstance(move, Remove):
        return " ".join(["remove", *sorted(cell_name(place.cell) for place in position.removed_by(move))])
    return str(move)


class _Graph:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._searches = self._positions = 0
        self.nodes: list[Node] = []
        self._known: dict[Hashable, Node] = {}
        self._lost: set[Hashable] = set()

    def add_win(self, position: Position, line: Sequence[Move]) -> None:
        """Replay a winning line, and add its positions."""
        node = self._node(position)
        for move in line:
            position = position.play(move)
            node.wins[move] = self._node(position)
            node = node.wins[move]
        if position.status is not Status.WON or position.order_made_up:
            raise EngineError("a line that was given as a win does not win")

    def examine(self) -> None:
        """In the order found, which begins with the solution. The list grows on the way."""
        in_solution = len(self.nodes)
        for number, node in enumerate(self.nodes):
            spent = self._searches >= self._limits.searches or self._positions >= self._limits.positions
            if spent and number >= in_solution:
                return
            if has_few_moves(node.position):
                for move in node.position.legal_moves():
                    self._judge(node, move)
                node.examined = True

    def _judge(self, node: Node, move: Move) -> None:
        after = node.position.surely(move)
        verdict = self._verdict(after) if after else Verdict.UNKNOWN
        if not after or verdict is Verdict.UNKNOWN:
            node.undecided.append(move)
        elif verdict is Verdict.SOLVABLE:
            node.wins[move] = self._node(after)
        else:
            node.losses[move] = after

    def _verdict(self, position: Position) -> Verdict:
        if position.status is not Status.PLAYING:
            return Verdict.SOLVABLE if position.status is Status.WON else Verdict.UNSOLVABLE
        if (key := position_key(position)) in self._known:
            return Verdict.SOLVABLE
        if key in self._lost:
            return Verdict.UNSOLVABLE
        result = self._search(position)
        if result.verdict is Verdict.UNSOLVABLE:
            self._lost.add(key)
        elif result.verdict is Verdict.SOLVABLE:
            self.add_win(position, result.solution)
        return result.verdict

    def _search(self, position: Position) -> Result:
        result = self._solve(position, Without.NOTHING)
        self._searches += result.positions > 0  # a plain obstacle needs no search
        if any(isinstance(move, Exchange) for move in result.solution):
            # The first win may dig through the whole pile, which makes a poor hint if plain play wins too.
            plain = self._solve(position, Without.EXCHANGE)
            return plain if plain.verdict is Verdict.SOLVABLE else result
        return result

    def _solve(self, position: Position, without: Without) -> Result:
        budget = Budget(positions=self._limits.positions_a_search)
        result = solve(position, engine="search", without=without, budget=budget)
        self._positions += budget.spent
        return result

    def _node(self, position: Position) -> Node:
        if (key := position_key(position)) not in self._known:
            self._known[key] = Node(position)
            self.nodes.append(self._known[key])
        return self._known[key]

    def choose_best_moves(self) -> None:
        before: dict[Node, list[tuple[Node, Move]]] = {node: [] for node in self.nodes}
        for node in self.nodes:
            for move, after in node.wins.items():
                before[after].append((node, move))
        won = [node for node in self.nodes if node.position.status is Status.WON]
        for end in sorted(won, key=lambda node: node.position.placed):
            end.length = end.position.placed
            reached = deque([end])
            while reached:
                for node, move in before[reached.popleft()]:
                    if not node.best:
                        node.best, node.length = move, end.length
                        reached.append(node)
