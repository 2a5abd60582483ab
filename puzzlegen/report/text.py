"""A review for the terminal."""

import textwrap

from puzzlegen.render.text_canvas import Style
from puzzlegen.render.text_game import counted, draw_game, wrapped
from puzzlegen.report import story
from solver.analysis.review import Review
from solver.core.result import Verdict
from solver.game.position import Status

MOST_MARKS = 4
_VERDICTS = {Verdict.SOLVABLE: "can be won", Verdict.UNKNOWN: "not known", Verdict.UNSOLVABLE: "lost"}


def report_text(review: Review, style: Style, *, course: bool = False) -> str:
    """With `course`, every move is listed too."""
    paragraphs = [_filled(text, style) for text in (story.headline(review), *story.account(review))]
    parts = [
        *paragraphs,
        _picture(review, style),
        _win(review, style),
        _marks(review, style, course),
        _luck(review, style),
    ]
    return "\n\n".join(filter(None, [*parts, _course(review) if course else ""]))


def _filled(text: str, style: Style) -> str:
    return textwrap.fill(text, min(style.width, 100), break_on_hyphens=False, break_long_words=False)


def _picture(review: Review, style: Style) -> str:
    number, key = story.shown_position(review), review.key_move
    title = f"After move {number}" if number else "At the start"
    if key and (card := review.findings.positions[number].placed) > review.findings.positions[number - 1].placed:
        title += f", which laid card {card}"
    return f"{title}:\n{draw_game(review.game.after(number), style, marked=review.culprits(number))}"


def _win(review: Review, style: Style) -> str:
    if review.winnable_after is None or review.game.position.status is Status.WON:
        return ""
    win, first = review.findings.wins[-1], review.winnable_after + 1
    # A move is not broken over two lines.
    moves = " ".join(f"{number}. {move};".replace(" ", "\0") for number, move in enumerate(win.moves, first))
    title = f"A win from move {first} on, with {counted(win.cards, 'card')} in all:"
    return title + "\n" + wrapped("  " + moves.rstrip(";"), style).replace("\0", " ")


def _marks(review: Review, style: Style, every: bool) -> str:
    nearest = sorted(review.marks, key=lambda mark: len(review.findings.wins[mark.move - 1].moves))
    shown = sorted(nearest if every else nearest[:MOST_MARKS])
    lines = [wrapped(f"- Move {mark.move} {story.mark_text(review, mark)}.", style) for mark in shown]
    if hidden := len(review.marks) - len(shown):
        lines.append(f"- And {hidden} more; --course lists them.")
    return "\n".join(["Chances that slipped, with the pile in view:", *lines]) if lines else ""


def _luck(review: Review, style: Style) -> str:
    if not (luck := review.luck):
        return ""
    lines = (wrapped(f"- Move {each.number}: {story.comparison_text(each)}", style) for each in luck.comparisons)
    return "\n".join(
        [_filled(f"Luck or play? {story.luck_summary(luck)}", style), *lines, _filled(story.ESTIMATES, style)]
    )


def _course(review: Review) -> str:
    findings, marked = review.findings, {mark.move for mark in review.marks}
    lines = ["move  player  open  to go  verdict     played"]
    for number, position in enumerate(findings.positions):
        player, move = (findings.positions[number - 1].mover + 1, findings.moves[number - 1]) if number else ("", "")
        to_go = findings.wins[number].cards - position.placed if number <= findings.winnable else ""
        sign = " ??" if review.key_move and review.key_move.number == number else " ?" * (number in marked)
        verdict = _VERDICTS[findings.verdict(number)]
        lines.append(
            f"{number:4}  {player:6}  {position.table.open_tunnels:4}  {to_go:5}  {verdict:10}  {move}{sign}".rstrip()
        )
    return "\n".join(
        [*lines, "open: tunnels; to go: cards of the shortest known win; ?: slipped; ??: no win found after it"]
    )
