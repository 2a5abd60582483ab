"""The sentences for a verdict, for how a game stands, and for what a move brings about."""

from collections.abc import Iterable
from itertools import groupby
from typing import assert_never

from solver.engines.result import Result, Shuffle, Verdict
from solver.game.cards import Card
from solver.game.moves import Move, Remove
from solver.game.position import Decision, Event, Happening, Position, Status
from solver.words.english import counted

_DECISIONS = {
    Decision.TURN: "to move",
    Decision.DYNAMITE: "to place another card after the dynamite",
    Decision.AFTER_EXCHANGE: "to place a card or pass after the exchange",
    Decision.MAP: "to remove cards for the map",
    Decision.ALARM: "to place the alarm",
    Decision.DISCARD: "to discard a card",
}
_THEMES = {"exchange": "an exchange", "alarm": "placing an alarm", "hold-the-ladder": "holding the ladder back"}

HANGS_ON_SHUFFLE = "it depends on how the pile is shuffled after alarm5, which nobody knows beforehand"
HANGS_ON_REST = "the rest of the pile is unknown, and no win was found that draws only known cards"
HOW_TO_GO_ON = (
    "To go on, make these moves, and shuffle the pile. Save the text below as a file. Before anyone draws, add all "
    'the cards of the new pile to the end of its "pile", top first, and solve that file.'
)


def headline(result: Result) -> str:
    without = " without " + " or ".join(_THEMES.get(theme, f"a {theme}") for theme in result.without)
    without = without if result.without else ""
    if result.verdict is not Verdict.SOLVABLE:
        return f"{result.verdict.capitalize()}{without}: {result.reason.removesuffix('.')}."
    if not result.solution:
        return "Solvable: the game is already won, as every tunnel is closed."
    solvable = f"Solvable in {counted(result.cards or 0, 'card')}{without}"
    return f"{solvable}, and no {'such ' * bool(without)}win is shorter." if result.shortest else f"{solvable}."


def goal_too_deep(depth: int, allowed: int) -> str:
    more = counted(allowed, "more card")
    return f"a goal card lies {depth} cards down the pile, only {more} can be placed, and no line that digs for it wins"


def set_up(position: Position) -> str:
    """What a verdict was given for, so that a slip in the file is noticed."""
    players, exits = counted(len(position.players), "player"), position.table.cards[0].card.mouths
    rules = f" House rules: {', '.join(position.rules.names)}." if position.rules.names else ""
    return f"Mode {position.mode}, {players}, start card with {exits} exits.{rules}"


def bounds(result: Result) -> str:
    """What a search for the shortest win knows so far."""
    if result.cards is None:
        return f"no win yet, and none under {counted(result.at_least, 'card')}"
    return f"solvable; the shortest win has {cards_range(result)} cards"


def cards_range(result: Result) -> str:
    """The length of the shortest win of a solvable game, as in `7` or `5 to 7`."""
    return str(result.cards) if result.shortest else f"{result.at_least} to {result.cards}"


def sampled_shuffles(shuffle: Shuffle) -> str:
    reached = f"The pile is shuffled after {counted(len(shuffle.opening), 'more move')}."
    if not shuffle.tried:
        return f"{reached} No time was left to try shuffles from there."
    return f"{reached} From there a win was found in {shuffle.won} of {counted(shuffle.tried, 'sampled shuffle')}."


def shuffled_before(position: Position) -> str:
    """For a file whose own moves pass the shuffle. One with no seed was read with seed 0, which its user must see."""
    return (
        f"The file's moves pass the shuffle of alarm5, so this holds for the order that reshuffle_seed "
        f"{position.reshuffle_seed} gives. The pile is now, top first: {_names(position.pile)}"
    )


def standing(position: Position) -> str:
    """One line, such as `Playing (catch): 2 cards placed, 4 open tunnels. Player 1 to move.`"""
    placed = counted(position.placed, "card") + " placed"
    if position.max_cards:
        placed += f" of at most {position.max_cards}"
    head = f"{position.status.capitalize()} ({position.mode}): {placed}"
    if position.status is not Status.PLAYING:
        return f"{head}; {position.ending}."
    tunnels = counted(position.table.open_tunnels, "open tunnel")
    return f"{head}, {tunnels}. Player {position.mover + 1} {_DECISIONS[position.decision]}."


def consequences(before: Position, move: Move, after: Position) -> list[str]:
    """What a player with real cards can check after a move, clause by clause. It ends at a shuffle with no seed."""
    clauses = [f"the map takes {_names(p.card for p in before.removed_by(move))}"] if isinstance(move, Remove) else []
    for (what, seat), events in groupby(after.events, lambda event: (event.what, event.seat)):
        cards = tuple(card for event in events for card in event.cards)
        clauses.append(_event(Event(what, cards, seat), before.mover))
        if what is Happening.SHUFFLED and after.order_made_up:
            break
    return clauses


def new_pile(after: Position) -> str | None:
    """The order that a seed gives the pile, if the move to this position has shuffled it."""
    piles = [event.cards for event in after.events if event.what is Happening.SHUFFLED and not after.order_made_up]
    return f"Put the pile in this order, top first, before drawing: {_names(piles[-1])}" if piles else None


def _event(event: Event, mover: int) -> str:
    match event.what:
        case Happening.DRAWN:
            return f"{'' if event.seat == mover else f'player {event.seat + 1} '}draws {_names(event.cards)}"
        case Happening.NO_FIT:
            return "it fits nowhere, and is set aside"
        case Happening.SET_ASIDE:
            return f"the alarm sets aside {_names(event.cards) or 'nothing'}"
        case Happening.SHUFFLED:
            return "it meets a goal card, so the pile is shuffled"
        case _:
            assert_never(event.what)


def _names(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
