"""The sentences for what went wrong with a move, and for what that teaches."""

from collections.abc import Iterable
from typing import NamedTuple

from solver.game.record import Game
from solver.review.faults import Fault, Topic
from solver.review.lessons import Lesson
from solver.words.english import counted, listed_cells
from solver.words.review.names import cards_words, move_name

MOST_LESSONS = 3


class Wording(NamedTuple):
    advice: str  # for the next game; topics that teach the same share it
    evidence: str


_HARD_GAP = "See to the gap that fewest cards fit as soon as you can"
_KEEP_A_MAP = "Keep a map until there is a gap that no card will fill"
_STAY_OPEN = "A card that fits must be laid, so until the goal cards are down, keep tunnels open in several places"
_STEER = "Steer tunnels towards each other, so that one card can join two"
_WORDINGS = {
    Topic.MISSED_WIN: Wording(
        "Always check whether the cards you know can close every tunnel", "{move} missed a win with the cards at hand"
    ),
    Topic.CLOSED_EARLY: Wording(
        "Keep a tunnel open until the goal cards are down", "{move} closed the last tunnel without {cards}"
    ),
    Topic.TOO_FEW_TUNNELS: Wording(_STAY_OPEN, "{move} left only {tunnels} open with {cards} still to be laid"),
    Topic.CLOSABLE: Wording(_STAY_OPEN, "from {move} on, you had only {squares}"),
    Topic.HOLE: Wording(
        "Every card needs two squares, so never wall in a single one",
        "{move} left a tunnel running into a one-square hole at {cells}",
    ),
    Topic.CORNERED: Wording(
        "A card that fits must be laid even where it does harm, so lead the last tunnels out into open ground",
        "at {move} there was no way round the hole at {cells}",
    ),
    Topic.TIGHT_GAP: Wording(
        "Before you hem a tunnel in, ask which cards will still fit there", "{move} left a gap at {cells} that {fit}"
    ),
    Topic.GAP_PASSED_OVER: Wording(_HARD_GAP, "{move} passed over the gap at {cells}, which {fit}"),
    Topic.GAP_NOT_REMOVED: Wording("Use the map on the hardest gap", "{move} left the gap at {cells}, which {fit}"),
    Topic.GAP_CARD_SPENT: Wording(
        "Save a card that fits a hard gap for that gap", "{move} spent a card that fits {cells}, and then {fit} there"
    ),
    Topic.MAP_SPENT: Wording(_KEEP_A_MAP, "{move} spent the map too soon"),
    Topic.NO_MAP_LEFT: Wording(_KEEP_A_MAP, "the last one was spent at {move}"),
    Topic.MAP_KEPT: Wording("When the table has gone wrong, play the map", "{move} kept the map back"),
    Topic.GOAL_KEPT: Wording(
        "Lay a goal card while there is still room for it", "{move} kept {cards} back, though it fitted"
    ),
    Topic.GOAL_GIVEN_UP: Wording(
        "Never discard a goal card or take it off with the map, since it does not come back", "{move} gave up {cards}"
    ),
    Topic.GOAL_TAKEN: Wording(
        "Do not leave a goal card alone in a hand, where an alarm takes it, or on a table that a map must clear",
        "{move} had to give up {cards}",
    ),
    Topic.GOAL_LATE: Wording(
        "While you wait for a goal card, keep three or four tunnels close together, so that a few cards can finish",
        "after {move} {cards} was still in the pile",
    ),
    Topic.LADDER_SPENT: Wording(
        "The ladder is a dead end too, so save it for a lone tunnel",
        "{move} spent the ladder with {tunnels} still open",
    ),
    Topic.DEAD_END_SPENT: Wording(
        "Save dead ends for the last tunnels, or for one that nothing else closes",
        "{move} spent a dead end with {tunnels} still open",
    ),
    Topic.MISSED_JOIN: Wording(
        "Look first for a card that joins open tunnels to each other",
        "{move} met {tunnels} where a card in hand could join {against}",
    ),
    Topic.LED_AWAY: Wording(_STEER, "{move} led a tunnel to {cells}, which is {count} squares from the others"),
    Topic.SPREAD: Wording(
        "Once the tunnels are few, choose the card that opens fewest, and steer the ends towards each other",
        "after {move} you had them down to {count}, but they grew to {against}",
    ),
    Topic.MORE_TUNNELS: Wording(
        "Keep the open tunnels few", "{move} left {tunnels} open where another move left {against}"
    ),
    Topic.UNFINISHED: Wording(
        "Count the cards that you can still lay: each open end needs one, unless a card joins two",
        "{move} left {tunnels} open",
    ),
    Topic.FORK_KEPT: Wording(
        "Get rid of cards with many exits while you can do so safely", "{move} kept a card with {count} exits"
    ),
    Topic.PASSED: Wording(
        "After an exchange, lay a card that helps", "{move} passed, though {cards} would have helped"
    ),
    Topic.NOT_PASSED: Wording("After an exchange you may pass", "{move} laid a card where passing was better"),
    Topic.WRONG_WAY_ROUND: Wording("Try each card both ways round", "{move} laid {cards} the wrong way round"),
    Topic.CARD_NEEDED: Wording(
        "Before you spend a card, see where else it is needed",
        "{move} parted with {cards}, which the win lays on {cells}",
    ),
    Topic.TOO_EARLY: Wording(
        "The order of the cards decides what is drawn in time", "{move} laid {cards} earlier than the win does"
    ),
    Topic.CELL_NEEDED: Wording(
        "Find the card for each open end before you lay the first", "{move} covered {cells}, where the win lays {cards}"
    ),
}


def what_it_did(fault: Fault, move: str = "It") -> str:
    """For the fault of one move."""
    return _filled(_WORDINGS[fault.topic].evidence, fault, move)


def lesson_text(game: Game, lesson: Lesson) -> str:
    advice, evidence = _WORDINGS[lesson.fault.topic]
    if not lesson.move:
        return f"{advice}."
    return f"{advice}: {_filled(evidence, lesson.fault, move_name(game, lesson.move))}."


def distinct(lessons: Iterable[Lesson]) -> tuple[Lesson, ...]:
    """The first few that give different advice."""
    firsts: dict[str, Lesson] = {}
    for lesson in lessons:
        firsts.setdefault(_WORDINGS[lesson.fault.topic].advice, lesson)
    return tuple(firsts.values())[:MOST_LESSONS]


def _filled(template: str, fault: Fault, move: str) -> str:
    count, against = fault.amount, fault.against
    return template.format(
        move=move,
        cells=fault.cells and listed_cells(fault.cells),
        cards=fault.cards and cards_words(fault.cards),
        squares=counted(count, "open square"),
        tunnels=counted(count, "tunnel"),
        fit=f"only {count} of the {against} cards left fit{'s' * (count == 1)}" if count else "no card left fits",
        count=count,
        against=against,
    )
