"""One set-up of the game: what becomes of its deals, and how that compares with another set-up."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver.engines.budget import Budget
from solver.engines.result import Verdict
from solver.engines.solve import solve
from solver.files.deals import deal
from solver.files.deck_file import DeckLike, load_deck
from solver.files.documents import one_of
from solver.game.deals import shuffled_deal
from solver.game.decks import Deck
from solver.game.errors import BandidaError
from solver.game.house_rules import HouseRules
from solver.game.position import Mode, Position, Status
from solver.players.autoplay import Skill, play_on
from solver.players.intervals import Z_95
from solver.players.view import Hands, Witness

POSITIONS = 3_000_000


class Outcome(NamedTuple):
    verdict: str  # the solver's; or "won" or "lost", if the deal was played
    cards: int | None  # the length of the win
    shortest: bool

    @property
    def surely_won(self) -> bool:
        return self.cards is not None

    @property
    def perhaps_won(self) -> bool:
        return self.surely_won or self.verdict == Verdict.UNKNOWN


@dataclass(frozen=True, kw_only=True)
class Survey:
    """Which deals are meant, and who plays them: players of some skill, or without one the solver."""

    mode: Mode
    players: int
    start: int
    deck: Deck
    rules: HouseRules
    skill: Skill | None
    hands: Hands
    # The solver's effort for each deal:
    positions: int | None
    time_limit: float | None
    shortest: bool

    @staticmethod
    def of(
        *,
        deck: DeckLike,
        skill: str | None,
        hands: str | None,
        positions: int | None,
        time_limit: float | None,
        shortest: bool,
        **dealing: Any,
    ) -> "Survey":
        """From the arguments of `stats`."""
        if skill is None and hands is not None:
            raise BandidaError("hands needs a skill: without one the solver plays, and it sees every card")
        if skill is not None and (positions is not None or time_limit is not None or shortest):
            raise BandidaError("positions, time limit and shortest are for the solver, so they do not go with a skill")
        if time_limit is not None and not time_limit >= 0:
            raise BandidaError(f"the time limit must be a number of seconds, not {time_limit}")
        if positions is not None and positions < 1:
            raise BandidaError(f"positions must be at least 1, not {positions}")
        deck = load_deck(deck)
        game = deal(0, deck=deck, **dealing)  # checks the arguments, and puts them in their usual form
        return Survey(
            mode=game.mode,
            players=len(game.hands),
            start=game.start,
            deck=deck,
            rules=game.rules,
            skill=None if skill is None else Skill(one_of(skill, "skill", list(Skill))),
            hands=Hands.HIDDEN if hands is None else Hands(one_of(hands, "hands", list(Hands))),
            positions=POSITIONS if positions is None and time_limit is None else positions,
            time_limit=time_limit,
            shortest=shortest,
        )

    def outcomes(self, seeds: range) -> list[Outcome]:
        games = (shuffled_deal(self.deck, seed, self.mode, self.players, self.start, self.rules) for seed in seeds)
        return [self._played(game.opening, self.skill) if self.skill else self._solved(game.opening) for game in games]

    def _played(self, opening: Position, skill: Skill) -> Outcome:
        witness = Witness(opening)
        for _ in play_on(witness, skill, self.hands):
            pass
        end = witness.position
        return Outcome(str(end.status), end.placed if end.status is Status.WON else None, False)

    def _solved(self, opening: Position) -> Outcome:
        """The search on one core, where a budget of positions gives the same answer on every machine."""
        budget = Budget(self.time_limit, self.positions)
        result = solve(opening, shortest=self.shortest, engine="search", jobs=1, budget=budget)
        if result.interrupted:
            raise KeyboardInterrupt  # or Ctrl-C would be counted as a search that ran out
        return Outcome(str(result.verdict), result.cards, result.shortest)

    def to_json(self) -> dict[str, Any]:
        document: dict[str, Any] = {"mode": str(self.mode), "players": self.players, "start": self.start}
        document["deck"] = self.deck.name
        if self.rules.names:
            document["rules"] = self.rules.to_json()
        if self.skill:
            return document | {"skill": str(self.skill), "hands": str(self.hands)}
        return document | {"positions": self.positions, "time_limit": self.time_limit, "shortest": self.shortest}


class Difference:
    """How much more often a second set-up is won than the first, on the same seeds."""

    def __init__(self) -> None:
        # The deals by what the second set-up gained in them (1, 0 or -1): with every undecided one counted against it,
        # as not won on either side, and for it.
        self._least: Counter[int] = Counter()
        self._known: Counter[int] = Counter()
        self._most: Counter[int] = Counter()

    def add(self, firsts: Iterable[Outcome], seconds: Iterable[Outcome]) -> None:
        for first, second in zip(firsts, seconds, strict=True):
            self._least[second.surely_won - first.perhaps_won] += 1
            self._known[second.surely_won - first.surely_won] += 1
            self._most[second.perhaps_won - first.surely_won] += 1

    @property
    def only_first(self) -> int:
        return self._known[-1]

    @property
    def only_second(self) -> int:
        return self._known[1]

    @property
    def estimate(self) -> float:
        return (self.only_second - self.only_first) / self._known.total()

    @property
    def interval(self) -> tuple[float, float]:
        return _paired_interval(self._least)[0], _paired_interval(self._most)[1]

    def to_json(self) -> dict[str, Any]:
        return {
            "estimate": self.estimate,
            "interval": list(self.interval),
            "only_first": self.only_first,
            "only_second": self.only_second,
        }


def _paired_interval(gains: Counter[int]) -> tuple[float, float]:
    """Agresti and Min's 95% interval: Wald's, after half a pair is added to each of the four kinds of pair."""
    pairs, gained, lost = gains.total() + 2, gains[1] + 0.5, gains[-1] + 0.5
    gap = (gained - lost) / pairs
    margin = Z_95 * math.sqrt(gained + lost - pairs * gap**2) / pairs
    return max(-1.0, gap - margin), min(1.0, gap + margin)
