"""The steps of the page, with their pictures and words. `page.js` describes each key."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from puzzlegen.pictures import scene as paint
from puzzlegen.report import proof_story, story
from puzzlegen.report.pieces import Json, Picture, Pieces
from solver.game.grid import Cell
from solver.game.moves import Move, Place, Remove
from solver.game.position import Position, Status
from solver.review.analyse import Pile, Review
from solver.review.ratings.chance import percent
from solver.review.ratings.effects import named_cards, table_after
from solver.review.ratings.rated_moves import RatedMove
from solver.review.rescue import RescueResult
from solver.words.english import counted
from solver.words.moves import listing, move_words

MOST_WINS = 12


class Frames:
    """`lines[0]` is the game. The others are wins that branch off it, and a rescue."""

    def __init__(self, review: Review, pieces: Pieces) -> None:
        self._review, self._pieces = review, pieces
        self._findings = findings = review.hindsight.findings
        game = [self._game_step(number) for number in range(len(findings.positions))]
        self.lines: list[Json] = [{"title": "Every move", "first": 0, "steps": game}]
        self.wins: dict[int, int] = {}  # the line of the win that follows so many moves of the game
        starts = [findings.winnable] if findings.wins and findings.wins[-1].moves else []
        starts += [mark.move - 1 for mark in review.hindsight.nearest_marks]
        starts += [0] if findings.wins and findings.wins[0].cards < findings.wins[-1].cards else []
        for first in list(dict.fromkeys(starts))[:MOST_WINS]:
            self.wins[first] = self._add(f"The win from move {first + 1} on", first, self._win_steps(first))
        self.rescue = review.rescue and self._add("The rescue", 0, self._rescue_steps(review.rescue))

    @property
    def start(self) -> tuple[int, int]:
        """The line and the step that the page opens with."""
        review = self._review
        if self.rescue and review.rescue_leads:
            return self.rescue, 0
        lost = review.hindsight.lost_after if review.pile is Pile.SHOWN else None
        return 0, review.headline.move or (len(review.game.moves) if lost is None else lost)

    def _add(self, title: str, first: int, steps: Iterator[Json]) -> int:
        self.lines.append({"title": title, "first": first, "steps": list(steps)})
        return len(self.lines) - 1

    def _game_step(self, number: int) -> Json:
        review, findings, hindsight = self._review, self._findings, self._review.hindsight
        rated = review.ratings.moves[number - 1] if review.ratings and number else None
        sentences, better = self._rating_sentences(rated), None
        marked: Collection[Cell] = hindsight.culprits(number) if review.pile is Pile.SHOWN else ()
        if rated and (fault := story.fault(review, rated)) and rated.rival:
            sentences.insert(0, f"It {fault.deed}.")
            marked = marked or fault.cells
            chance = f"It wins {percent(rated.rival.chance.estimate)} of the time."
            better = self._better(number, rated.best, rated.rival.equals, chance)
        if review.pile is Pile.SHOWN and (key := hindsight.key_move) and key.number == review.headline.move == number:
            better = self._better(number, key.better, (), f"That keeps the win. The move played {key.effect.text}.")
        position = findings.positions[number]
        if position.status is not Status.PLAYING:
            sentences.append(f"The game is {position.status}: {position.ending}.")
        elif not review.ratings_lead:
            sentences.append(proof_story.standing(hindsight, number))
        elif not number and review.ratings and review.ratings.at_start:
            sentences.append(f"The chance of winning: {percent(review.ratings.at_start.estimate)}.")
        step = self._step(findings.positions[max(0, number - 1)], findings.moves[:number], sentences, marked)
        if rated and rated.chance:
            step |= {"grade": rated.grade, "chance": percent(rated.chance.estimate)}
        return step | {"better": better} if better else step

    def _rating_sentences(self, rated: RatedMove | None) -> list[str]:
        if not rated:
            return []
        luck = [f"Then {story.luck(self._review, rated)}."] if rated.notable_luck else []
        return [story.chances(rated), *luck]

    def _win_steps(self, first: int) -> Iterator[Json]:
        position, moves = self._findings.positions[first], self._findings.moves[:first]
        win = self._findings.wins[first]
        preface = "A win for someone who sees the pile." if self._review.pile is Pile.HIDDEN else "A win."
        yield self.lines[0]["steps"][first]
        for move in win.moves:
            before, position, moves = position, position.play(move), (*moves, move)
            note = f"{preface} It takes {counted(win.cards - position.placed, 'more card')}."
            yield self._step(before, moves, [f"Won, with {counted(win.cards, 'card')}." if position.ending else note])

    def _step(
        self, before: Position, moves: Sequence[Move], sentences: Sequence[str], marked: Collection[Cell] = ()
    ) -> Json:
        """The last of the moves, which is played in `before`; or the start, if there are none."""
        title = f"Move {len(moves)}, player {before.mover + 1}: {moves[-1]}" if moves else "The start"
        picture = self._move_picture(before, moves, "The move played", paint.MARK, marked)
        return {
            "title": self._pieces.pictured(title),
            "note": self._pieces.pictured(" ".join(sentences)),
            "pictures": [picture],
            "hands": list(self._hands(before, moves[-1] if moves else None)),
        }

    def _move_picture(
        self, before: Position, moves: Sequence[Move], caption: str, colour: str, marked: Collection[Cell] = ()
    ) -> Json:
        move = moves[-1] if moves else None
        table = table_after(before, move) if move else before.table
        outlined = before.removed_by(move) if isinstance(move, Remove) else [move] if isinstance(move, Place) else []
        numbers = story.move_numbers(moves)
        return self._pieces.picture(
            Picture(table=table, caption=caption, numbers=numbers, outlined=outlined, colour=colour, marked=marked)
        )

    def _hands(self, before: Position, move: Move | None) -> Iterator[Json]:
        """As they were when the move was chosen: the mover's first."""
        hidden = move and self._review.ratings_lead and story.views_differ(self._review)
        for seat in sorted(range(len(before.hands)), key=lambda seat: seat != before.mover):
            moving = seat == before.mover
            cards = before.playable if moving else before.hands[seat]
            verb = "" if not (move and moving) else " drew" if before.alarm else " held"
            yield {
                "name": f"Player {seat + 1}{verb}{' (unseen)' if hidden and not moving else ''}",
                "cards": [self._pieces.card(card) for card in cards],
                "played": [cards.index(card) for card in named_cards(move)] if move and moving else [],
            }

    def _better(self, number: int, better: Move, equals: Collection[Move], why: str) -> Json:
        before, moves = self._findings.positions[number - 1], self._findings.moves
        played, earlier = moves[number - 1], moves[: number - 1]
        verdicts = dict.fromkeys(equals, "equal") | {played: "played", better: "best"}
        places = [move for move in before.legal_moves() if isinstance(move, Place)] if isinstance(better, Place) else []
        return {
            "note": self._pieces.pictured(f"Better: {move_words(better, played)}. {why}"),
            "picture": self._move_picture(before, (*earlier, better), "The better move", paint.GREEN),
            "before": self._pieces.picture(Picture(table=before.table, numbers=story.move_numbers(earlier))),
            "options": [
                {
                    "card": before.playable.index(place.card.in_hand),
                    "piece": self._pieces.card(place.card, place.direction)["piece"],
                    "cells": place.cells,
                    "verdict": verdicts.get(place, "other"),
                }
                for place in places
            ],
        }

    def _rescue_steps(self, found: RescueResult) -> Iterator[Json]:
        position, rescue = self._review.game.position, found.rescue
        holes = "Brackets mark a hole that no card of the deck fits. " * bool(found.holes)
        before = Picture(table=position.table, caption="Before", colour=paint.RED, marked=found.holes)
        if not rescue:
            yield self._rescue_step("The table", holes, [before])
            return
        going, numbers = rescue.take_back, story.move_numbers(rescue.lay)
        if going:
            before = replace(before, caption="Before: take back the cards outlined in red", outlined=going)
        after = Picture(table=rescue.after, caption="After: lay the numbered cards", numbers=numbers)
        pictures = [
            replace(before, in_view=rescue.lay),
            replace(after, outlined=rescue.lay, colour=paint.GREEN, in_view=going),
        ]
        note = f"Take back {counted(len(going), 'card')}, and lay {len(rescue.lay)}. {holes}Next shows each step."
        yield self._rescue_step("Before and after", note, pictures)
        table = rescue.kept
        if going:
            kept = Picture(table=table, outlined=going, colour=paint.RED)
            yield self._rescue_step(f"Take back {counted(len(going), 'card')}", f"{listing(going, '; ')}.", [kept])
        for place, number in numbers.items():
            table = table.lay(place)
            note = f"{counted(table.open_tunnels, 'tunnel')} open." if table.open_cells else "Every tunnel is closed."
            picture = Picture(table=table, numbers=numbers, outlined=[place], colour=paint.GREEN)
            yield self._rescue_step(f"Card {number}: {place}", note, [picture])

    def _rescue_step(self, title: str, note: str, pictures: Sequence[Picture]) -> Json:
        return {
            "title": self._pieces.pictured(title),
            "note": self._pieces.pictured(note),
            "pictures": list(map(self._pieces.picture, pictures)),
            "hands": [],
        }
