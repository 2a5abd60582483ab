"""All that a reader needs to solve a challenge. The picture to post and the sheet to print both lay this out."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.pictures.scene import Scene
from puzzlegen.pictures.table import table_scene
from solver.game.cards import GOAL_KINDS, Card, Kind
from solver.game.decks import ASSUMED_DECK, DEFAULT_DECK, built_in_decks
from solver.game.moves import Exchange, Place
from solver.game.position import pile_after_alarm5
from solver.game.record import Game
from solver.reasons.in_time import ordinary_reach
from solver.words import rules
from solver.words.language import date_words, joined, say, translated
from solver.words.squares import Squares

MOST_EXTRA_ROOM = 4  # squares on each side; a larger grid would make the cards too small to read
MOST_LARGE = 16  # of the pile's cards


class Row(NamedTuple):
    """Cards under a heading. Those of a pile are numbered from `first`."""

    heading: str
    cards: tuple[Card, ...]
    first: int | None = None
    small: bool = False


class Handout(NamedTuple):
    goal: str
    lesson: str
    table: Scene  # on a grid with room for the answer
    hands: list[Row]
    pile: list[Row]  # all of it, since exchanges can reach any card
    rules: str
    key: dict[Kind, str]


def handout(challenge: Challenge) -> Handout:
    game = challenge.game
    alone = len(game.hands) == 1
    hands = [
        Row(say("Your hand") if alone else say("Player {player}", player=seat), hand)
        for seat, hand in enumerate(game.hands, 1)
    ]
    pile = _pile(game) + _shuffled_pile(challenge)
    lesson, turn = _own_words(challenge, challenge.lesson), joined(rules.how_to_play(game))
    return Handout(rules.goal(game), lesson, _grid(challenge), hands, pile, turn, _key(game))


def caption(challenge: Challenge) -> str:
    """Its date and its title, or else its id."""
    names = [date_words(challenge.date) if challenge.date else "", _own_words(challenge, challenge.title)]
    return " · ".join(filter(None, names)) or challenge.id


def stand_ins(challenge: Challenge) -> list[tuple[Card, Card]]:
    """For each card that the real box lacks: a spare one of the box with the same tunnels, and then that card.

    The early days of the calendar were dealt from a deck that had its objects on other shapes.
    """
    if challenge.deck != built_in_decks()[ASSUMED_DECK]:
        return []
    game = challenge.game
    needed = Counter([*(place.card.in_hand for place in game.table), *game.opening.cards_left])
    box = Counter(built_in_decks()[DEFAULT_DECK].cards_for(game.mode))
    spare = sorted((box - needed).elements(), key=lambda card: card.kind is not Kind.PLAIN)
    pairs = []
    for card in (needed - box).elements():
        if real := next((each for each in spare if each._replace(kind=card.kind).upright() == card), None):
            spare.remove(real)
            pairs.append((real, card))
    return pairs


def _own_words(challenge: Challenge, text: str | None) -> str:
    """Only the tutorial's are translated. A publisher's title stays, also if it happens to be one of our sentences."""
    return translated(text) if text and challenge.id.startswith("tutorial-") else text or ""


def _grid(challenge: Challenge) -> Scene:
    """If the answer leaves the puzzle's squares, the grid grows alike on every side, which shows no direction."""
    table = challenge.game.opening.table
    left, top, columns, rows = squares = Squares.of(table)
    right, bottom = left + columns - 1, top + rows - 1
    answer = (cell for move in challenge.solution or () if isinstance(move, Place) for cell in move.cells)
    more = min(MOST_EXTRA_ROOM, max([0, *(max(left - x, x - right, top - y, y - bottom) for x, y in answer)]))
    return table_scene(table, squares=squares, including=[(left - more, top - more), (right + more, bottom + more)])


def _pile(game: Game) -> list[Row]:
    if not game.pile:
        return [Row(say("The pile is empty."), ())]
    reach = ordinary_reach(game.opening)
    near = Row(say("Pile, top first"), game.pile[:reach], 1, small=reach > MOST_LARGE)
    far = Row(
        say("Deeper in the pile, reached only by exchanging"),
        game.pile[reach:],
        reach + 1,
        small=len(game.pile) > MOST_LARGE,
    )
    return [near, far] if far.cards else [near]


def _shuffled_pile(challenge: Challenge) -> list[Row]:
    """A solution that passes alarm 5's shuffle holds for the order of its seed, which no reader could guess."""
    if challenge.game.reshuffle_seed is None or not _may_shuffle(challenge.game):
        return []
    game = challenge.game.after(0).play(*challenge.solution or ())
    for move, (before, after) in zip(game.moves, pairwise(game.positions()), strict=True):
        if after.reshuffled:
            pile = (*filter(None, [before.alarm]), *before.pile, *(move.cards if isinstance(move, Exchange) else ()))
            below = pile[[card.kind for card in pile].index(Kind.ALARM5) + 1 :]
            cards = pile_after_alarm5(below, game.reshuffle_seed)
            return [Row(say("The pile after alarm 5 has shuffled it"), cards, 1, small=len(cards) > MOST_LARGE)]
    return []


def _may_shuffle(game: Game) -> bool:
    kinds = {card.kind for card in game.opening.cards_left}
    return Kind.ALARM5 in kinds and bool(kinds & GOAL_KINDS)


def _key(game: Game) -> dict[Kind, str]:
    """The special cards in the order in which a reader meets them."""
    key = {card.kind: rules.about(card.kind) for card in game.opening.cards_left}
    key.pop(Kind.PLAIN, None)
    if _may_shuffle(game):
        spared = say("The ladder and Bandido's card are spared, and the pile is then shuffled.")
        key[Kind.ALARM5] = joined([key[Kind.ALARM5], spared])
    return key
