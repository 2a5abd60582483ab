"""The claims of a challenge, worked out by the search.

Each question has one true answer, so nothing here depends on which win the search happens to find.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from puzzlegen.challenges.challenge import THEME_CARDS, Theme
from solver.engines.budget import Budget
from solver.engines.result import Result, Verdict
from solver.engines.solve import final_tables, solve
from solver.game.cards import Card, Kind
from solver.game.moves import Exchange, Move, Place
from solver.game.position import Position
from solver.game.record import Game

POSITIONS = 300_000  # for all the questions about one candidate. It also keeps `verify` quick.
OBJECT_THEMES = (Theme.DYNAMITE, Theme.BACKPACK, Theme.SHOVEL)

Moves = tuple[Move, ...]


class UndecidedError(Exception):
    """A question was still open when the budget ran out."""


@dataclass(frozen=True)
class Prover:
    """Its questions share one budget. By default that counts positions, so that any machine gets the same answers."""

    budget: Budget = field(default_factory=lambda: Budget(positions=POSITIONS))

    def win(self, position: Position, without: Theme | None = None) -> Moves | None:
        result = self.search(position, without=without)
        if result.verdict is Verdict.UNKNOWN:
            raise UndecidedError
        return result.solution if result.verdict is Verdict.SOLVABLE else None

    def search(self, position: Position, *, shortest: bool = False, without: Theme | None = None) -> Result:
        result = solve(position, shortest=shortest, without=without or (), engine="search", budget=self.budget)
        if result.interrupted and not self.budget.stopped:
            raise KeyboardInterrupt  # or Ctrl-C would pass for a spent budget
        return result

    def has_one_answer(self, game: Game) -> bool:
        endings = final_tables(game.opening, cap=2, budget=self.budget)
        if len(endings.wins) < 2 and not endings.complete:
            raise UndecidedError
        return len(endings.wins) == 1

    def needs(self, game: Game, theme: Theme) -> bool:
        """An object must be needed for what it does: it is no theme if a plain card of its shape would win as well."""
        if self.win(game.opening, without=theme) is not None:
            return False
        return theme not in OBJECT_THEMES or self.win(_disarmed(game, THEME_CARDS[theme]).opening) is None


def possible_themes(solution: Moves) -> Iterator[Theme]:
    """What one win does without, no win needs."""
    kinds = {move.card.kind for move in solution if isinstance(move, Place)}
    for theme in Theme:
        if theme is Theme.EXCHANGE:
            used = any(isinstance(move, Exchange) for move in solution)
        else:
            used = theme is Theme.LOOP or bool(kinds & THEME_CARDS[theme])
        if used:
            yield theme


def _disarmed(game: Game, kinds: set[Kind]) -> Game:
    def plain(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(card._replace(kind=Kind.PLAIN) if card.kind in kinds else card for card in cards)

    return replace(game, hands=tuple(map(plain, game.hands)), pile=plain(game.pile))
