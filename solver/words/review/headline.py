"""What a report leads with: how the game was lost, and then why."""

from typing import TYPE_CHECKING, Any, NamedTuple

from solver.game.position import Status
from solver.game.record import Game
from solver.review.hindsight.summary import Hindsight
from solver.review.ratings.rated_moves import Ratings
from solver.words.english import counted
from solver.words.review import ending as ended
from solver.words.review.hindsight import effect, opening_noun
from solver.words.review.names import move_name, move_words, percent, sentences
from solver.words.review.ratings import better_move, chances, excuse, fall_text, hands_hidden

if TYPE_CHECKING:
    from solver.review.analyse import Review


class Headline(NamedTuple):
    title: str
    detail: str = ""
    better: str = ""  # apart, so that the page can keep it back while its reader guesses
    move: int | None = None  # the number of the move that it blames

    @property
    def text(self) -> str:
        return sentences(self.title, self.detail, self.better)

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "move": self.move}


def headline_of(review: "Review") -> Headline:
    game, ratings, ending = review.game, review.ratings, review.ending
    how = ended.how_it_ended(ending) if ending else ""
    if review.rescue and review.rescue_leads:
        return Headline(ended.rescue_title(review.rescue), sentences(ended.rescue_detail(game, review.rescue), how))
    if review.table_leads:
        return Headline(how or ended.open_at_the_end(game))
    if game.position.status is Status.WON and not game.moves:
        return Headline("The game was won.")
    why = _as_played(review, ratings) if ratings and review.ratings_lead else _as_proven(game, review.hindsight)
    if game.position.status is Status.WON:
        first = f"The game was won, with {counted(game.position.placed, 'card')}."
        return why._replace(title=first, detail=sentences(why.title, why.detail))
    if not ending:
        return why
    forced = ended.how_it_came(ending, hands_hidden(game, ratings))
    return why._replace(title=how, detail=sentences(forced, why.title, why.detail))


def caveat(review: "Review") -> str:
    """What keeps this review from being the one that another run would give."""
    if review.interrupted:
        return "The analysis was interrupted; this is as far as it got."
    unrated = sum(move.grade is None for move in review.ratings.moves) if review.ratings else 0
    return f"The time limit left {counted(unrated, 'move')} unrated, and any of them may be a mistake." * bool(unrated)


def _as_played(review: "Review", ratings: Ratings) -> Headline:
    """For players who did not see the pile. It rests on the ratings alone, so hindsight cannot change it."""
    game, now = review.game, ratings.now
    if worst := ratings.leading_mistake:
        costliest, *others = ratings.mistakes
        which = "costliest" if others or ratings.cut_short else "one big"
        which = which if worst.costs_as_much_as(costliest) else "costliest avoidable"
        title = f"The {which} mistake{' found' * ratings.cut_short} was {move_name(game, worst.number)}."
        return Headline(title, sentences(chances(worst), excuse(worst)), better_move(worst), worst.number)
    if ratings.cut_short:
        return Headline("Not every move could be rated.")
    chance = "" if now is None else f"The chance of winning is now {percent(now)}."
    if not game.moves:
        return Headline("No move has been played yet.", chance)
    if game.position.status is Status.WON:
        return Headline("No move was a big mistake.")
    if review.still_open:
        return Headline("The game is still open, with no big mistake so far.", chance)
    return _no_big_mistake(game, ratings)


def _no_big_mistake(game: Game, ratings: Ratings) -> Headline:
    """The largest fall of the chance is named, be it an inaccuracy, a draw or a hand."""
    title, fall = "No move was a big mistake.", max(ratings.falls, key=lambda fall: fall.size, default=None)
    worst = next(iter(ratings.graded_down), None)
    if fall and (not worst or (fall.size > worst.cost and fall.move != worst.number)):
        return Headline(title, fall_text(game, ratings, fall))
    if worst:
        detail = f"The costliest was {move_name(game, worst.number)}. {chances(worst)}"
        return Headline(title, detail, better_move(worst), worst.number)
    at_start = percent(ratings.at_start or 0)
    return Headline(title, f"The chance of winning was {at_start} at first, and never fell far at once.")


def _as_proven(game: Game, hindsight: Hindsight) -> Headline:
    """For players who saw the pile, and so could have found any win that there was."""
    key = hindsight.key_move
    if game.position.status is Status.WON:
        return Headline("")
    if hindsight.lost_after == 0:
        return Headline("This position cannot be won." if game.table else "This deal could never be won.")
    if key and (key.proven or not hindsight.doubt):
        title = f"The {'losing move' if key.proven else 'turning point'} was {move_name(game, key.number)}."
        detail = sentences(f"{effect(key)}." if key.fault else "", "" if key.proven else "No win was found after it.")
        return Headline(title, detail, f"To keep the win, {move_words(key.better, key.move)}.", key.number)
    if hindsight.winnable_after == len(game.moves):
        return Headline("The game can still be won." if game.moves else f"This {opening_noun(game)} can be won.")
    if hindsight.lost_after:
        return Headline(f"No win was left after {move_name(game, hindsight.lost_after)} at the latest.")
    if hindsight.doubt:
        return Headline("Whether the game can be won hangs on an order of the cards that is not known.")
    return Headline("No win was found, and no proof that there is none.")
