"""The ratings of a review in sentences, shared by the terminal and the page. For the proofs see `proof_story.py`."""

from collections.abc import Sequence

from solver.game.cards import Card
from solver.game.moves import Move, Place
from solver.game.position import Position
from solver.players.autoplay import Skill
from solver.players.view import Hands
from solver.review.analyse import Review
from solver.review.ratings.chance import percent
from solver.review.ratings.effects import named_cards
from solver.review.ratings.lessons import Fault, fault_of
from solver.review.ratings.rated_moves import Grade, RatedMove, Ratings
from solver.words.english import counted
from solver.words.moves import listing

MOST_DRAWS = 4
RESCUE_RULES = (
    "This file is a position, with no record of how it came about. A rescue may lay any card that is taken back, in a "
    "hand or in the pile. It ignores whose turn it is and what the objects do."
)


def caveats(review: Review) -> list[str]:
    """What keeps this review from being the one that another run would give."""
    if review.interrupted:
        return ["The analysis was interrupted; this is as far as it got."]
    if review.ratings and review.ratings.cut_short and review.game.moves:
        return ["The time limit cut the ratings short, so they are rough, and another run may differ."]
    return []


def views_differ(review: Review) -> bool:
    return review.ratings is not None and review.ratings.hands is Hands.HIDDEN and len(review.game.hands) > 1


def method(review: Review, ratings: Ratings) -> str:
    seen = "the table and all hands" if len(review.game.hands) > 1 else "the table and the hand"
    if views_differ(review):
        seen = "the table and their own hand, so it can jump from one player to the next"
    strength = "of ordinary skill" if ratings.skill is Skill.ORDINARY else "of great skill"
    return (
        f"Each chance is an estimate from what the player could see: {seen}. The unseen cards are shuffled hundreds "
        f"of times, and a program {strength} plays each shuffle out. A move is graded down only if another "
        "clearly wins more often."
    )


def tally(ratings: Ratings) -> str:
    """Such as "Of 40 moves, 37 were fine, with 2 inaccuracies and 1 blunder."."""
    grades = [move.grade for move in ratings.moves if move.chance]
    if not grades:
        return "There was no time to rate the moves." if ratings.moves else ""
    worse = [counted(grades.count(grade), grade) for grade in Grade if grade is not Grade.FINE and grade in grades]
    fine = grades.count(Grade.FINE)
    sentence = f"{fine} of {counted(len(grades), 'move')} {'was' if fine == 1 else 'were'} fine"
    sentence += f", beside {listing(worse).replace('inaccuracys', 'inaccuracies')}." if worse else "."
    unrated = len(ratings.moves) - len(grades)
    return f"{sentence} There was no time for the other {unrated}." if unrated else sentence


def fault(review: Review, rated: RatedMove) -> Fault | None:
    if rated.grade is Grade.FINE:
        return None
    return fault_of(review.hindsight.findings.positions[rated.number - 1], rated)


def chances(rated: RatedMove) -> str:
    if not (rated.chance and rated.best_chance):
        return "There was no time to rate it."
    played = f"Its chance of winning: {percent(rated.chance.estimate)}"
    if not rated.rival:
        return f"{played}. There was no other move."
    if rated.grade is Grade.FINE:
        return f"{played}. No move was clearly better."
    return f"{played}, against {percent(rated.best_chance.estimate)} with the best move.{excuse(rated)}"


def excuse(rated: RatedMove) -> str:
    return " That was hard to see: the move looks natural." if rated.natural else ""


def luck(review: Review, rated: RatedMove) -> str:
    """It follows the words "After move 7"."""
    assert rated.chance  # luck is measured from it
    positions, was = review.hindsight.findings.positions, rated.chance.estimate
    cards = drawn(positions[rated.number - 1], rated.played, positions[rated.number])
    draw = f"drawing {listing(cards)}" if cards else "the draw"
    way = "raised" if rated.luck > 0 else "lowered"
    whose = f", as player {rated.player} saw it," if views_differ(review) else ""
    return f"{draw} {way} the chance{whose} from {percent(was)} to {percent(was + rated.luck)}"


def luckiest(ratings: Ratings) -> list[RatedMove]:
    """The moves whose draws mattered most, for better or worse, in the order played."""
    notable = sorted((move for move in ratings.moves if move.notable_luck), key=lambda move: -abs(move.luck))
    return sorted(notable[:MOST_DRAWS], key=lambda move: move.number)


def drawn(before: Position, move: Move, after: Position) -> list[Card]:
    """The cards that came into the hand of the player whose turn it was, and an alarm that they must now place."""
    kept = list(before.hands[before.turn])
    for card in named_cards(move) if before.mover == before.turn and not before.alarm else ():
        kept.remove(card)
    return [*after.hands[before.turn][len(kept) :], *([after.alarm] if after.alarm else [])]


def move_numbers(moves: Sequence[Move]) -> dict[Place, int]:
    """In a report a card bears the number of the move that laid it, so one numbering serves text and picture."""
    return {move: number for number, move in enumerate(moves, 1) if isinstance(move, Place)}
