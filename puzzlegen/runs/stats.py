"""How many shuffled deals can be won."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver.core.budget import Budget
from solver.core.intervals import wilson
from solver.core.result import Verdict
from solver.game.deals import Deck, deal
from solver.game.position import Mode


class Outcome(NamedTuple):
    verdict: str
    cards: int | None  # the length of the win that was found
    shortest: bool


@dataclass(frozen=True, kw_only=True)
class Survey:
    """Which deals are solved, and with what effort for each."""

    mode: Mode
    players: int
    start: int
    deck: Deck
    positions: int | None
    time_limit: float | None = None
    shortest: bool = False

    def outcomes(self, seeds: range) -> list[Outcome]:
        from puzzlegen.challenges.proofs import search
        from puzzlegen.runs.kernel import load_kernel

        load_kernel()
        outcomes = []
        for seed in seeds:
            game = deal(seed, mode=self.mode, players=self.players, start=self.start, deck=self.deck)
            result = search(game.opening, Budget(self.time_limit, self.positions), shortest=self.shortest)
            outcomes.append(Outcome(str(result.verdict), result.cards, result.shortest))
        return outcomes

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"mode": str(self.mode), "deck": self.deck.name}


class Tally:
    def __init__(self) -> None:
        self.verdicts: Counter[str] = Counter()
        self.lengths: Counter[int] = Counter()
        self.proven_shortest = 0

    def add(self, outcomes: Iterable[Outcome]) -> None:
        for verdict, cards, shortest in outcomes:
            self.verdicts[verdict] += 1
            if cards is not None:
                self.lengths[cards] += 1
                self.proven_shortest += shortest

    @property
    def count(self) -> int:
        return self.verdicts.total()

    @property
    def interval(self) -> tuple[float, float]:
        """The low end counts every undecided deal as lost, and the high end counts it as won."""
        won, undecided = self.verdicts[Verdict.SOLVABLE], self.verdicts[Verdict.UNKNOWN]
        return wilson(won, self.count)[0], wilson(won + undecided, self.count)[1]

    def to_json(self) -> dict[str, Any]:
        return {
            "count": self.count,
            **{str(verdict): self.verdicts[verdict] for verdict in Verdict},
            "interval": list(self.interval),
            "lengths": {str(cards): self.lengths[cards] for cards in sorted(self.lengths)},
            "proven_shortest": self.proven_shortest,
        }
