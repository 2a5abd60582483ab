"""The sentences for a puzzle's idea, for the order of its moves, and for the frame of a hint."""

from collections.abc import Sequence

from solver.game.grid import Cell
from solver.reasons.ideas import Highlight, Idea
from solver.reasons.purposes import Aim, Purpose
from solver.words.language import Sentence, say, say_count
from solver.words.obstacles import CellNames


def tell_idea(found: Highlight, name: CellNames) -> Sentence:
    card, squares = found.card, [name(cell) for cell in sorted(found.cells)]
    return {
        Idea.FEED_THE_MAP: say("Waste {card}: lay it where the map will take it again.", card=card),
        Idea.CLEAR_THE_WAY: say("Clear the way: the map takes what lies on {squares}.", squares=squares),
        Idea.DIG_FOR_A_GOAL: say("{card} lies too deep, so get stuck on purpose and dig for it.", card=card),
        Idea.GET_STUCK: say("Get stuck on purpose, so that an exchange brings the right cards."),
        Idea.DETOUR: say(
            "Take a detour at {squares}: two cards where one would do, to use up a turn.", squares=squares
        ),
        Idea.ALARM: say("The alarm will not wait, so have {squares} ready for it.", squares=squares),
        Idea.SHOVEL: say("Stop a hand from drawing, with the shovel on {squares}.", squares=squares),
        Idea.BACKPACK: say("Draw one card more, with the backpack on {squares}.", squares=squares),
        Idea.DYNAMITE: say("Lay two cards in one turn, with the dynamite on {squares}.", squares=squares),
        Idea.ROAD_TO_BANDIDO: say("Build a road to {squares}, where Bandido's card has room.", squares=squares),
        Idea.FALSE_DEAD_END: say("{card} would cap a tunnel at once, but it has no place in the answer.", card=card),
        Idea.MIND_THE_HOLE: say("Fill {squares} with {card}, and leave no hole beside it.", card=card, squares=squares),
        Idea.BRANCH_OUT: say(
            "Open more tunnels before you close them: {card} goes on {squares}.", card=card, squares=squares
        ),
        Idea.NO_DEAD_END: say("Use no card with just one mouth: the tunnels close each other."),
        Idea.RING: say("Lay new cards in a ring, which passes through {squares}.", squares=squares),
        Idea.BANDIDO_JOINS: say("Bandido's card takes up several tunnels at once, on {squares}.", squares=squares),
        Idea.HOLD_THE_LADDER: say("The ladder fits at once, but keep it for {squares}.", squares=squares),
        Idea.LONG_WAY_ROUND: say("Join the tunnels at {squares} the long way round.", squares=squares),
        Idea.CROSSING: say("One card gathers three tunnels or more, on {squares}.", squares=squares),
        Idea.NARROW_GAP: say("Only {card} can fill {squares} in time, so start there.", card=card, squares=squares),
        Idea.LAST_CARD: say("{card} comes just in time, so keep {squares} for it.", card=card, squares=squares),
        Idea.SAVE_A_CARD: say("{card} fits at once, but keep it for {squares}.", card=card, squares=squares),
        Idea.MEET_HALFWAY: say("Lead the tunnels at {squares} towards each other.", squares=squares),
        Idea.BRIDGE: say("One card bridges {squares}.", squares=squares),
        Idea.CAP_THE_ENDS: say("Close the tunnels one by one, and open none that the next cards cannot cap."),
    }[found.idea]


def tell_purpose(purpose: Purpose, name: CellNames) -> Sentence:
    cards, squares = purpose.cards, [name(cell) for cell in purpose.cells]
    if purpose.aim is Aim.EXCHANGE and cards:
        return say("No card in the hand fits, and this exchange brings {cards}.", cards=cards)
    return {
        Aim.FINISH: say("One card now closes the last tunnel."),
        Aim.WASTE: say("This card only uses up a turn: the map will take it again."),
        Aim.STICK: say(
            "It leaves player {player} with no card that fits, which allows an exchange.", player=purpose.player
        ),
        Aim.MAP: say("It is time for the map."),
        Aim.DYNAMITE: say("The dynamite lets the same player lay the next card too."),
        Aim.BACKPACK: say("With the backpack, this hand soon holds one card more."),
        Aim.SHOVEL: say("With the shovel, this hand soon stops drawing."),
        Aim.ALARM: say("The alarm must be placed as soon as it is drawn."),
        Aim.PREPARE: say("It opens the tunnel at {squares} for the next card.", squares=squares),
        Aim.DRAW: say("It belongs to the final table, and the draw after it brings {cards}.", cards=cards),
        Aim.ONLY: say("This player can lay no other card of the final table now."),
        Aim.BELONG: say("It belongs to the final table, and can go down now."),
        Aim.EXCHANGE: say("No card in the hand fits, and this exchange makes the later draws come right."),
        Aim.REMOVE: say("The map takes the cards that have no place in the final table."),
        Aim.DISCARD: say("The alarm costs a card, and the final table can spare this one."),
        Aim.PASS: say("Passing keeps the hand for a later turn."),
    }[purpose.aim]


def tell_aim(cards: int) -> Sentence:
    """For a puzzle that allows more cards than the deductions count with."""
    return say_count("Aim to finish with {count} more card.", "Aim to finish with {count} more cards.", cards)


def tell_where(cells: Sequence[Cell], name: CellNames) -> Sentence:
    if not cells:
        return say("Look at the hands and the pile. Which cards come in time?")
    return say("Look at {squares}.", squares=[name(cell) for cell in cells])


def tell_no_deduction() -> Sentence:
    return say("One of the cards that can go there still wins.")


def tell_unfinished() -> Sentence:
    return say("From here no short argument settles a card. The order of play shows the rest.")


def headings() -> tuple[Sentence, Sentence, Sentence]:
    return say("The idea"), say("Finding the table"), say("The order of play")


def tell_trap() -> Sentence:
    return say("Tempting, but wrong:")


def tell_lost(move: int | None) -> Sentence:
    return say("The game was lost with move {number}.", number=move) if move else say("This cannot be won any more.")


def tell_no_hint(*, won: bool) -> Sentence:
    return (
        say("Every tunnel is closed.") if won else say("No win was found from here, and no proof that there is none.")
    )
