"""A review for the terminal: a few lines for everyone, the pictures that they speak of, and details on request."""

import textwrap
from collections.abc import Collection, Iterable, Iterator

from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.game import draw_game
from puzzlegen.terminal.table import draw_cards, draw_table
from solver.game.grid import Cell
from solver.game.history import card_numbers
from solver.game.moves import Move, Place, Remove
from solver.game.position import Status
from solver.game.record import Game
from solver.review.analyse import Pile, Review
from solver.review.choices import table_after
from solver.review.ending import ending_of
from solver.review.faults import fault_of
from solver.review.ratings.rated_moves import FallCause, RatedMove, Ratings
from solver.review.rescue.result import RescueResult
from solver.words.english import counted
from solver.words.review import ending as ended
from solver.words.review import hindsight as proven
from solver.words.review import ratings as rated_words
from solver.words.review.headline import caveat
from solver.words.review.lessons import lesson_text, what_it_did
from solver.words.review.names import move_name, percent, sentences
from solver.words.verdicts import set_up

WIDEST = 100  # characters in a line of prose
MOST_LISTED = 5  # moves that are graded down, without --details
_NO_BREAK = "\0"


def ending_line(game: Game, style: Style) -> str:
    """How the game was lost, or nothing. It takes no time, so it can be printed before the review is there."""
    return _filled(ended.how_it_ended(ending), style) if (ending := ending_of(game)) else ""


def report_text(review: Review, style: Style, *, details: bool = False, ending_told: bool = False) -> str:
    return "\n\n".join(filter(None, _Report(review, style, details).parts(ending_told)))


def _filled(text: str, style: Style, indent: str = "") -> str:
    width = min(style.width, WIDEST)
    lines = textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False)
    return "\n".join(lines).replace(_NO_BREAK, " ")


class _Report:
    def __init__(self, review: Review, style: Style, details: bool) -> None:
        self._review, self._game, self._style, self._details = review, review.game, style, details
        self._hindsight = review.hindsight

    def parts(self, ending_told: bool) -> Iterator[str]:
        review, headline = self._review, self._review.headline
        opening = [
            "" if ending_told else self._filled(headline.title),
            self._filled(sentences(headline.detail, headline.better, caveat(review))),
            self._list("The worst gaps:", map(ended.gap_text, review.gaps if review.table_leads else ())),
            self._list("For the next game:", (lesson_text(self._game, lesson) for lesson in review.lessons)),
        ]
        yield "\n".join(filter(None, opening))
        if review.rescue and review.table_leads:
            yield from self._final_table(review.rescue)
        elif review.pile is Pile.SHOWN:
            yield from self._proofs()
        else:
            yield from self._pictures()
        if review.ratings and self._game.moves:
            yield from self._ratings(review.ratings)
        if not self._details:
            yield self._filled(f"{set_up(self._game.opening)} --details tells more.")
            return
        if review.ratings_lead:
            yield f"{proven.TITLE}:"
            yield from self._proofs()
        if self._game.moves:
            yield self._every_move()
        yield self._filled(set_up(self._game.opening))

    def _filled(self, text: str, indent: str = "") -> str:
        return _filled(text, self._style, indent)

    def _list(self, title: str, items: Iterable[str]) -> str:
        lines = [self._filled(f"- {item}", "  ") for item in items]
        return "\n".join([self._filled(title), *lines]) if lines else ""

    def _numbered(self, title: str, moves: Collection[Move], first: int = 1) -> str:
        listed = "; ".join(f"{number}. {move}".replace(" ", _NO_BREAK) for number, move in enumerate(moves, first))
        return f"{title}\n{self._filled(f'  {listed}', '  ')}" if moves else ""

    def _pictures(self) -> Iterator[str]:
        review, ending, blamed = self._review, self._review.ending, self._review.headline.move
        if ending or not blamed:
            yield self._table(len(self._game.moves), ending.cells if ending else ())
        if blamed and review.ratings:
            rated = review.ratings.moves[blamed - 1]
            fault = fault_of(self._hindsight.positions[blamed - 1], rated)
            yield from self._compared(blamed, rated.best, fault.cells if fault else ())

    def _table(self, number: int, marked: Collection[Cell] = ()) -> str:
        title = (
            f"After {move_name(self._game, number)}" if number else "At the start" if self._game.moves else "The table"
        )
        return f"{title}:\n{draw_game(self._game.after(number), self._style, marked=marked)}"

    def _compared(self, number: int, better: Move, marked: Collection[Cell]) -> Iterator[str]:
        before, played = self._hindsight.positions[number - 1], self._game.moves[number - 1]
        had = "drew this alarm" if before.alarm else "held these cards"
        held = f'At move {number}, player {before.mover + 1} {had}, and played "{played}":'
        yield f"{held}\n{draw_cards(before.playable, self._style)}"
        if number < len(self._game.moves) or not self._review.ending or self._review.pile is Pile.SHOWN:
            yield self._table(number, marked)
        if isinstance(better, Place | Remove):
            numbers = card_numbers(self._game.after(number - 1))
            numbers |= {better: before.placed + 1} if isinstance(better, Place) else {}
            yield f'With "{better}" instead:\n{draw_table(table_after(before, better), self._style, numbers=numbers)}'

    def _final_table(self, found: RescueResult) -> Iterator[str]:
        review, table = self._review, self._game.position.table
        rescue = found.rescue if review.rescue_leads or self._details else None
        going = {place: number for number, place in enumerate(rescue.take_back if rescue else (), 1)}
        picture = draw_table(table, self._style, numbers=going, marked=[gap.cell for gap in review.gaps])
        yield f"{'Before. Take back the numbered cards' if going else 'The table'}:\n{picture}"
        if self._details and not review.rescue_leads:
            yield self._filled(sentences(ended.rescue_title(found), ended.rescue_detail(self._game, found)))
        if rescue:
            numbers = {place: number for number, place in enumerate(rescue.lay, 1)}
            picture = draw_table(rescue.after, self._style, numbers=numbers)
            yield f"After. Lay the numbered cards, in this order:\n{picture}"
            yield self._numbered("Take back:", rescue.take_back)
            yield self._numbered("Lay:", rescue.lay)
            yield self._filled(ended.RESCUE_RULES)

    def _ratings(self, ratings: Ratings) -> Iterator[str]:
        listed, tally = ratings.graded_down[: None if self._details else MOST_LISTED], rated_words.tally(ratings)
        yield self._list(tally, map(self._graded_down, listed)) or self._filled(tally)
        told = {rated.number for rated in listed}
        falls = [fall for fall in ratings.falls if fall.cause is not FallCause.CHOICE or fall.move not in told]
        title = f"{'Other large' if told else 'Large'} falls in the chance of winning:"
        yield self._list(title, (rated_words.fall_text(self._game, ratings, fall) for fall in falls))
        if self._details:
            yield self._filled(rated_words.method(self._game, ratings))

    def _graded_down(self, rated: RatedMove) -> str:
        fault = fault_of(self._hindsight.positions[rated.number - 1], rated)
        return sentences(
            f"{move_name(self._game, rated.number).capitalize()}, {rated.grade}.",
            rated_words.chances(rated),
            f"{what_it_did(fault)}." if fault else "",
            rated_words.better_move(rated),
        )

    def _proofs(self) -> Iterator[str]:
        review, hindsight = self._review, self._hindsight
        key = hindsight.key_move
        yield self._filled(proven.what_is_proven(self._game, hindsight))
        if review.pile is Pile.SHOWN and key and review.headline.move:
            yield from self._compared(key.number, key.better, hindsight.culprits(key.number))
        elif review.pile is Pile.SHOWN:
            number = len(self._game.moves) if hindsight.lost_after is None else hindsight.lost_after
            yield self._table(number, hindsight.culprits(number))
        if hindsight.winnable_after is not None and self._game.position.status is not Status.WON:
            win, first = hindsight.wins[-1], hindsight.winnable_after + 1
            title = f"A win from move {first} on, with {counted(win.cards, 'card')} in all:"
            yield self._numbered(title, win.moves, first)
        marks = sorted(mark for mark in hindsight.marks if self._details and (not key or mark.move != key.number))
        yield self._list(
            "Quicker wins that the pile allowed:", (proven.mark_text(self._game, hindsight, m) for m in marks)
        )

    def _every_move(self) -> str:
        hindsight, ratings = self._hindsight, self._review.ratings
        rated = "chance  best  luck  grade       " if ratings else ""
        lines = [f"move  player  {rated}open  to go  hindsight   played"]
        for number, position in enumerate(hindsight.positions):
            player = hindsight.positions[number - 1].mover + 1 if number else ""
            rating = _rating_columns(ratings.moves[number - 1]) if ratings and number else ""
            to_go = hindsight.wins[number].cards - position.placed if number <= hindsight.winnable else ""
            verdict, move = proven.VERDICTS[hindsight.verdict(number)], hindsight.moves[number - 1] if number else ""
            standing = f"{position.table.open_tunnels:4}  {to_go:5}  {verdict:10}"
            lines.append(f"{number:4}  {player:6}  {rating:{len(rated)}}{standing}  {move}".rstrip())
        if ratings:
            lines.append("chance, best: with the move played and the best one; luck: of the draws after it")
        return "\n".join([*lines, "open: tunnels; to go: cards of the shortest known win, with every card in view"])


def _rating_columns(rated: RatedMove) -> str:
    def short(chance: float | None) -> str:
        return "" if chance is None else "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else percent(chance)

    luck = f"{points:+}" if (points := round(100 * rated.luck)) else ""
    return f"{short(rated.chance):>6}  {short(rated.best_chance):>4}  {luck:>4}  {rated_words.label(rated)}"
