"""What a report leads with: the one thing that its readers could have acted on."""

from typing import Any, NamedTuple

from solver.game.grid import cell_name
from solver.game.position import Status
from solver.game.record import Game
from solver.review.hindsight.findings import Hindsight
from solver.review.ratings.chance import percent
from solver.review.ratings.rated_moves import RatedMove, Ratings
from solver.review.rescue import RescueResult
from solver.words.english import counted
from solver.words.moves import listing, move_words, moves_named

SLIPPED_AWAY = 0.12  # inaccuracies that cost this much together explain a loss
STILL_OPEN = 0.25  # an unfinished game with this chance left needs no explaining
MOST_NAMED = 4  # moves in one sentence


class Headline(NamedTuple):
    title: str
    detail: str = ""
    better: str = ""  # apart, so that the page can keep it back while its reader guesses
    move: int | None = None  # the number of the move that it is about

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.title, self.detail, self.better)))

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "move": self.move}


def as_played(game: Game, ratings: Ratings) -> Headline:
    """For players who did not see the pile. It rests on the ratings alone, so hindsight cannot change it."""
    position = game.position
    if position.status is Status.WON:
        return _won(game, ratings)
    if worst := ratings.leading_mistake:
        return _mistake(worst, ratings)
    slips = ratings.graded_down
    now = ratings.now and ratings.now.estimate
    if now is not None and now >= STILL_OPEN:
        title = "The game is still open, with no big mistake so far." if game.moves else "No move has been played yet."
        return Headline(title, f"The chance of winning is {_about(now)}.")
    if len(slips) > 1 and (cost := sum(move.cost for move in slips)) >= SLIPPED_AWAY:
        named = moves_named(move.number for move in slips[:MOST_NAMED])
        named += f", and {len(slips) - MOST_NAMED} more," if len(slips) > MOST_NAMED else ""
        detail = f"No move was a big mistake, but {named} gave away {100 * cost:.0f} points of the chance of winning."
        return Headline("The game slipped away in small steps.", detail)
    if ratings.cut_short:
        return Headline("No mistake was found in the time given.", "A longer look may find one.")
    if not game.moves:
        chance = "" if now is None else f"The chance of winning is {_about(now)}."
        return Headline("No move has been played yet.", chance)
    return _bad_luck(game, ratings)


def with_the_pile_in_view(game: Game, hindsight: Hindsight) -> Headline:
    """For players who saw the pile, and so could have found any win that there was."""
    key, position = hindsight.key_move, game.position
    if position.status is Status.WON:
        return Headline(f"The game was won, with {counted(position.placed, 'card')}.")
    if hindsight.lost_after == 0:
        return Headline("This position cannot be won." if game.table else "This deal could never be won.")
    if key and (key.proven or game.pile_known):
        title = f"Move {key.number} lost the game." if key.proven else f"The turning point was move {key.number}."
        better = f"To keep the win, {move_words(key.better, key.move)}."
        return Headline(title, "" if key.proven else "No win was found after it.", better, key.number)
    if hindsight.winnable_after == len(game.moves):
        return Headline("The game can still be won." if game.moves else f"This {opening_noun(game)} can be won.")
    if hindsight.lost_after is not None:
        return Headline(f"The game was lost by move {hindsight.lost_after} at the latest.")
    if key:
        return Headline("The record lists too few draws to tell whether the game is lost.")
    return Headline("No win was found, and no proof that there is none.")


def of_rescue(found: RescueResult) -> Headline:
    """For a table that comes with no record of the moves."""
    holes = listing(map(cell_name, found.holes), "; ") if found.holes else ""
    detail = holes and f"No card of the deck fits the hole{'s' * (len(found.holes) > 1)} at {holes}."
    if not (rescue := found.rescue):
        if found.impossible:
            return Headline("No rescue closes this table, however many cards are taken back.", detail)
        return Headline("No rescue was found for this table in the time given.", detail)
    if not rescue.take_back:
        return Headline("The cards left could close every tunnel, with none taken back.", detail)
    proof = "That is proven to be the fewest." if rescue.fewest else "That is the best found in the time; fewer may do."
    title = f"Take back {counted(len(rescue.take_back), 'card')}, and every tunnel can be closed."
    return Headline(title, f"{proof} {detail}".strip())


def opening_noun(game: Game) -> str:
    """A file that starts with cards on the table says nothing of the deal that led there."""
    return "position" if game.table else "deal"


def _won(game: Game, ratings: Ratings) -> Headline:
    title = f"The game was won, with {counted(game.position.placed, 'card')}."
    if not (worst := ratings.leading_mistake):
        return Headline(title, "" if ratings.cut_short or not game.moves else "No move was a big mistake.")
    return Headline(title, f"Move {worst.number} put that at risk: it {_fall(worst)}.", _better(worst), worst.number)


def _mistake(worst: RatedMove, ratings: Ratings) -> Headline:
    costliest, *others = ratings.mistakes
    if worst is costliest:
        title = f"Move {worst.number} was the {'costliest' if others else 'one big'} mistake."
        return Headline(title, f"It {_fall(worst)}.", _better(worst), worst.number)
    detail = f"It {_fall(worst)} (move {costliest.number} cost more, but that was hard to see)."
    return Headline(f"Move {worst.number} was the costliest avoidable mistake.", detail, _better(worst), worst.number)


def _bad_luck(game: Game, ratings: Ratings) -> Headline:
    detail = "No move was a big mistake." if ratings.graded_down else "No move was clearly worse than the best one."
    worst = min(ratings.moves, key=lambda move: move.luck)
    if worst.chance and worst.notable_luck and worst.luck < 0:
        was = worst.chance.estimate
        fall = f"from {percent(was)} to {percent(was + worst.luck)}"
        detail += f" The draw after move {worst.number} hurt most: it took the chance of winning {fall}."
    elif ratings.at_start:
        detail += f" From this start, sound play has a chance of {_about(ratings.at_start.estimate)}."
    return Headline("It was bad luck." if game.position.status is Status.LOST else "So far it is bad luck.", detail)


def _fall(rated: RatedMove) -> str:
    assert rated.chance  # a move without one is never graded down
    best, played = percent(rated.chance.estimate + rated.cost), percent(rated.chance.estimate)
    return f"took the chance of winning from {best} to {played}"


def _better(rated: RatedMove) -> str:
    return f"Better was to {move_words(rated.best, rated.played)}."


def _about(chance: float) -> str:
    words = percent(chance)
    return f"about {words}" if words[0].isdigit() else words
