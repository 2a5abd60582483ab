"""What the threads of one search know together: the best win so far, and a length that no win is below."""

from collections.abc import Iterator
from dataclasses import dataclass
from threading import Lock

from solver.game.position import Position
from solver.kernel.moves import EXCHANGE, VERB
from solver.reasons.supply import supply


@dataclass(frozen=True)
class Line:
    """A win in the kernel's moves."""

    moves: list[int]
    cards: int

    @property
    def exchanges(self) -> int:
        return sum(move & VERB == EXCHANGE for move in self.moves)


@dataclass
class Proof:
    """One complete search. It has ruled out its bound only when every thread has finished its share."""

    bound: int
    salt: int
    threads: int
    finished: int = 0


class Incumbent:
    def __init__(self, position: Position, shortest: bool) -> None:
        self.shortest = shortest
        self.placed = position.placed
        self.longest = position.placed + supply(position).placements
        self.at_least = position.placed + 1
        self.best: Line | None = None
        self.found_by = ""
        # `at_least` and `proven` speak of the wins that need no unknown shuffle. These are about the others.
        self.opening: list[int] | None = None  # a line that ends at the shuffle, and might go on to win
        self.lucky_at_least = self.longest + 1
        self._proof: Proof | None = None
        self._lock = Lock()

    @property
    def bound(self) -> int:
        """The longest win that would be news."""
        return self.best.cards - 1 if self.best else self.longest

    @property
    def proven(self) -> bool:
        """There is no win but `best`'s length and longer, or none at all."""
        return self.at_least > self.bound

    @property
    def decided(self) -> bool:
        return self.proven or (self.best is not None and not self.shortest)

    def offer(self, line: Line, found_by: str) -> None:
        with self._lock:
            best = self.best
            if best is None or (line.cards, line.exchanges) < (best.cards, best.exchanges):
                self.best, self.found_by = line, found_by

    def meet_shuffle(self, opening: list[int]) -> None:
        """A complete search has met it. No shorter one did, so what they ruled out holds for every shuffle."""
        with self._lock:
            if self.opening is None:
                self.opening, self.lucky_at_least = opening, self.at_least

    def proof(self, stepwise: bool, threads: int, salts: Iterator[int]) -> Proof:
        """The complete search to work on: of the next length if `stepwise`, else of all lengths at once."""
        with self._lock:
            proof, bound = self._proof, self.at_least if stepwise else self.bound
            if proof is None or (proof.bound, proof.threads) != (bound, threads):
                proof = self._proof = Proof(bound, next(salts), threads)
            return proof

    def finish(self, proof: Proof) -> None:
        """One thread has tried all its lines."""
        with self._lock:
            proof.finished += 1
            if proof.finished == proof.threads:
                self.at_least = max(self.at_least, proof.bound + 1)

    def rule_out_below(self, cards: int) -> None:
        with self._lock:
            self.at_least = max(self.at_least, min(cards, self.longest + 1))
