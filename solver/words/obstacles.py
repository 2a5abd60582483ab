"""The sentences for why a table cannot be closed."""

from collections.abc import Callable
from typing import assert_never

from solver.game.cards import Kind
from solver.game.decks import STANDARD_GOAL_CARDS
from solver.game.grid import Cell
from solver.reasons.obstacles import Cause, Obstacle
from solver.words.english import counted, listed_cells
from solver.words.language import Sentence, say, say_count

CellNames = Callable[[Cell], str]  # `Squares.name` for players, or `cell_name` for x,y

_GOAL_NAMES = {Kind.LADDER: "the ladder", Kind.BANDIDO: "Bandido's card", Kind.MAP: "the map"}


def describe(obstacle: Obstacle, *, marked: bool = False) -> str:
    """An English clause in lower case. Cells are named as x,y, or are "the marked square" on a page that marks them."""
    if marked:
        cells = "the marked square" if len(obstacle.cells) == 1 else "the marked squares"
    else:
        cells = listed_cells(obstacle.cells) if obstacle.cells else ""
    goals = " and ".join(_GOAL_NAMES[kind] for kind in obstacle.goals)
    more, tunnels = counted(obstacle.allowed, "more card"), counted(obstacle.tunnels, "tunnel")
    match obstacle.cause:
        case Cause.GOAL_GONE:
            return f"{goals} {'is' if len(obstacle.goals) == 1 else 'are'} not on the table, in a hand or in the pile"
        case Cause.NO_ROOM_FOR_GOALS:
            return f"{goals} must still be placed, and only {more} may be"
        case Cause.HOLE:
            return f"a tunnel runs into {cells}, a hole too small for any card"
        case Cause.DEAD_CELL:
            return f"no card that is left can ever fill {cells}"
        case Cause.TOO_FEW_CARDS if not obstacle.allowed:
            return "tunnels are still open, and the pile runs out before another card can close them"
        case Cause.TOO_FEW_CARDS:
            return f"the tunnels at {cells} need a card each, and only {more} can be placed"
        case Cause.PARITY if obstacle.mouths is not None:
            return f"the table has {tunnels} open, and the cards that can still be placed have too few mouths for them"
        case Cause.PARITY:
            return f"the table has {tunnels} open, an odd number, and every card left has an even number of mouths"
        case Cause.GOAL_LEFT_OVER:
            return f"{goals} cannot fill {cells}, and only {more} can be placed"
        case Cause.SHARED_CARD:
            return f"{cells} need a card each, and only {counted(len(obstacle.cards), 'card')} can fill any of them"
        case Cause.OUT_OF_TURN:
            return "the cards that close the table cannot be played in turn"
        case Cause.CLOSED_EARLY:
            return f"the last tunnel was closed without {goals} on the table"
        case Cause.LIMIT:
            return f"the last card allowed left {tunnels} open"
        case Cause.OUT_OF_CARDS:
            return f"the cards ran out with {tunnels} still open"
        case _:
            assert_never(obstacle.cause)


def tell(obstacle: Obstacle, name: CellNames) -> Sentence:
    """A whole sentence for the player of a puzzle, in their language."""
    if Kind.MAP in obstacle.goals:  # the goal cards that are counted with it may well have a turn
        return say("No turn is left for the map.")
    squares, goals = [name(cell) for cell in obstacle.cells], [STANDARD_GOAL_CARDS[kind] for kind in obstacle.goals]
    match obstacle.cause:
        case Cause.GOAL_GONE | Cause.NO_ROOM_FOR_GOALS:
            return say("No turn is left for {cards}.", cards=goals)
        case Cause.HOLE:
            return say("A tunnel runs into {square}, a hole too small for any card.", square=squares[0])
        case Cause.DEAD_CELL:
            return say("No card that can still be played fits {square}.", square=squares[0])
        case Cause.TOO_FEW_CARDS if obstacle.allowed:
            return say_count(
                "{squares} need a card each, but only {count} more card can be laid.",
                "{squares} need a card each, but only {count} more cards can be laid.",
                obstacle.allowed,
                squares=squares,
            )
        case Cause.PARITY if obstacle.mouths is not None:
            return say("More tunnels are open than the cards still to be laid have mouths.")
        case Cause.PARITY:
            return say(
                "An odd number of tunnels is open, "
                "and every card that can still be played has an even number of mouths."
            )
        case Cause.GOAL_LEFT_OVER:
            return say("Too few turns are left to fill {squares} and also lay {cards}.", squares=squares, cards=goals)
        case Cause.SHARED_CARD:
            return say(
                "{squares} need a card each, but have only {cards} to share.", squares=squares, cards=obstacle.cards
            )
        case Cause.OUT_OF_TURN:
            return say("The cards that would close the table cannot be played in turn.")
        case Cause.CLOSED_EARLY:
            return say("The last tunnel is closed without {cards}.", cards=goals)
        case Cause.LIMIT | Cause.OUT_OF_CARDS | Cause.TOO_FEW_CARDS:
            return say("No more cards can be laid, and a tunnel is still open at {squares}.", squares=squares)
        case _:
            assert_never(obstacle.cause)
