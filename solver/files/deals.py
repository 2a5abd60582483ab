"""A deal from what a user asks for."""

from solver.files.deck_file import DeckLike, load_deck
from solver.files.documents import one_of, whole_number
from solver.game.cards import START_SIDES, USUAL_START
from solver.game.deals import shuffled_deal
from solver.game.decks import DEFAULT_DECK
from solver.game.house_rules import HouseRules, RuleNames
from solver.game.limits import MOST_PLAYERS
from solver.game.position import Mode
from solver.game.record import Game
from solver.game.splitmix import MASK


def deal(
    seed: int,
    *,
    mode: Mode | str = Mode.CATCH,
    players: int = 1,
    start: int = USUAL_START,
    deck: DeckLike = DEFAULT_DECK,
    rule: RuleNames = (),
) -> Game:
    """Shuffle a deck and deal it. The same arguments give the same game everywhere.

    Args:
        seed: From 0 to 2**64 - 1.
        mode: What it takes to win: "catch", "escape" or "lovers".
        players: From 1 to 4.
        start: The exits of the start card, 5 or 6.
        deck: The name of a built-in deck; or a deck file or saved game, as a path, a dict or a `Game`.
        rule: The names of the house rules to turn on. They do not change the cards that are dealt.

    Returns:
        The game before its first move.

    Raises:
        GameFileError: An argument is out of range, or the deck cannot be read or is too small.
    """
    rules = HouseRules.of(rule)
    mode = Mode(one_of(mode, "mode", list(Mode)))
    players = whole_number(players, "players", 1, MOST_PLAYERS)
    start = whole_number(start, "start", min(START_SIDES), max(START_SIDES))
    return shuffled_deal(load_deck(deck), whole_number(seed, "seed", 0, MASK), mode, players, start, rules)
