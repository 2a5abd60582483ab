"""A review in sentences, shared by the terminal and the page."""

from puzzlegen.render.text_game import counted
from solver.analysis.course import Mark, Slip
from solver.analysis.luck import Comparison, Luck
from solver.analysis.review import Review
from solver.game.position import Status

ESTIMATES = (
    "These are estimates with 95% intervals, from shuffles of the unseen cards, played out by a program that sees all "
    "hands but never the order of the pile."
)
EVERY_ORDER = (
    "The pile is known only as far as it was drawn. Each verdict holds for every order of the rest, and the chances "
    "are estimated."
)


def headline(review: Review) -> str:
    key, position = review.key_move, review.game.position
    if position.status is Status.WON:
        return f"The game was won, with {counted(position.placed, 'card')}."
    if review.lost_after == 0:
        return "This deal could never be won."
    if key and key.proven:
        return f"Move {key.number} lost the game."
    if key and review.game.pile_known:
        return f"The turning point was move {key.number}."
    if key:
        return f"A win was certain until move {key.number}."
    if review.winnable_after is not None:
        return "The game can still be won."
    if review.lost_after is not None:
        return f"The game was lost by move {review.lost_after} at the latest."
    return "No win was found, and no proof that there is none."


def account(review: Review) -> list[str]:
    """The paragraphs under the headline."""
    paragraphs = []
    if key := review.key_move:
        paragraphs.append(
            f'Player {key.player} played "{key.move}". It {key.effect.text}. "{key.better}" would have kept the win.'
        )
    paragraphs += filter(None, [_range(review), _still_going(review)])
    if not review.game.pile_known:
        paragraphs.append(EVERY_ORDER)
    if review.interrupted:
        paragraphs.append("The analysis was interrupted; this is as far as it got.")
    return paragraphs


def _range(review: Review) -> str:
    key, proof, lost = review.key_move, review.findings.proof, review.lost_after
    if proof and review.findings.settled:
        limit = f" within the limit of {counted(review.game.max_cards, 'card')}" if review.game.max_cards else ""
        return f"It is proven that {'after it ' if key else ''}there is no win{limit}: {proof.reason}."
    doubt = ""
    if key:
        doubt = "No win was found after it, but that is not a proof that there was none."
    elif review.winnable_after is None and proof:
        doubt = "No win was found even from the start, but that is not a proof that there was none."
    if not proof:
        return f"{doubt} No position is proven lost." if doubt else ""
    first = review.findings.winnable + 1
    which = f"one of moves {first} to {lost}" if first else f"the deal, or by one of moves 1 to {lost}"
    return f"{doubt} After move {lost} the game is proven lost: {proof.reason}. So it was lost by {which}."


def _still_going(review: Review) -> str:
    position, findings = review.game.position, review.findings
    if position.status is Status.PLAYING and review.winnable_after == len(findings.moves):
        win = findings.wins[-1]
        return f'"{win.moves[0]}" starts a win with {counted(win.cards - position.placed, "more card")}.'
    if position.status is Status.WON and findings.wins[0].cards < position.placed:
        return f"It could have been won with {findings.wins[0].cards}."
    return ""


def shown_position(review: Review) -> int:
    """The one position that tells most, by the moves before it."""
    if review.key_move:
        return review.key_move.number
    return len(review.game.moves) if review.lost_after is None else review.lost_after


def mark_text(review: Review, mark: Mark) -> str:
    """It follows the words "Move 7"."""
    findings = review.findings
    before = findings.wins[mark.move - 1]
    to_go = before.cards - findings.positions[mark.move - 1].placed
    better = f'"{before.moves[0]}"'
    if mark.slip is Slip.MUCH_LONGER:
        growth = f"from {before.cards} to {findings.wins[mark.move].cards} cards"
        return f"made the shortest known win grow {growth}; {better} kept it short"
    missed = f"missed the win at once by {better}" if len(before.moves) == 1 else ""
    missed = missed or f"missed a win with {counted(to_go, 'more card')}, starting with {better}"
    return missed if mark.proven else f"{missed} (none as quick was found after it)"


def luck_summary(luck: Luck) -> str:
    sentences = []
    if luck.at_start:
        sentences.append(f"With these hands, the chance of winning at the start was about {luck.at_start}.")
    if luck.now and luck.now is not luck.at_start and luck.now.wins:
        sentences.append(f"Now it is about {luck.now}.")
    if blamed := [str(comparison.number) for comparison in luck.comparisons if comparison.blamed]:
        moves = f"move {blamed[0]}" if len(blamed) == 1 else f"moves {', '.join(blamed[:-1])} and {blamed[-1]}"
        sentences.append(f"Play mattered: even without seeing the pile there was clearly better than {moves}.")
    elif luck.comparisons:
        sentences.append("No move is to blame: none of those compared was clearly worse without seeing the pile.")
    return " ".join(sentences) or "There was no time left to estimate the chances, or no play to judge."


def comparison_text(comparison: Comparison) -> str:
    """It follows the words "Move 7"."""
    verdict = "A mistake." if comparison.blamed else "No clear gap."
    if comparison.gap[1] < 0:
        verdict = "The move played was the better one."
    return (
        f'"{comparison.played}" wins {comparison.played_chance}; '
        f'the best other move, "{comparison.other}", wins {comparison.other_chance}. {verdict}'
    )
