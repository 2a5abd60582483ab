"""What a game teaches for the next one: first from how it ended, and then from its costliest moves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.game.cards import Card, Kind
from solver.game.decks import DEFAULT_DECK, built_in_decks
from solver.game.grid import Cell
from solver.game.moves import Place
from solver.game.position import Position
from solver.game.record import Game
from solver.reasons.obstacles import Cause, gaps, missing_goals
from solver.review.choices import is_forced
from solver.review.ending import LATE, Ending, goals_gone, gone_since, holes, since, walled_in_since
from solver.review.faults import Fault, Topic, fault_of, goal_cards
from solver.review.final_table import BadGap
from solver.review.ratings.rated_moves import Ratings

# However true they are of one move, these would teach the wrong thing after such an ending.
_MISLEADING = {
    Cause.CLOSED_EARLY: (Topic.MORE_TUNNELS, Topic.MISSED_JOIN, Topic.LED_AWAY),
    Cause.OUT_OF_CARDS: (Topic.TOO_FEW_TUNNELS,),
}


class Lesson(NamedTuple):
    fault: Fault
    move: int | None = None  # the number of the move that shows it


def from_moves(game: Game, ratings: Ratings, ending: Ending | None) -> Iterator[Lesson]:
    """The leading mistake's first, and then by cost."""
    positions, misleading = list(game.positions()), _MISLEADING.get(ending.cause, ()) if ending else ()
    for rated in sorted(ratings.graded_down, key=lambda move: move is not ratings.leading_mistake):
        fault = fault_of(positions[rated.number - 1], rated)
        if fault and fault.topic not in misleading:
            yield Lesson(fault, rated.number)


def from_gaps(worst: Sequence[BadGap]) -> Iterator[Lesson]:
    for gap in worst:
        hard = Topic.HOLE if gap.sides == 4 else Topic.TIGHT_GAP
        yield Lesson(Fault(hard if 2 * gap.fits < gap.box else Topic.LED_AWAY))


def from_ending(ending: Ending) -> Iterator[Lesson]:
    """At least one."""
    positions, goals = list(ending.game.positions()), goal_cards(ending.goals)
    last = positions[-1]
    for kind in goals_gone(last):
        gone = gone_since(positions, kind)
        forced = gone and is_forced(positions[gone - 1])
        yield Lesson(Fault(Topic.GOAL_TAKEN if forced else Topic.GOAL_GIVEN_UP, cards=goal_cards([kind])), gone or None)
    match ending.cause:
        case Cause.CLOSED_EARLY if ending.cornered:
            narrow = since(positions[:-1], lambda position: len(position.table.open_cells) <= len(ending.cells))
            yield Lesson(Fault(Topic.CLOSABLE, amount=len(ending.cells)), narrow or None)
            yield from _goal_kept(ending.game, positions)
        case Cause.CLOSED_EARLY:
            yield Lesson(Fault(Topic.CLOSED_EARLY, ending.cells, goals), ending.move)
        case Cause.HOLE if ending.cornered:
            yield Lesson(Fault(Topic.CORNERED, ending.cells), ending.move)
        case Cause.HOLE if ending.choice:
            yield _hemmed_in(positions[: ending.choice + 1], ending.cells[0])
        case Cause.HOLE:
            yield Lesson(Fault(Topic.HOLE, ending.cells), ending.move)
        case Cause.DEAD_CELL:
            yield _hemmed_in(positions[: (ending.move or 0) + 1], ending.cells[0])
        case Cause.LIMIT:
            yield Lesson(Fault(Topic.UNFINISHED, ending.cells, amount=last.table.open_tunnels), ending.move)
        case Cause.OUT_OF_CARDS:
            yield from from_last_table(ending.game)
    if ending.cause in (Cause.HOLE, Cause.DEAD_CELL):
        yield from _maps_spent(ending.game, ending.choice or ending.move or 0)


def from_last_table(game: Game) -> Iterator[Lesson]:
    """What held up a game that ran out of cards, or was given up. At least one."""
    positions = list(game.positions())
    last, late = positions[-1], len(game.moves) - LATE
    for kind in last.mode.goals:
        in_pile = [number for number, position in enumerate(positions) if _is_in_pile(position, kind)]
        if in_pile and in_pile[-1] >= late > 0:
            yield Lesson(Fault(Topic.GOAL_LATE, cards=goal_cards([kind])), in_pile[-1])
    tunnels = [position.table.open_tunnels for position in positions]
    # While a goal card is still in the pile, few tunnels are a danger and no chance missed.
    ready = [n for n, at in enumerate(positions) if not any(_is_in_pile(at, kind) for kind in last.mode.goals)]
    fewest = min(reversed(ready), key=tunnels.__getitem__, default=-1)
    if tunnels[fewest] < tunnels[-1]:
        yield Lesson(Fault(Topic.SPREAD, amount=tunnels[fewest], against=max(tunnels[fewest:])), fewest or None)
    else:
        yield Lesson(Fault(Topic.UNFINISHED, amount=tunnels[-1]), len(game.moves) or None)
    for cell in holes(last.table):
        if 0 < (made := walled_in_since(positions, cell)) <= late:
            yield Lesson(Fault(Topic.HOLE, (cell,)), made)


def _hemmed_in(positions: Sequence[Position], cell: Cell) -> Lesson:
    """The move that gave a gap its last shape. The last card that fitted may have gone much later, and elsewhere."""

    def fits(position: Position, cards: Sequence[Card]) -> int | None:
        return next((gap.fits for gap in gaps(position.table, cards) if gap.cell == cell), None)

    cards = built_in_decks()[DEFAULT_DECK].cards  # any rich set of shapes shows when the gap changed
    in_the_end = fits(positions[-1], cards)
    made = since(positions, lambda position: fits(position, cards) == in_the_end)
    left = positions[made].cards_left
    fault = Fault(Topic.TIGHT_GAP, (cell,), amount=fits(positions[made], left) or 0, against=len(left))
    return Lesson(fault, made or None)


def _is_in_pile(position: Position, goal: Kind) -> bool:
    held = any(card.kind is goal for hand in position.hands for card in hand)
    return not (held or position.table.holds(goal) or goal in goals_gone(position))


def _goal_kept(game: Game, positions: Sequence[Position]) -> Iterator[Lesson]:
    """The last time that a goal card which never went down could have, with tunnels to spare."""
    missing = missing_goals(positions[-1])
    for number in range(len(game.moves), 0, -1):
        before, move = positions[number - 1], game.moves[number - 1]
        for card in before.playable if isinstance(move, Place) and move.card.kind not in missing else ():
            if card.kind in missing and any(before.table.lay(at).open_cells for at in before.table.placements(card)):
                yield Lesson(Fault(Topic.GOAL_KEPT, cards=(card,)), number)
                return


def _maps_spent(game: Game, harm: int) -> Iterator[Lesson]:
    maps = [n for n, move in enumerate(game.moves, 1) if isinstance(move, Place) and move.card.kind is Kind.MAP]
    if maps and maps[-1] < harm and all(card.kind is not Kind.MAP for card in game.position.cards_left):
        yield Lesson(Fault(Topic.NO_MAP_LEFT), maps[-1])
