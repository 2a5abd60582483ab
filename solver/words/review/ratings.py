"""The sentences for the ratings: what a move cost, what the draws did, and why the chance of winning fell."""

from solver.game.position import Happening
from solver.game.record import Game
from solver.players.autoplay import Skill
from solver.players.view import Hands
from solver.review.ratings.rated_moves import LARGE_CHANGE, Fall, FallCause, Grade, RatedMove, Ratings
from solver.words.english import counted, listing
from solver.words.review.names import cards_words, move_name, move_words, percent

_SEVERAL = {Grade.INACCURACY: "inaccuracies", Grade.MISTAKE: "mistakes", Grade.BLUNDER: "blunders"}


def hands_hidden(game: Game, ratings: Ratings | None) -> bool:
    return ratings is not None and ratings.hands is Hands.HIDDEN and len(game.hands) > 1


def method(game: Game, ratings: Ratings) -> str:
    seen = "all hands" if len(game.hands) > 1 else "the hand"
    if hands_hidden(game, ratings):
        seen = "their own hand, so it can jump from one player to the next"
    strength = "ordinary" if ratings.skill is Skill.ORDINARY else "great"
    return (
        f"Each chance is an estimate from what the player could see: the table and {seen}. The unseen cards are "
        f"shuffled many times, and a program of {strength} skill plays on from each shuffle. A move is graded down "
        "only if another clearly wins more often."
    )


def tally(ratings: Ratings) -> str:
    """A forced move was no choice, and one that is not rated may be anything, so neither counts as fine."""
    chosen = [move.grade for move in ratings.moves if not move.forced]
    counts = [f"{chosen.count(Grade.FINE)} fine"]
    for grade, several in _SEVERAL.items():
        if count := chosen.count(grade):
            counts.append(f"{count} {several if count > 1 else grade}")
    others = {"forced": len(ratings.moves) - len(chosen), "not rated": chosen.count(None)}
    counts += [f"{count} {name}" for name, count in others.items() if count]
    return f"{counted(len(ratings.moves), 'move')}: {listing(counts)}."


def label(rated: RatedMove) -> str:
    return "forced" if rated.forced else rated.grade or "not rated"


def chances(rated: RatedMove) -> str:
    if rated.chance is None:
        return "It was forced." if rated.forced else "There was no time to rate it."
    chance = percent(rated.chance)
    if rated.forced:
        return f"It was forced: there was no other move. The chance of winning after it: {chance}."
    if rated.risk:
        return f"It is sound for an expert, who can repair the table later. The chance for ordinary players: {chance}."
    if not rated.graded_down:
        return f"No move was clearly better. The chance of winning after it: {chance}."
    return f"It took the chance of winning from {percent(rated.chance + rated.cost)} to {chance}."


def excuse(rated: RatedMove) -> str:
    return "That was hard to see, as the move looks natural." if rated.natural and rated.graded_down else ""


def better_move(rated: RatedMove) -> str:
    return f"Better was to {move_words(rated.best, rated.played)}."


def good_luck(game: Game, rated: RatedMove) -> str:
    if rated.chance is None or rated.luck < LARGE_CHANGE:
        return ""
    return f"Then {_draw(game, rated.number)} raised the chance to {percent(rated.chance + rated.luck)}."


def fall_text(game: Game, ratings: Ratings, fall: Fall) -> str:
    rated, move = ratings.moves[fall.move - 1], move_name(game, fall.move)
    fell = f"the chance of winning from {percent(fall.before)} to {percent(fall.after)}"
    match fall.cause:
        case FallCause.DRAW:
            return f"After {move}, {_draw(game, fall.move)} took {fell}."
        case FallCause.HAND if rated.forced:
            return f"The hand of player {rated.player} forced {move}, which took {fell}."
        case FallCause.HAND:
            return f"At {move}, the hand of player {rated.player} was worse than the others knew, and took {fell}."
    if rated.forced:
        return f"The forced {move} took {fell}."
    risk = " An expert might have made up for it." if rated.risk else ""
    return f"The choice at {move} took {fell}.{risk}"


def _draw(game: Game, number: int) -> str:
    drawn = [event.cards[0] for event in game.after(number).position.events if event.what is Happening.DRAWN]
    return f"drawing {cards_words(drawn)}" if drawn else "the luck of the pile"
