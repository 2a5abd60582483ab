"""What kind of challenge is wanted, and whether there can be one."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, TypeVar

from puzzlegen.challenges.challenge import THEME_CARDS, ChallengeKind, Difficulty, Theme
from puzzlegen.generator.dice import Dice
from solver.files.deals import deal
from solver.files.deck_file import DeckLike, load_deck
from solver.files.documents import one_of, whole_number
from solver.game.cards import ALARMS, Card, Kind
from solver.game.decks import DEFAULT_DECK, Deck
from solver.game.errors import BandidaError, quote
from solver.game.house_rules import NO_HOUSE_RULES, HouseRules, RuleNames
from solver.game.limits import MOST_PLAYERS
from solver.game.position import HAND_LIMIT, Mode
from solver.game.splitmix import MASK

if TYPE_CHECKING:
    from puzzlegen.challenges.grades import Grade

ENDGAME_PARS = range(3, 11)
DEAL_PARS = range(4, 7)  # shorter wins are trivial, and the reasoner does not finish longer ones
LONGEST_USUAL_DEAL, LONGEST_USUAL_ENDGAME = 5, 7  # the reasoner seldom finishes a puzzle with a longer par
SMALLEST_TABLE = 3  # cards beside the start card, in an endgame
# Those of endgames. The ranges overlap, because the reasoning and not the length makes the difficulty.
USUAL_PARS = {Difficulty.EASY: (3, 5), Difficulty.MEDIUM: (4, 5), Difficulty.HARD: (5, 6), Difficulty.EXPERT: (6, 7)}
TRICK_THEMES = {Theme.EXCHANGE: 1, Theme.MAP: 2}  # never easy, and each is as hard as so many cards more

Name = TypeVar("Name", bound=StrEnum)


class ImpossibleRequestError(BandidaError):
    """No challenge can be what was asked for, or none was found in all the tries that are allowed."""


@dataclass(frozen=True, kw_only=True)
class Request:
    """The seed chooses what is left as None."""

    kind: ChallengeKind
    mode: Mode = Mode.CATCH
    difficulty: Difficulty | None = None
    theme: Theme | None = None
    players: int | None = None
    start: int | None = None
    par: int | None = None
    deck: Deck = field(default_factory=load_deck)
    rules: HouseRules = NO_HOUSE_RULES
    small: bool = False  # an endgame with few cards on the table, for beginners
    theme_may_go: bool = False  # a date needs a challenge more than it needs the theme whose turn it is
    wanted: Callable[["Grade"], bool] | None = None  # decides in place of `difficulty`, which then only steers

    @staticmethod
    def of(
        kind: str,
        *,
        mode: str | None = None,
        difficulty: str | None = None,
        theme: str | None = None,
        par: int | None = None,
        players: int | None = None,
        start: int | None = None,
        deck: DeckLike = DEFAULT_DECK,
        rule: RuleNames = (),
    ) -> "Request":
        """From what a user wrote. Raises a BandidaError if that is wrong, or if it plainly cannot be met."""
        wanted = _member(Theme, theme, "theme")
        request = Request(
            kind=ChallengeKind(one_of(kind, "kind", list(ChallengeKind))),
            mode=_member(Mode, mode, "mode") or (Mode.ESCAPE if wanted is Theme.HOLD_THE_LADDER else Mode.CATCH),
            difficulty=_member(Difficulty, difficulty, "difficulty"),
            theme=wanted,
            par=None if par is None else whole_number(par, "par", 1, MASK),
            players=None if players is None else whole_number(players, "players", 1, MOST_PLAYERS),
            start=None if start is None else whole_number(start, "start", 5, 6),
            deck=load_deck(deck),
            rules=HouseRules.of(rule),
        )
        if reason := request.why_impossible():
            raise ImpossibleRequestError(reason)
        deal(0, mode=request.mode, players=request.players or 1, deck=request.deck)  # refuses a deck that is too small
        return request

    @property
    def cards(self) -> list[Card]:
        return self.deck.cards_for(self.mode)

    @property
    def plain_cards(self) -> list[Card]:
        return [card for card in self.deck.cards if card.kind is Kind.PLAIN]

    @property
    def theme_cards(self) -> list[Card]:
        kinds = THEME_CARDS.get(self.theme, set()) if self.theme else set()
        return [card for card in self.cards if card.kind in kinds]

    @property
    def most_players(self) -> int:
        """As many as the deck has hands for."""
        return min(MOST_PLAYERS, (sum(card.kind not in ALARMS for card in self.cards) - 1) // HAND_LIMIT)

    @property
    def usual_pars(self) -> range:
        shorter = TRICK_THEMES.get(self.theme, 0) if self.theme else 0
        least = ENDGAME_PARS[0] + (self.mode is Mode.LOVERS)
        low, high = (max(least, par - shorter) for par in USUAL_PARS[self.difficulty or Difficulty.MEDIUM])
        return range(low, high + 1)

    def words(self) -> list[str]:
        """What names the request's random stream."""
        wishes = (self.kind, self.mode, self.difficulty, self.theme, self.players, self.start, self.par, self.small)
        return list(map(str, (*wishes, *self.deck.cards, *self.rules.names)))

    def with_difficulty(self, dice: Dice) -> "Request":
        """Drawn at random for an even mix. Where candidates are rare enough as it is, any difficulty will do."""
        if self.difficulty or self.par or self.kind is ChallengeKind.DEAL:
            return self
        possible = [each for each in Difficulty if each is not Difficulty.EASY or self.theme not in TRICK_THEMES]
        return replace(self, difficulty=dice.choice(possible))

    def why_rare(self) -> str | None:
        if self.kind is ChallengeKind.DEAL:
            if self.mode is Mode.LOVERS or (self.par or 0) > LONGEST_USUAL_DEAL:
                return f"the reasoner finishes few deals of lovers, or with a par over {LONGEST_USUAL_DEAL}"
            return None
        usual = self.usual_pars
        if (self.par or 0) > LONGEST_USUAL_ENDGAME:
            return f"the reasoner finishes few endgames with a par over {LONGEST_USUAL_ENDGAME}"
        if self.difficulty and self.par and not usual[0] - 1 <= self.par <= usual[-1] + 1:
            return f"such {self.difficulty} endgames mostly have a par of {usual[0]} to {usual[-1]}"
        return None

    def why_impossible(self) -> str | None:
        deck = f"the deck {quote(self.deck.name)}"
        if self.theme is Theme.HOLD_THE_LADDER and self.mode is Mode.CATCH:
            return "the theme hold-the-ladder needs the ladder, which mode catch does not use; try escape or lovers"
        if self.theme in TRICK_THEMES and self.difficulty is Difficulty.EASY:
            return f"an easy puzzle needs no {self.theme}; ask for medium or harder"
        if self.theme in THEME_CARDS and not self.theme_cards:
            return f"the theme {self.theme} needs a card of that kind, and {deck} has no {self.theme}"
        if not any(card.first.bit_count() < 2 or card.second.bit_count() < 2 for card in self.cards):
            return f"{deck} cannot close a table: no card has a half with fewer than two mouths"
        if all(card.mouths % 2 == 0 for card in self.cards) and self.start == 5 and self.mode is not Mode.LOVERS:
            return f"{deck} cannot close 5 exits: mouths meet in pairs, and every card has an even number of them"
        pars = DEAL_PARS if self.kind is ChallengeKind.DEAL else ENDGAME_PARS
        if self.par is not None and self.par not in pars:
            return f"a generated {self.kind} has a par of {pars[0]} to {pars[-1]}, not {self.par}"
        if self.kind is ChallengeKind.DEAL:
            return None
        # The card that a backpack draws is laid in its player's third turn, or in the second if it acts at once.
        least = (self.players or 1) * (1 if self.rules.objects_at_once else 2) + 1
        longest = self.par or (self.usual_pars[-1] if self.difficulty else LONGEST_USUAL_ENDGAME)
        if self.theme is Theme.BACKPACK and longest < least:
            return f"with {self.players} players a backpack matters only from a par of {least}; ask for fewer players"
        needed = SMALLEST_TABLE + (self.par or ENDGAME_PARS[0]) + HAND_LIMIT * (self.players or 1)
        if len(self.plain_cards) < needed:
            return f"such an endgame needs at least {needed} plain cards, and {deck} has {len(self.plain_cards)}"
        return None


def _member(names: type[Name], value: str | None, place: str) -> Name | None:
    return None if value is None else names(one_of(value, place, list(names)))
