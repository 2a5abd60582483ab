"""A review for the terminal: a few lines for everyone, the pictures that they speak of, and then the details."""

import textwrap
from collections.abc import Collection, Iterator

from puzzlegen.report import proof_story, story
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.table import draw_cards, draw_table
from solver.game.grid import Cell
from solver.game.moves import Move, Place, Remove
from solver.game.position import Status
from solver.review.analyse import Pile, Review
from solver.review.headline import of_rescue
from solver.review.ratings.chance import Chance, percent
from solver.review.ratings.effects import table_after
from solver.review.ratings.rated_moves import RatedMove, Ratings
from solver.review.rescue import RescueResult
from solver.words.english import counted

OPENING_LINES = 10
WIDEST = 100  # characters in a line of prose
MOST_FAULTS, MOST_MARKS = 6, 3  # listed without --course
LONGEST_WIN = 12  # moves; in hindsight a longer one teaches nothing, and is left to --course
_NO_BREAK = "\0"


def report_text(review: Review, style: Style, *, course: bool = False) -> str:
    """With `course`, every move is listed too."""
    return "\n\n".join(filter(None, _Report(review, style, course).parts()))


class _Report:
    def __init__(self, review: Review, style: Style, course: bool) -> None:
        self._review, self._style, self._course = review, style, course
        self._findings = review.hindsight.findings

    def parts(self) -> Iterator[str]:
        review = self._review
        opening, left_over = self._opening()
        yield opening
        if review.rescue and review.rescue_leads:
            yield from self._rescue(review.rescue)
        elif review.pile is Pile.SHOWN:
            yield from self._proofs()
        else:
            yield from self._leading_pictures()
        yield left_over
        if review.ratings and review.game.moves:
            yield from self._ratings(review.ratings)
        if review.pile is Pile.HIDDEN and (proofs := list(filter(None, self._proofs()))):
            yield f"{proof_story.HINDSIGHT}:\n{proofs[0]}"
            yield from proofs[1:]
        if review.rescue and not review.rescue_leads and review.hindsight.winnable_after is None:
            yield self._filled(of_rescue(review.rescue).text)
            yield from self._rescue(review.rescue)
        if self._course:
            yield self._every_move()

    def _filled(self, text: str, indent: str = "") -> str:
        width = min(self._style.width, WIDEST)
        lines = textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False)
        return "\n".join(lines).replace(_NO_BREAK, " ")

    def _list(self, title: str, items: list[str]) -> str:
        return "\n".join([self._filled(title), *(self._filled(f"- {item}", "  ") for item in items)]) if items else ""

    def _opening(self) -> tuple[str, str]:
        """The first lines, and the lessons for which a narrow terminal has no room in them."""
        review = self._review
        head = self._filled(" ".join([review.headline.text, *story.caveats(review)]))
        lessons = [lesson.text for lesson in review.lessons]
        for count in range(len(lessons), 0, -1):
            opening = f"{head}\n{self._list('For the next game:', lessons[:count])}"
            if len(opening.splitlines()) <= OPENING_LINES:
                return opening, self._list("Also for the next game:", lessons[count:])
        return head, self._list("For the next game:", lessons)

    def _leading_pictures(self) -> Iterator[str]:
        review, number = self._review, self._review.headline.move
        if not (number and review.ratings):
            yield self._table(len(review.game.moves))
            return
        rated = review.ratings.moves[number - 1]
        fault = story.fault(review, rated)
        yield from self._compared(number, rated.best, fault.cells if fault else ())

    def _table(self, number: int, marked: Collection[Cell] = ()) -> str:
        title = f"After move {number} (each card bears the number of its move)" if number else "At the start"
        numbers = story.move_numbers(self._findings.moves[:number])
        table = self._findings.positions[number].table
        return f"{title}:\n{draw_table(table, self._style, numbers=numbers, marked=marked)}"

    def _compared(self, number: int, better: Move, marked: Collection[Cell]) -> Iterator[str]:
        before, moves = self._findings.positions[number - 1], self._findings.moves
        had = "drew this alarm" if before.alarm else "held these cards"
        held = f'Player {before.mover + 1} {had}, and played "{moves[number - 1]}":'
        yield f"{held}\n{draw_cards(before.playable, self._style)}"
        yield self._table(number, marked)
        if isinstance(better, Place | Remove):
            numbers = story.move_numbers((*moves[: number - 1], better))
            picture = draw_table(table_after(before, better), self._style, numbers=numbers)
            yield f'With "{better}" as move {number} instead:\n{picture}'

    def _rescue(self, found: RescueResult) -> Iterator[str]:
        table, rescue = self._review.game.position.table, found.rescue
        going = {place: number for number, place in enumerate(rescue.take_back if rescue else (), 1)}
        title = "Before. Take back the numbered cards" if going else "The table"
        yield f"{title}:\n{draw_table(table, self._style, numbers=going, marked=found.holes)}"
        if rescue:
            picture = draw_table(rescue.after, self._style, numbers=story.move_numbers(rescue.lay))
            yield f"After. Lay the numbered cards, in this order:\n{picture}"
            if going:
                yield f"Take back:\n{self._numbered(rescue.take_back, 1)}"
            if rescue.lay:
                yield f"Lay:\n{self._numbered(rescue.lay, 1)}"
        yield self._filled(story.RESCUE_RULES)

    def _numbered(self, moves: Collection[Move], first: int) -> str:
        listed = "; ".join(f"{number}. {move}".replace(" ", _NO_BREAK) for number, move in enumerate(moves, first))
        return self._filled(f"  {listed}", "  ")

    def _ratings(self, ratings: Ratings) -> Iterator[str]:
        faults = ratings.graded_down
        items = [self._fault(rated) for rated in (faults if self._course else faults[:MOST_FAULTS])]
        items += [f"And {len(faults) - len(items)} more."] * (len(faults) > len(items))
        every = "" if self._course else " --course lists them all."
        title = (
            f"{'Without seeing the pile' if self._review.pile is Pile.SHOWN else 'The play'}: {story.tally(ratings)}"
        )
        yield self._list(title + every, items) or self._filled(title + every)
        draws = story.luckiest(ratings)
        yield self._list(
            "The luck:", [f"After move {move.number}, {story.luck(self._review, move)}." for move in draws]
        )
        yield self._filled(story.method(self._review, ratings))

    def _fault(self, rated: RatedMove) -> str:
        fault = story.fault(self._review, rated)
        assert fault and rated.chance and rated.best_chance
        played, best = (f'"{move}"'.replace(" ", _NO_BREAK) for move in (rated.played, rated.best))
        return (
            f"Move {rated.number}, {rated.grade}: {played} wins {percent(rated.chance.estimate)}, "
            f"{best} wins {percent(rated.best_chance.estimate)}. It {fault.deed}.{story.excuse(rated)}"
        )

    def _proofs(self) -> Iterator[str]:
        review, hindsight = self._review, self._review.hindsight
        key, leads = hindsight.key_move, review.pile is Pile.SHOWN
        if leads and key and review.headline.move:
            yield self._filled(f"It {key.effect.text}.")
        yield self._filled(" ".join(proof_story.paragraphs(review)))
        if leads and key and review.headline.move:
            yield from self._compared(key.number, key.better, hindsight.culprits(key.number))
        elif leads:
            number = len(review.game.moves) if hindsight.lost_after is None else hindsight.lost_after
            yield self._table(number, hindsight.culprits(number))
        if hindsight.winnable_after is not None and review.game.position.status is not Status.WON:
            win, first = self._findings.wins[-1], hindsight.winnable_after + 1
            title = f"A win from move {first} on, with {counted(win.cards, 'card')} in all:"
            if leads or self._course or len(win.moves) <= LONGEST_WIN:
                yield f"{title}\n{self._numbered(win.moves, first)}"
        others = [mark for mark in hindsight.nearest_marks if not key or mark.move != key.number]
        marks = sorted(others[: None if self._course else MOST_MARKS])
        items = [f"Before move {mark.move}, {proof_story.mark_text(hindsight, mark)}." for mark in marks]
        items += [f"And {len(others) - len(marks)} more."] * (len(others) > len(marks))
        yield self._list("Quicker wins that the pile allowed:", items)

    def _every_move(self) -> str:
        findings, hindsight, ratings = self._findings, self._review.hindsight, self._review.ratings
        key, marked = hindsight.key_move, {mark.move for mark in hindsight.marks}
        rated = "chance  best  luck  grade       " if ratings else ""
        lines = [
            f"move  player  {rated}open  to go  {'hindsight' if self._review.ratings_lead else 'verdict':10}  played"
        ]
        for number, position in enumerate(findings.positions):
            player, move = (
                (findings.positions[number - 1].mover + 1, findings.moves[number - 1]) if number else ("", "")
            )
            rating = _rating_columns(ratings.moves[number - 1]) if ratings and number else ""
            to_go = findings.wins[number].cards - position.placed if number <= findings.winnable else ""
            sign = " ??" if key and key.number == number else " ?" * (number in marked)
            verdict = proof_story.VERDICTS[findings.verdict(number)]
            line = (
                f"{number:4}  {player:6}  {rating:{len(rated)}}{position.table.open_tunnels:4}  {to_go:5}  {verdict:10}"
            )
            lines.append(f"{line}  {move}{sign * (self._review.pile is Pile.SHOWN)}".rstrip())
        key_words = ["chance, best: with the move played and the best one; luck: of the draws after it"] * bool(ratings)
        key_words.append("open: tunnels; to go: cards of the shortest known win, with every card in view")
        key_words += ["?: a quick win slipped; ??: no win found after it"] * (self._review.pile is Pile.SHOWN)
        return "\n".join([*lines, *key_words])


def _rating_columns(rated: RatedMove) -> str:
    def short(chance: Chance | None) -> str:
        return percent(chance.estimate).replace("under ", "<").replace("over ", ">") if chance else ""

    luck = f"{points:+}" if (points := round(100 * rated.luck)) else ""
    grade = rated.grade if rated.chance else "not rated"
    return f"{short(rated.chance):>6}  {short(rated.best_chance):>4}  {luck:>4}  {grade}"
