"""The sentences of a hint."""

from solver.engines.result import Result, Shuffle
from solver.game.grid import cell_name
from solver.game.moves import Discard, Exchange, Move, Place, Remove
from solver.game.position import Position
from solver.players.intervals import Chance
from solver.reasons.obstacles import obstacle_but_for_maps
from solver.review.hindsight.findings import Doubt
from solver.words.english import counted
from solver.words.obstacles import describe
from solver.words.verdicts import sampled_shuffles

PILE_UNSEEN = "The order of the pile is not looked at."
PILE_AND_HANDS_UNSEEN = "The order of the pile is not looked at, nor are the other hands."
UNDECIDED = {
    None: "No win was found in time, and no proof that there is none.",
    Doubt.REST: "No win is certain while the rest of the pile is unknown.",
    Doubt.SHUFFLE: "No win is certain, since nobody knows how alarm5 will shuffle the pile.",
}


def steps(move: Move | None) -> tuple[str, ...]:
    match move:
        case None:
            return ()
        case Place():
            cells = " and ".join(map(cell_name, move.cells))
            return f"Play the card {move.card.in_hand}.", f'Lay it on {cells}: "{move}".'
        case Remove():
            return f"Remove the card on {cell_name(move.cells[0])}.", f'The whole move is "{move}".'
        case Exchange():
            return f"Exchange {len(move.cards)} of your cards.", f'The whole move is "{move}".'
        case Discard():
            return (f"Discard {move.card}.",)
    return ("Pass.",)


def already_over(position: Position) -> str:
    return f"The game is already {position.status}: {position.ending}."


def winnable(position: Position, cards: int) -> str:
    return f"Yes, this can still be won{_in_any_order(position)}, with {counted(cards - position.placed, 'more card')}."


def lost(position: Position, proof: Result, marked: bool) -> str:
    """An engine's reason may name cells, so for a page that marks them instead it is put in other words."""
    reason = proof.reason
    if marked and proof.culprits:
        obstacle = obstacle_but_for_maps(position)
        same = obstacle and obstacle.cells == proof.culprits
        reason = describe(obstacle, marked=True) if obstacle and same else "the marked tunnels cannot all be closed"
    return f"No, this cannot be won any more{_in_any_order(position)}: {reason}."


def hangs_on_the_shuffle(shuffle: Shuffle) -> str:
    return f"{UNDECIDED[Doubt.SHUFFLE]} {sampled_shuffles(shuffle)} `bandida solve` gives the moves up to it."


def estimated(why: str, chance: Chance) -> str:
    return f"{why} Over shuffles of the unseen cards, the chance of winning is an estimated {chance}."


def _in_any_order(position: Position) -> str:
    return "" if position.order_known else ", whatever the order of the unknown cards"
