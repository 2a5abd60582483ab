"""The steps of the page, with their pictures and words. `page.js` describes each key."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial

from markupsafe import Markup, escape

from puzzlegen.pictures import scene as paint
from puzzlegen.report.pieces import Json, Pieces
from solver.engines.result import Verdict
from solver.game.grid import Cell
from solver.game.history import card_numbers
from solver.game.moves import Move, Place, Remove
from solver.game.position import Happening, Status
from solver.game.record import Game
from solver.review.analyse import Pile, Review
from solver.review.choices import named_cards, table_after
from solver.review.faults import fault_of
from solver.review.ratings.rated_moves import FallCause, RatedMove, Ratings
from solver.review.rescue.result import Rescue
from solver.words.english import counted, listed_cells
from solver.words.review import ratings as rated_words
from solver.words.review.ending import gap_text, how_it_ended
from solver.words.review.hindsight import standing
from solver.words.review.lessons import what_it_did
from solver.words.review.names import move_words, percent, sentences
from solver.words.verdicts import consequences, new_pile

MOST_WINS = 12
_GUESSES = {Verdict.SOLVABLE: "wins", Verdict.UNSOLVABLE: "loses", Verdict.UNKNOWN: "other"}


class Walk:
    """Follows a line of play, and gives a step for each position on it."""

    def __init__(self, game: Game, pieces: Pieces, hands_hidden: bool = False) -> None:
        """It starts where the game stands."""
        self.before = self.position = game.position
        self._pieces, self._hands_hidden = pieces, hands_hidden
        self._count, self._numbers = len(game.moves), card_numbers(game)
        self._move: Move | None = None

    def play(self, move: Move) -> None:
        self._numbers = self._numbered(self._move)
        self.before, self.position, self._move = self.position, self.position.play(move), move
        self._count += 1

    def step(self, note: str, marked: Collection[Cell] = ()) -> Json:
        picture = self._picture(self._move, "The move played", paint.MARK, marked)
        return {"title": self._title(), "note": note, "pictures": [picture], "hands": list(self._hands())}

    def line(self, moves: Sequence[Move]) -> Iterator[Json]:
        """The steps of a win, or of the moves up to a shuffle."""
        for done, move in enumerate(moves, 1):
            self.play(move)
            clauses = consequences(self.before, move, self.position)
            follows = f"({'; '.join(clauses)})" if clauses else ""
            if self.position.order_made_up:
                go_on = "Now shuffle the pile. The text of `bandida solve` says how to go on with its new order."
                yield self.step(sentences(follows, go_on))
                return
            to_go = counted(sum(isinstance(each, Place) for each in moves[done:]), "more card")
            won = self.position.status is Status.WON
            note = f"Won, with {counted(self.position.placed, 'card')}." if won else f"{to_go} to go."
            yield self.step(sentences(note, follows, new_pile(self.position) or ""))

    def better(self, better: Move, guesses: Mapping[Move, str], why: str) -> Json:
        """For the last move. `guesses` has the answer to each other move that is known to be good, or bad."""
        assert self._move
        before, answers = self.before, {**guesses, self._move: "played", better: "best"}
        places = [move for move in before.legal_moves() if isinstance(move, Place)] if isinstance(better, Place) else []
        return {
            "note": f"Better was to {move_words(better, self._move)}. {why}",
            "picture": self._picture(better, "The better move", paint.GREEN),
            "before": self._pieces.picture(before.table, self._numbers),
            "options": [
                {
                    "card": before.playable.index(place.card.in_hand),
                    "piece": self._pieces.card(place.card, place.direction)["piece"],
                    "cells": place.cells,
                    "verdict": answers.get(place, "other"),
                }
                for place in places
            ],
        }

    def _numbered(self, move: Move | None) -> dict[Place, int]:
        return self._numbers | {move: self.before.placed + 1} if isinstance(move, Place) else self._numbers

    def _title(self) -> Markup:
        move, card = self._move, self.position.placed
        if not move:
            return escape(f"After move {self._count}" if self._count else "The start")
        name = f"Move {self._count}" + f" (card {card})" * (isinstance(move, Place) and card != self._count)
        return escape(f"{name}, player {self.before.mover + 1}: ") + _pictured(move, self._pieces)

    def _picture(self, move: Move | None, caption: str, colour: str, marked: Collection[Cell] = ()) -> Json:
        before, numbers = self.before, self._numbered(move)
        table = table_after(before, move) if move else before.table
        outlined = before.removed_by(move) if isinstance(move, Remove) else [move] if isinstance(move, Place) else []
        return self._pieces.picture(table, numbers, caption, outlined=outlined, colour=colour, marked=marked)

    def _hands(self) -> Iterator[Json]:
        """As they were when the move was chosen, the mover's first; and then the cards that it brought."""
        before, move = self.before, self._move
        for seat in sorted(range(len(before.hands)), key=lambda seat: seat != before.mover):
            moving = seat == before.mover
            cards = before.playable if moving else before.hands[seat]
            state = (" drew" if before.alarm else " held") if moving else " (unseen)" * self._hands_hidden
            if cards or (moving and move):
                yield {
                    "name": f"Player {seat + 1}{state if move else ''}",
                    "cards": list(map(self._pieces.card, cards)),
                    "played": [cards.index(card) for card in named_cards(move)] if move and moving else [],
                }
        events = self.position.events if move and not self.position.order_made_up else ()
        if drawn := [event.cards[0] for event in events if event.what is Happening.DRAWN]:
            yield {"name": "Then drawn", "cards": list(map(self._pieces.card, drawn)), "played": []}


def _pictured(move: Move, pieces: Pieces) -> Markup:
    if isinstance(move, Place):
        return pieces.inline(move) + f" on {listed_cells(sorted(move.cells))}"
    return escape(move_words(move))


class ReviewLines:
    """`lines[0]` is the game. The others are wins that branch off it, and a rescue."""

    def __init__(self, review: Review, pieces: Pieces) -> None:
        self._review, self._game, self._pieces = review, review.game, pieces
        hindsight = review.hindsight
        self.lines: list[Json] = []
        self._add("Every move", 0, self._game_steps())
        self.wins: dict[int, int] = {}  # the line of the win that follows so many moves of the game
        starts = [hindsight.winnable] if hindsight.wins and hindsight.wins[-1].moves else []
        starts += [mark.move - 1 for mark in hindsight.marks]
        starts += [0] if hindsight.wins and hindsight.wins[0].cards < hindsight.wins[-1].cards else []
        for first in list(dict.fromkeys(starts))[:MOST_WINS]:
            win = Walk(self._game.after(first), pieces).line(hindsight.wins[first].moves)
            self.wins[first] = self._add(
                f"The win from move {first + 1} on", first, [self.lines[0]["steps"][first], *win]
            )
        rescue = review.rescue and review.rescue.rescue
        self.rescue = self._add("The rescue", 0, self._rescue_steps(rescue)) if rescue else None

    @property
    def start(self) -> tuple[int, int]:
        """The line and the step that the page opens with."""
        review, last = self._review, len(self._game.moves)
        if self.rescue and review.rescue_leads:
            return self.rescue, 0
        if review.pile is Pile.SHOWN:
            lost = review.hindsight.lost_after
            return 0, review.headline.move or (last if lost is None else lost)
        return 0, (review.ending.move if review.ending else review.headline.move) or last

    def _add(self, title: str, first: int, steps: Iterator[Json] | list[Json]) -> int:
        self.lines.append({"title": title, "first": first, "steps": list(steps)})
        return len(self.lines) - 1

    def _game_steps(self) -> Iterator[Json]:
        review, ratings = self._review, self._review.ratings
        walk = Walk(
            self._game.after(0), self._pieces, review.ratings_lead and rated_words.hands_hidden(self._game, ratings)
        )
        if review.table_leads:
            yield walk.step(sentences(*map(gap_text, review.gaps)), [gap.cell for gap in review.gaps])
            return
        chance = ratings.at_start if ratings and review.ratings_lead else None
        note = "" if chance is None else f"The chance of winning: {percent(chance)}."
        yield walk.step(note if review.ratings_lead else standing(review.hindsight, 0), self._marked(0))
        for number, move in enumerate(self._game.moves, 1):
            walk.play(move)
            yield self._game_step(walk, number)

    def _marked(self, number: int) -> tuple[Cell, ...]:
        review, ending = self._review, self._review.ending
        proven = review.hindsight.culprits(number) if review.pile is Pile.SHOWN else ()
        return proven or (ending.cells if ending and number >= (ending.move or len(self._game.moves)) else ())

    def _game_step(self, walk: Walk, number: int) -> Json:
        review, ratings, hindsight = self._review, self._review.ratings, self._review.hindsight
        notes, marked, more = [], self._marked(number), Json()
        if ratings:
            rated = ratings.moves[number - 1]
            if fault := fault_of(walk.before, rated):
                notes, marked = [f"{what_it_did(fault)}."], (*marked, *fault.cells)
            notes += self._rating_notes(ratings, rated)
            more = {"grade": rated_words.label(rated), "chance": "" if rated.chance is None else percent(rated.chance)}
            if rated.graded_down and rated.rival and rated.best_chance:
                why = f"Its chance of winning: {percent(rated.best_chance)}."
                more["better"] = walk.better(rated.best, dict.fromkeys(rated.rival.equals, "equal"), why)
        if review.pile is Pile.SHOWN and (key := hindsight.key_move) and key.number == review.headline.move == number:
            guesses = {move: _GUESSES[verdict] for move, verdict in hindsight.alternatives.items()}
            more["better"] = walk.better(key.better, guesses, "That keeps the win.")
        if (ending := review.ending) and ending.move == number and ending.cornered and not ending.forced:
            notes.insert(0, "Every legal move would have done such harm.")
        if walk.position.status is Status.WON:
            notes.append("The game is won.")
        elif review.ending and number == len(self._game.moves):
            notes.append(how_it_ended(review.ending))
        elif not review.ratings_lead:
            notes.append(standing(hindsight, number))
        return walk.step(sentences(*notes), set(marked)) | more

    def _rating_notes(self, ratings: Ratings, rated: RatedMove) -> Iterator[str]:
        yield rated_words.chances(rated)
        yield rated_words.excuse(rated)
        yield rated_words.good_luck(self._game, rated)
        for fall in ratings.falls:
            if fall.move == rated.number and not (fall.cause is FallCause.CHOICE and rated.graded_down):
                yield rated_words.fall_text(self._game, ratings, fall)

    def _rescue_steps(self, rescue: Rescue) -> Iterator[Json]:
        def step(title: str, note: str, *pictures: Json) -> Json:
            return {"title": escape(title), "note": note, "pictures": pictures, "hands": []}

        going, numbers = rescue.take_back, {place: number for number, place in enumerate(rescue.lay, 1)}
        picture, gaps = self._pieces.picture, [gap.cell for gap in self._review.gaps]
        taking = partial(picture, numbers={}, outlined=going, colour=paint.RED)
        laying = partial(picture, numbers=numbers, caption="After: lay the numbered cards", colour=paint.GREEN)
        caption = "Before: take back the cards outlined in red" if going else "Before"
        before = taking(rescue.before, caption=caption, marked=gaps, in_view=rescue.lay)
        after = laying(rescue.after, outlined=rescue.lay, in_view=going)
        yield step("Before and after", "Brackets mark the worst gaps. Next shows each step.", before, after)
        table = rescue.kept
        if going:
            yield step(f"Take back {counted(len(going), 'card')}", "They lay in the red outlines.", taking(table))
        for place, number in numbers.items():
            table = table.lay(place)
            note = f"{counted(table.open_tunnels, 'tunnel')} open." if table.open_cells else "Every tunnel is closed."
            title = escape(f"Card {number}: ") + _pictured(place, self._pieces)
            yield step(title, note, laying(table, outlined=[place]))
