"""The moves that keep a challenge winnable, proven ahead of time so that a page can give hints with no solver.

The result is a graph. Its nodes are positions from which a win has been replayed, and its edges the moves between
them. In a node that is `examined`, every other legal move is proven to lose, but for those listed as `undecided`.
A player whose moves leave the graph by a losing move has therefore lost for good, whatever they play afterwards.
"""

from collections import deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzlegen.challenges.challenge import ChallengeKind
from solver.engines.budget import Budget
from solver.engines.frozen import solve_frozen
from solver.engines.result import EngineError, Result, Verdict
from solver.game.cards import Kind
from solver.game.grid import cell_name
from solver.game.moves import Exchange, Move, Remove
from solver.game.position import Decision, Position, Status
from solver.game.restrictions import Without


class Effort(NamedTuple):
    """Counts rather than seconds, so that a site is the same on every machine."""

    positions_a_search: int
    # Once either of these is spent, only the solution's own positions are still examined.
    searches: int
    positions: int


# An endgame's graph is small, and its limits only keep a publisher's odd file from running for ever. A deal with
# spare cards has thousands of winnable positions, so it gets those nearest to its solution.
EFFORTS = {
    ChallengeKind.ENDGAME: Effort(positions_a_search=100_000_000, searches=50_000, positions=500_000_000),
    ChallengeKind.DEAL: Effort(positions_a_search=30_000, searches=400, positions=500_000),
}


@dataclass
class _Node:
    position: Position
    wins: dict[str, int] = field(default_factory=dict)  # by a move's label, the number of the node that it leads to
    undecided: list[str] = field(default_factory=list)
    examined: bool = False
    step: int | None = None  # which move of the solution is made here

    def to_json(self, best: str | None) -> dict[str, Any]:
        others = {"best": best, "unexamined": not self.examined, "undecided": self.undecided}
        step = {} if self.step is None else {"step": self.step}
        return {"wins": self.wins} | {key: value for key, value in others.items() if value} | step


def winning_moves(opening: Position, solution: Sequence[Move], effort: Effort) -> list[dict[str, Any]]:
    """The graph as a list of nodes, with the opening first. `solution` must win."""
    graph = _Graph(effort)
    for step, number in enumerate(graph.add_win(opening, solution)[:-1]):
        graph.nodes[number].step = step
    graph.examine()
    return graph.to_json()


def label(position: Position, move: Move) -> str:
    """A move's text, the same for every order in which the table was laid. proven_adviser.js spells it alike."""
    if isinstance(move, Remove):
        return " ".join(["remove", *sorted(cell_name(place.cell) for place in position.removed_by(move))])
    return str(move)


class _Graph:
    def __init__(self, effort: Effort) -> None:
        self._effort = effort
        self._searches = self._positions = 0
        self.nodes: list[_Node] = []
        self._numbers: dict[Hashable, int] = {}
        self._losses: set[Hashable] = set()

    def add_win(self, position: Position, line: Sequence[Move]) -> list[int]:
        """Replay a winning line, and add its positions. Gives their numbers."""
        numbers = [self._number(position)]
        for move in line:
            before, position = position, position.play(move)
            numbers.append(self._number(position))
            self.nodes[numbers[-2]].wins[label(before, move)] = numbers[-1]
        if position.status is not Status.WON:
            raise EngineError("a line that was given as a win does not win")
        return numbers

    def examine(self) -> None:
        """In the order found, which begins with the solution. The list grows on the way."""
        for node in self.nodes:
            spent = self._searches >= self._effort.searches or self._positions >= self._effort.positions
            if spent and node.step is None:
                return
            for move in node.position.legal_moves():
                self._judge(node, move)
            node.examined = True

    def _judge(self, node: _Node, move: Move) -> None:
        after = node.position.play(move)
        key = _key(after)
        if after.status is Status.LOST or key in self._losses or _too_open(after):
            return
        if after.status is Status.PLAYING and key not in self._numbers:
            result = self._search(after)
            if result.verdict is Verdict.UNSOLVABLE:
                self._losses.add(key)
                return
            if result.verdict is Verdict.UNKNOWN:
                node.undecided.append(label(node.position, move))
                return
            self.add_win(after, result.solution)
        node.wins[label(node.position, move)] = self._number(after)

    def _search(self, position: Position) -> Result:
        self._searches += 1
        result = self._solve(position, Without.NOTHING)
        if any(isinstance(move, Exchange) for move in result.solution):
            # The first win may dig through the whole pile, which makes a poor hint if plain play wins too.
            plain = self._solve(position, Without.EXCHANGE)
            return plain if plain.verdict is Verdict.SOLVABLE else result
        return result

    def _solve(self, position: Position, without: Without) -> Result:
        budget = Budget(positions=self._effort.positions_a_search)
        result = solve_frozen(position, budget, without=without)
        self._positions += budget.spent
        return result

    def _number(self, position: Position) -> int:
        number = self._numbers.setdefault(_key(position), len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(_Node(position))
        return number

    def to_json(self) -> list[dict[str, Any]]:
        best = self._best_moves()
        return [node.to_json(best.get(number)) for number, node in enumerate(self.nodes)]

    def _best_moves(self) -> dict[int, str]:
        """For each node, a move towards its shortest known win. Following them never goes round in a circle."""
        before: dict[int, list[tuple[int, str]]] = {number: [] for number in range(len(self.nodes))}
        for number, node in enumerate(self.nodes):
            for move, after in node.wins.items():
                before[after].append((number, move))
        won = [number for number, node in enumerate(self.nodes) if node.position.status is Status.WON]
        best: dict[int, str] = {}
        for end in sorted(won, key=lambda number: self.nodes[number].position.placed):
            reached = deque([end])
            while reached:
                for number, move in before[reached.popleft()]:
                    if number not in best:
                        best[number] = move
                        reached.append(number)
        return best


def _too_open(position: Position) -> bool:
    """A card covers two cells, and only a map takes open cells away otherwise. This spares many a search."""
    no_map = position.decision is not Decision.MAP and all(card.kind is not Kind.MAP for card in position.cards_left)
    return no_map and len(position.table.open_cells) > 2 * position.cards_allowed


def _key(position: Position) -> Hashable:
    """Equal for positions of one game that differ only in the order of the table's cards, or of those in a hand."""
    players = tuple(player._replace(hand=tuple(sorted(player.hand))) for player in position.players)
    draw = position.alarm, position.draw_to, position.exchanging, position.discarders
    turn = position.placed, position.turn, position.decision
    return frozenset(position.table.cards), players, position.pile, turn, draw
