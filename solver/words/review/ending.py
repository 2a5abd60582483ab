"""The sentences for how a game was lost, and for a final table: its gaps and its rescue."""

from solver.game.grid import cell_name
from solver.game.position import Status
from solver.game.record import Game
from solver.reasons.obstacles import Cause
from solver.review.ending import Ending
from solver.review.faults import goal_cards
from solver.review.final_table import BadGap
from solver.review.rescue.result import RescueResult
from solver.words.english import counted, listed_cells
from solver.words.review.names import cards_words, move_name, sentences

RESCUE_RULES = (
    "A rescue may lay any card that is taken back or left over. It ignores whose turn it is and what the objects do."
)


def how_it_ended(ending: Ending, *, marked: bool = False) -> str:
    """One sentence. Cells are named as x,y, or are "the marked square" beside a picture that has no rulers."""
    game, last = ending.game, ending.game.position
    cells = ending.cells and listed_cells(ending.cells)
    cells = f"the marked square{'s' * (len(ending.cells) > 1)}" if marked else cells
    goals = ending.goals and cards_words(goal_cards(ending.goals))
    move, tunnels = ending.move and move_name(game, ending.move), counted(last.table.open_tunnels, "tunnel")
    lost = "The game was lost" if last.status is Status.LOST or not any(game.hands) else "The game cannot be won"
    match ending.cause:
        case Cause.CLOSED_EARLY if move:
            return f"{lost} when {move} closed the last tunnel without {goals} on the table."
        case Cause.CLOSED_EARLY:
            return f"{lost} because every tunnel is closed without {goals} on the table."
        case Cause.HOLE if move:
            return f"{lost} because {move} walled in the tunnel at {cells}, a hole too small for any card."
        case Cause.HOLE if len(ending.cells) > 1:
            return f"{lost} because tunnels run into {cells}, holes too small for any card."
        case Cause.HOLE:
            return f"{lost} because a tunnel runs into {cells}, a hole too small for any card."
        case Cause.DEAD_CELL if move:
            return f"{lost} because after {move} no card that was left could fill {cells}."
        case Cause.DEAD_CELL:
            return f"{lost} because no card that is left can fill {cells}."
        case Cause.GOAL_GONE if move:
            return f"{lost} because {goals} went out of the game at {move}."
        case Cause.GOAL_GONE:
            return f"{lost} because the table needs {goals}, and none is left."
        case Cause.LIMIT:
            return f"{lost} when the limit of {counted(last.placed, 'card')} was reached with {tunnels} still open."
        case Cause.OUT_OF_CARDS:
            return f"{lost} when the cards ran out with {tunnels} still open."
    raise NotImplementedError(f"the ending {ending.cause} has no sentence")


def how_it_came(ending: Ending, hands_hidden: bool) -> str:
    """Whether the move that brought the ending about was forced, and which earlier one it goes back to."""
    if not ending.move:
        return ""
    game, forced = ending.game, ""
    before = game.after(ending.move - 1).position
    who = f"player {before.mover + 1}" if len(game.hands) > 1 else "you"
    if before.alarm and ending.cornered:
        forced = f"That was forced: {who} drew an alarm, which had no harmless place."
    elif ending.forced:
        forced = f"That move was forced: {who} had no other."
    elif ending.cornered:
        forced = f"The harm was forced: {who} had no move that avoided it."
    if not ending.choice:
        return forced
    chooser, choice = game.after(ending.choice - 1).position.mover, move_name(game, ending.choice)
    if not ending.cornered:
        return sentences(forced, f"No card that was left had fitted there since {choice}.")
    if chooser == before.mover or before.alarm:
        return f"{forced} It goes back to {choice}, the last choice that could have avoided it."
    unseen = ", whose hand they could not see" if hands_hidden else ""
    return f"{forced} It goes back to {choice}, where player {chooser + 1} could have left a way out for {who}{unseen}."


def gap_text(gap: BadGap) -> str:
    cell = cell_name(gap.cell)
    if gap.sides == 4:
        return f"The square {cell} is walled in, and a card needs two squares: none of the box's {gap.box} cards fits."
    if gap.tunnels > 1:
        reason = f"At {cell} one card must meet {gap.tunnels} tunnels at once"
    elif gap.sides > 1:
        reason = f"The tunnel at {cell} is hemmed in by {counted(gap.sides - 1, 'wall')}"
    elif gap.fits < gap.box:
        reason = f"The tunnel at {cell} leads close to other cards"
    else:
        reason = f"The tunnel at {cell} lies in the open"
    if not gap.fits:
        return f"{reason}: none of the box's {gap.box} cards fits there."
    fit, left = "fits" if gap.fits == 1 else "fit", "does" if gap.left < 2 else "do"
    return (
        f"{reason}: {gap.fits} of the box's {gap.box} cards {fit} there, and {gap.left or 'none'} of those left {left}."
    )


def open_at_the_end(game: Game) -> str:
    table = game.position.table
    return (
        f"This table has {counted(table.open_tunnels, 'tunnel')} open, at {counted(len(table.open_cells), 'square')}."
    )


def rescue_title(found: RescueResult) -> str:
    if not (rescue := found.rescue):
        if found.proven:
            return "No rescue closes this table, however many cards are taken back."
        return "No rescue was found for this table in the time given."
    if not rescue.take_back:
        return f"Lay {counted(len(rescue.lay), 'more card')}, and every tunnel is closed."
    return f"Take back {counted(len(rescue.take_back), 'card')} and lay {len(rescue.lay)}, and every tunnel is closed."


def rescue_detail(game: Game, found: RescueResult) -> str:
    cards = f"the {counted(len(game.position.cards_left), 'card')} left over"
    if not (found.rescue and found.rescue.take_back):
        return f"That is with {cards}."
    if found.proven:
        return f"With {cards}, it is proven that taking back fewer will not do."
    return f"That is the best that was found with {cards}. Taking back fewer may do."
