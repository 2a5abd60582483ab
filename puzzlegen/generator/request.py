"""What kind of challenge is wanted, and whether there can be one."""

from dataclasses import dataclass, field, replace

from puzzlegen.challenges.challenge import ChallengeKind, Difficulty, Theme
from puzzlegen.generator.dice import Dice
from solver.files.deals import deal
from solver.files.deck_file import load_deck
from solver.game.cards import ALARMS, Card, Kind
from solver.game.decks import Deck
from solver.game.errors import BandidaError, quote
from solver.game.house_rules import NO_HOUSE_RULES, HouseRules
from solver.game.limits import MOST_PLAYERS
from solver.game.position import HAND_LIMIT, Mode

# A new version is needed whenever a seed would give another challenge, and the old ones must go on giving theirs.
FIRST_GENERATOR = 1  # it makes every date's challenge, for ever
GENERATOR = 2  # its easy puzzles are gentle
ENDGAME_PARS = range(3, 11)
DEAL_PARS = range(4, 10)  # shorter wins are trivial, and longer ones take too long to prove
SMALLEST_TABLE = 3  # cards beside the start card, in an endgame
# Those of endgames. The ranges overlap, because the grade and not the length makes the difficulty.
USUAL_PARS = {
    Difficulty.EASY: range(3, 6),
    Difficulty.MEDIUM: range(4, 8),
    Difficulty.HARD: range(5, 10),
    Difficulty.EXPERT: range(6, 11),
}

THEME_CARDS = {
    Theme.MAP: {Kind.MAP},
    Theme.DYNAMITE: {Kind.DYNAMITE},
    Theme.BACKPACK: {Kind.BACKPACK},
    Theme.SHOVEL: {Kind.SHOVEL},
    Theme.ALARM: set(ALARMS),
    Theme.HOLD_THE_LADDER: {Kind.LADDER},
}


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
    taught: tuple[Theme, ...] | None = None  # for the tutorial: a small table, and no other themes than these
    rules: HouseRules = NO_HOUSE_RULES
    generator: int = FIRST_GENERATOR

    @property
    def gentle(self) -> bool:
        """Whether an easy puzzle must be one that the casual player wins within a few tries.

        Any theme but the loop is a trick that this player does not see, so whoever asks for one gets the trick. And a
        whole deal in which this player brings the lovers together is too rare to be found.
        """
        if self.kind is ChallengeKind.DEAL and self.mode is Mode.LOVERS:
            return False
        return self.generator > FIRST_GENERATOR and self.theme in (None, Theme.LOOP)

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

    def words(self) -> list[str]:
        """What names the request's random stream. Any change to them changes every date's challenge."""
        wishes = (self.kind, self.mode, self.difficulty, self.theme, self.players, self.start, self.par)
        lessons = (*(self.taught or ()), self.taught is None)
        return list(map(str, (*wishes, *lessons, *self.deck.cards, *self.rules.names)))

    def with_difficulty(self, dice: Dice) -> "Request":
        """Drawn at random for an even mix. Where candidates are rare enough as it is, any difficulty will do."""
        rare_deal = self.kind is ChallengeKind.DEAL and (self.theme or self.mode is Mode.LOVERS)
        if self.difficulty or self.par or rare_deal:
            return self
        return replace(self, difficulty=dice.choice(list(Difficulty)))

    def check(self) -> None:
        """Raise ImpossibleRequestError if no search is needed to see that there is no such challenge."""
        if reason := self._why_impossible():
            raise ImpossibleRequestError(reason)
        deal(0, mode=self.mode, players=self.players or 1, deck=self.deck)  # refuses a deck that cannot be dealt

    def why_rare(self) -> str | None:
        if self.kind is ChallengeKind.ENDGAME and self.difficulty and self.par:
            usual = USUAL_PARS[self.difficulty]
            if self.par not in usual:
                return f"{self.difficulty} endgames nearly always have a par of {usual[0]} to {usual[-1]}"
        return None

    def _why_impossible(self) -> str | None:
        deck = f"the deck {quote(self.deck.name)}"
        if self.theme is Theme.HOLD_THE_LADDER and self.mode is Mode.CATCH:
            return "the theme hold-the-ladder needs the ladder, which mode catch does not use; try escape or lovers"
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
        needed = SMALLEST_TABLE + (self.par or ENDGAME_PARS[0]) + HAND_LIMIT * (self.players or 1)
        if len(self.plain_cards) < needed:
            return f"such an endgame needs at least {needed} plain cards, and {deck} has {len(self.plain_cards)}"
        return None
