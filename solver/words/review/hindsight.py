"""The sentences for what was proven with the pile in view.

Players who saw the pile could have found any win, so for them the proofs name the move that lost. For all others the
proofs are hindsight, and blame nobody.
"""

from solver.engines.result import Result, Verdict
from solver.game.position import Status
from solver.game.record import Game
from solver.review.hindsight.findings import Doubt
from solver.review.hindsight.summary import Hindsight, KeyMove, Mark, MarkKind
from solver.words.english import counted
from solver.words.review.lessons import what_it_did
from solver.words.review.names import move_name, move_words, sentences

TITLE = "In hindsight, with every card in view"
NO_LINE_WINS = "no way to play the cards closes every tunnel"
VERDICTS = {Verdict.SOLVABLE: "can be won", Verdict.UNKNOWN: "not known", Verdict.UNSOLVABLE: "lost"}
_DOUBTS = {
    Doubt.REST: "The pile is known only as far as it was drawn, so each verdict holds for every order of the rest.",
    Doubt.SHUFFLE: "Nobody knows how alarm5 would shuffle the pile, so each verdict holds for every shuffle.",
}


def opening_noun(game: Game) -> str:
    """A file that starts with cards on the table says nothing of the deal that led there."""
    return "position" if game.table else "deal"


def effect(key: KeyMove, move: str = "It") -> str:
    return what_it_did(key.fault, move) if key.fault else f"{move} is no move of the win that was found"


def what_is_proven(game: Game, hindsight: Hindsight) -> str:
    key, proof, lost = hindsight.key_move, hindsight.proof, hindsight.lost_after
    limit = f" within the limit of {counted(game.max_cards, 'card')}" if game.max_cards else ""
    if proof and not lost:
        told = [f"It is proven that this {opening_noun(game)} cannot be won{limit}: {proof.reason}."]
    elif proof and key and key.proven:
        told = [f"There was a win{limit} before {move_name(game, key.number)}, and none after it: {proof.reason}."]
    else:
        told = [_last_win(game, hindsight)]
        if proof and lost:
            told.append(f"After {move_name(game, lost)} it is proven that no win was left: {proof.reason}.")
    return sentences(*told, _DOUBTS[hindsight.doubt] if hindsight.doubt else "")


def _last_win(game: Game, hindsight: Hindsight) -> str:
    position, wins = game.position, hindsight.wins
    if key := hindsight.key_move:
        later = "None was found after it, but that is not a proof."
        return f"There was still a win before {move_name(game, key.number)}. {later}"
    if not wins:
        return "" if position.status is Status.WON else "No win was found, but that is not a proof that there was none."
    if position.status is Status.PLAYING:
        more = counted(wins[-1].cards - position.placed, "more card")
        return f"To win with {more}, {move_words(wins[-1].moves[0])}."
    return f"It could have been won with {counted(wins[0].cards, 'card')}." if wins[0].cards < position.placed else ""


def mark_text(game: Game, hindsight: Hindsight, mark: Mark) -> str:
    win = hindsight.wins[mark.move - 1]
    to_go = counted(win.cards - hindsight.positions[mark.move - 1].placed, "more card")
    missed = f"At {move_name(game, mark.move)}, the way to win with {to_go} was to {move_words(win.moves[0])}."
    if mark.kind is MarkKind.MUCH_LONGER:
        longer = hindsight.wins[mark.move].cards - win.cards
        return f"{missed} The shortest win that is known after the move played takes {longer} more."
    return missed


def standing(hindsight: Hindsight, number: int) -> str:
    """The verdict on the position after so many moves, for one that is still in play."""
    if number <= hindsight.winnable:
        to_go = hindsight.wins[number].cards - hindsight.positions[number].placed
        return f"It can be won with {counted(to_go, 'more card')}."
    if hindsight.proof and number >= hindsight.lost:
        return f"Proven lost: {hindsight.proof.reason}." if number == hindsight.lost else "Proven lost."
    return "No win was found, and no proof that there is none."


def over_the_limit(left: int, spare: int, roomier: Result, placed: int) -> str:
    """A result's `reason`. `roomier` is the result with `spare` more cards allowed than are `left`."""
    if not roomier.cards:
        return f"with the cards in this order even {left + spare} more would not win, and the limit leaves only {left}"
    quickest = "the quickest win" if roomier.shortest else "the quickest win found"
    more = roomier.cards - placed
    return f"with the cards in this order {quickest} takes {more} more cards, and the limit leaves only {left}"
