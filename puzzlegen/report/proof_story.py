"""The proofs of a review in sentences.

Players who saw the pile could have found any win, so for them the proofs name the move that lost. For all others the
proofs are hindsight: they blame nobody, and each says how it squares with the ratings.
"""

from solver.engines.result import Verdict
from solver.game.position import Status
from solver.review.analyse import Pile, Review
from solver.review.headline import opening_noun
from solver.review.hindsight.findings import Hindsight
from solver.review.hindsight.missed_wins import Mark, Slip
from solver.review.ratings.rated_moves import Grade
from solver.words.english import counted

HINDSIGHT = "In hindsight, with every card in view"
EVERY_ORDER = "The pile is known only as far as it was drawn. Each verdict holds for every order of the rest."
VERDICTS = {Verdict.SOLVABLE: "can be won", Verdict.UNKNOWN: "not known", Verdict.UNSOLVABLE: "lost"}


def paragraphs(review: Review) -> list[str]:
    told = [_range(review)] if review.pile is Pile.SHOWN else [_hindsight(review), _beside_the_ratings(review)]
    return list(filter(None, [*told, _ending(review), "" if review.game.pile_known else EVERY_ORDER]))


def _range(review: Review) -> str:
    hindsight = review.hindsight
    key, proof, lost = hindsight.key_move, hindsight.findings.proof, hindsight.lost_after
    if proof and hindsight.findings.settled:
        limit = f" within the limit of {counted(review.game.max_cards, 'card')}" if review.game.max_cards else ""
        return f"It is proven that {f'after move {lost} ' if key else ''}there is no win{limit}: {proof.reason}."
    doubt = ""
    if key:
        doubt = f"No win was found after move {key.number}, but that is not a proof that there was none."
    elif hindsight.winnable_after is None and proof:
        doubt = "No win was found even from the start, but that is not a proof that there was none."
    if not proof:
        return f"{doubt} No position is proven lost." if doubt else ""
    first = hindsight.findings.winnable + 1
    which = (
        f"one of moves {first} to {lost}" if first else f"the {opening_noun(review.game)} or one of moves 1 to {lost}"
    )
    return f"{doubt} After move {lost} the game is proven lost: {proof.reason}. So it was lost by {which}."


def _hindsight(review: Review) -> str:
    hindsight, game = review.hindsight, review.game
    key, proof, lost = hindsight.key_move, hindsight.findings.proof, hindsight.lost_after
    if proof and lost == 0:
        return f"By the rules this {opening_noun(game)} cannot be won: {proof.reason}."
    if key and proof and key.proven:
        return f"As the cards lay, there was a way to win before move {lost} and none after it: {proof.reason}."
    sentences = []
    if key and game.pile_known:
        sentences.append(f"As the cards lay, there was still a way to win before move {key.number}.")
        sentences.append("None was found after it, but that is not a proof.")
    elif key:
        sentences.append(f"With the cards that were drawn later, there was a way to win before move {key.number}.")
        sentences.append("That is no turning point: later wins may need cards that the record does not reach.")
    elif hindsight.winnable_after is None:
        among = "" if game.pile_known else " with the listed draws"
        sentences.append(f"No way to win was found{among}, but that is not a proof that there was none.")
    if proof:
        sentences.append(f"After move {lost} it is proven that none was left: {proof.reason}.")
    return " ".join(sentences)


def _beside_the_ratings(review: Review) -> str:
    """Why the move that the headline names need not be the one after which the last win was gone."""
    findings, key, blamed = review.hindsight.findings, review.hindsight.key_move, review.headline.move
    sentences = []
    if blamed and blamed > findings.lost:
        sentences.append(f"So the better move {blamed} would not have won this time, but it was the better bet.")
    elif blamed and blamed <= findings.winnable and review.game.position.status is not Status.WON:
        sentences.append(f"So move {blamed} did not end all hope, but it made a win much less likely.")
    elif findings.proof and review.ratings and review.ratings.now and review.ratings.now.wins:
        sentences.append("The chance that is given above is for players who cannot know that.")
    if key and review.ratings and (key.proven or review.game.pile_known):
        rated = review.ratings.moves[key.number - 1]
        if rated.chance and rated.grade is Grade.FINE:
            sentences.append(f"Move {key.number} is not to blame: without seeing the pile, no move was clearly better.")
    return " ".join(sentences)


def _ending(review: Review) -> str:
    position, findings = review.game.position, review.hindsight.findings
    if position.status is Status.PLAYING and findings.winnable == len(findings.moves):
        win = findings.wins[-1]
        return f'"{win.moves[0]}" starts a win with {counted(win.cards - position.placed, "more card")}.'
    if position.status is Status.WON and findings.wins[0].cards < position.placed:
        return f"It could have been won with {counted(findings.wins[0].cards, 'card')}."
    return ""


def mark_text(hindsight: Hindsight, mark: Mark) -> str:
    """It follows the words "Before move 7"."""
    findings = hindsight.findings
    before = findings.wins[mark.move - 1]
    to_go = before.cards - findings.positions[mark.move - 1].placed
    if mark.slip is Slip.MUCH_LONGER:
        later = findings.wins[mark.move].cards
        return f'"{before.moves[0]}" led to a win with {before.cards} cards; the shortest known after it has {later}'
    if len(before.moves) == 1:
        return f'"{before.moves[0]}" would have won at once'
    missed = f'"{before.moves[0]}" started a win with {counted(to_go, "more card")}'
    return missed if mark.proven else f"{missed}; none as quick was found after it"


def standing(hindsight: Hindsight, number: int) -> str:
    """The verdict on the position after so many moves, for one that is still in play."""
    findings = hindsight.findings
    if number <= findings.winnable:
        to_go = findings.wins[number].cards - findings.positions[number].placed
        return f"It can be won with {counted(to_go, 'more card')}."
    if findings.proof and number >= findings.lost:
        return f"Proven lost: {findings.proof.reason}." if number == findings.lost else "Proven lost."
    return "No win was found, and no proof that there is none."
