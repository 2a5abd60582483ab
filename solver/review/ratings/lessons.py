"""What went wrong with a move, in things that a player can see and count, and what that teaches for the next game.

The playouts decide that a move was worse than another. This module only looks for the plainest difference between the
two tables, so a fault never appears on a move that is graded fine.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from solver.game.cards import GOAL_KINDS, Card, Kind
from solver.game.grid import DIRECTIONS, Cell, cell_name, neighbour
from solver.game.moves import Discard, Exchange, Move, Pass, Place, Remove
from solver.game.position import Position, Status
from solver.game.table import Table
from solver.review.ratings.effects import named_cards, table_after
from solver.review.ratings.rated_moves import RatedMove, Ratings
from solver.words.english import counted
from solver.words.moves import card_words, listing

MOST_LESSONS = 3
FEW = 0.2  # a gap is tight if at most this share of the cards left fit it
HEMMED_IN = 0.4  # and a tunnel is hemmed in if at most this share do
EASIER = 1.5  # times as many cards must fit a place for it to count as easier
FAR = 4  # steps from every other open tunnel, at which a new one is out on its own
LONG_WAIT = 12  # moves for which a gap must have stayed open to be worth a lesson
_STEER = "Steer tunnels towards each other, so that one card can join two"


class Fault(NamedTuple):
    advice: str  # for the next game, without a full stop; faults of one kind share it
    deed: str  # it follows the words "Move 7" or "It"
    cells: tuple[Cell, ...] = ()  # those that `deed` speaks of


class Lesson(NamedTuple):
    text: str
    move: int  # the number of the move that shows it


def fault_of(before: Position, rated: RatedMove) -> Fault:
    """For a move that is graded down. `before` is the position in which it was played."""
    played, better = _Choice(before, rated.played), _Choice(before, rated.best)
    if rated.rival and rated.rival.wins:
        advice = "Always check whether the cards you know can close every tunnel"
        if gap := _tight_gap(played, better):
            return Fault(advice, f"missed a win with the cards at hand, and {gap.deed}", gap.cells)
        return Fault(advice, "missed a win with the cards at hand")
    return next(filter(None, (find(played, better) for find in _FINDERS)), None) or _plain_fault(played, better)


def lessons_of(positions: Sequence[Position], ratings: Ratings) -> tuple[Lesson, ...]:
    """One for each kind of fault, the headline's first and then by cost; or else what the last table teaches."""
    first_of_kind: dict[str, Lesson] = {}
    for rated in sorted(ratings.graded_down, key=lambda move: move is not ratings.leading_mistake):
        fault = fault_of(positions[rated.number - 1], rated)
        lesson = Lesson(f"{fault.advice}: move {rated.number} {fault.deed}.", rated.number)
        first_of_kind.setdefault(fault.advice, lesson)
    lessons = list(first_of_kind.values())
    if not lessons and positions[-1].status is not Status.WON:
        lessons += _from_last_table(positions)
    return tuple(lessons[:MOST_LESSONS])


def fitting_counts(table: Table, cards: Sequence[Card]) -> dict[Cell, int]:
    """For each open cell, how many of the cards can be laid on it."""
    counts = dict.fromkeys(table.open_cells, 0)
    for card, copies in Counter(cards).items():
        for cell in counts.keys() & {cell for place in table.placements(card) for cell in place.cells}:
            counts[cell] += copies
    return counts


class _Choice:
    """A move with the table and the cards that it leaves, before any draw or effect."""

    def __init__(self, before: Position, move: Move) -> None:
        self.before, self.move = before, move
        self.place = move if isinstance(move, Place) else None
        self.table = table_after(before, move)
        spent = () if isinstance(move, Exchange) else named_cards(move)
        self.cards = tuple((Counter(before.cards_left) - Counter(spent)).elements())

    @cached_property
    def fitting(self) -> dict[Cell, int]:
        return fitting_counts(self.table, self.cards)

    @property
    def new_cells(self) -> list[Cell]:
        return sorted(self.table.open_cells.keys() - self.before.table.open_cells.keys())

    @property
    def joined(self) -> int:
        """How many open tunnels the card meets."""
        cells = self.place.cells if self.place else ()
        return sum(self.before.table.open_cells.get(cell, 0).bit_count() for cell in cells)

    def lays(self, *kinds: Kind) -> bool:
        return self.place is not None and self.place.card.kind in kinds

    @property
    def lays_dead_end(self) -> bool:
        return self.place is not None and self.place.card.mouths == 1

    def distance(self, cell: Cell) -> int:
        """From an open cell to the nearest that was open before the move, and still is."""
        others = self.table.open_cells.keys() & self.before.table.open_cells.keys()
        return min((abs(cell[0] - x) + abs(cell[1] - y) for x, y in others), default=0)


def _closed_too_soon(played: _Choice, better: _Choice) -> Fault | None:
    missing = [kind for kind in played.before.mode.goals if not played.table.holds(kind)]
    if played.table.open_cells or not missing:
        return None
    goals = listing(card_words(Card(0, 0, kind)) for kind in missing)
    return Fault("Keep one tunnel open until the goal cards are down", f"closed the last tunnel without {goals}")


def _tight_gap(played: _Choice, better: _Choice) -> Fault | None:
    """The gap that fewest cards fit, of those that the better move fills, avoids or leaves much easier."""
    left = len(played.cards)
    tight = [
        (count, cell)
        for cell, count in played.fitting.items()
        if count <= FEW * left and better.fitting.get(cell, left) > EASIER * count
    ]
    if not tight:
        return None
    count, cell = min(tight)
    others = (count for other, count in better.fitting.items() if count < played.fitting.get(other, left))
    if min(others, default=left) <= count:
        return None  # the better move makes a gap that is just as tight
    where, few = cell_name(cell), _few_fit(count, left)
    was = fitting_counts(played.before.table, played.before.cards_left).get(cell, left)
    if was <= FEW * left and count >= was - 1 and played.table.edges(cell) == played.before.table.edges(cell):
        if isinstance(played.move, Remove):
            return Fault("Use the map on the hardest gap", f"left the gap at {where}, which {few}", (cell,))
        if count < was:
            advice = "Save the card that fits a hard gap for that gap"
            return Fault(advice, f"spent a card that fits {where} elsewhere, and then {few} there", (cell,))
        return Fault("Fill a hard gap as soon as you can", f"passed over the gap at {where}, which {few}", (cell,))
    if all(neighbour(cell, side) in played.table.mouths for side in DIRECTIONS):
        advice = "Every card needs two squares, so never wall in a single one"
        return Fault(advice, f"left a tunnel running into a one-square hole at {where}", (cell,))
    return Fault("Before you hem a tunnel in, ask which cards will fit", f"left a gap at {where} that {few}", (cell,))


def _few_fit(count: int, left: int) -> str:
    return f"only {count} of the {left} cards left fit{'s' * (count == 1)}" if count else "no card left fits"


def _map_spent(played: _Choice, better: _Choice) -> Fault | None:
    if played.lays(Kind.MAP) and not better.lays(Kind.MAP):
        return Fault("Keep the map until there is a gap that no card will fill", "spent the map too soon")
    if better.lays(Kind.MAP) and not played.lays(Kind.MAP):
        return Fault("When the table has gone wrong, play the map", "kept the map back, and laid another card")
    return None


def _goal_kept(played: _Choice, better: _Choice) -> Fault | None:
    if not better.place or not better.lays(*GOAL_KINDS) or played.lays(*GOAL_KINDS):
        return None
    deed = f"kept {card_words(better.place.card)} back, though it had a good place"
    return Fault("A goal card must go down before the last tunnel closes, so do not wait too long", deed)


def _missed_join(played: _Choice, better: _Choice) -> Fault | None:
    if not (played.place and better.place) or better.joined <= played.joined:
        return None
    if better.table.open_tunnels > played.table.open_tunnels:
        return None
    deed = f"met {counted(played.joined, 'tunnel')} where a card in hand could join {better.joined}"
    return Fault("Look first for a card that joins open tunnels to each other", deed)


def _easy_tunnel_first(played: _Choice, better: _Choice) -> Fault | None:
    if not (played.place and better.place):
        return None
    left = len(played.cards)
    count, cell = min((played.fitting.get(cell, left), cell) for cell in better.place.cells)
    if count > HEMMED_IN * left or cell not in played.before.table.open_cells:
        return None
    was = fitting_counts(played.before.table, played.cards)
    if min(was.get(cell, left) for cell in played.place.cells) <= EASIER * count:
        return None
    deed = f"played at an easy tunnel and left the one at {cell_name(cell)}, which {_few_fit(count, left)}"
    return Fault("See to the most hemmed-in tunnel first", deed, (cell,))


def _dead_end_spent(played: _Choice, better: _Choice) -> Fault | None:
    if not played.lays_dead_end or better.lays_dead_end:
        return None
    if played.lays(*GOAL_KINDS):
        return Fault("The ladder is a dead end too, so save it for a lone tunnel", "spent the ladder early")
    deed = f"spent a dead end with {counted(played.table.open_tunnels, 'other tunnel')} still open"
    return Fault("Save dead ends for the last tunnels, or for one that nothing else closes", deed)


def _far_branch(played: _Choice, better: _Choice) -> Fault | None:
    if not played.place or not played.new_cells or played.table.open_tunnels < played.before.table.open_tunnels:
        return None
    far = min(played.new_cells, key=played.distance)
    distance = played.distance(far)
    if distance < FAR or distance <= min(map(better.distance, better.new_cells), default=0):
        return None
    deed = f"opened a tunnel at {cell_name(far)}, {distance} squares from the others"
    return Fault(_STEER, deed, (far,))


def _more_tunnels(played: _Choice, better: _Choice) -> Fault | None:
    ours, theirs = played.table.open_tunnels, better.table.open_tunnels
    if ours <= theirs:
        return None
    deed = f"left {counted(ours, 'tunnel')} open where another move left {theirs}"
    if isinstance(played.move, Remove):
        return Fault("With the map, take the cards whose going leaves the fewest tunnels", deed)
    return Fault("Keep the open tunnels few", deed)


def _facing_away(played: _Choice, better: _Choice) -> Fault | None:
    """The better move brings a new tunnel end right beside another, and the move played does not."""
    if not (played.place and better.place) or min(map(better.distance, better.new_cells), default=0) != 1:
        return None
    if not played.new_cells or min(map(played.distance, played.new_cells)) <= 1:
        return None
    far = min(played.new_cells, key=played.distance)
    return Fault(_STEER, f"led a tunnel to {cell_name(far)}, away from the others", (far,))


def _fork_kept(played: _Choice, better: _Choice) -> Fault | None:
    if not (played.place and better.place) or better.place.card.mouths <= max(2, played.place.card.mouths):
        return None
    deed = f"spent {card_words(played.place.card)} and kept a card with more exits"
    return Fault("Get rid of cards with many exits while there is a good place for them", deed)


def _plain_fault(played: _Choice, better: _Choice) -> Fault:
    match played.move:
        case Discard(card):
            return Fault("At an alarm, give up the card that would open most tunnels", f"gave up {card_words(card)}")
        case Exchange():
            return Fault("In an exchange, keep only cards that will close something", "exchanged the wrong cards")
        case Pass():
            return Fault("After an exchange, lay a card that helps", "passed though a card would have helped")
        case Remove():
            return Fault("With the map, picture the gaps that each removal leaves", "left harder gaps than it had to")
    if isinstance(better.move, Pass):
        return Fault("After an exchange you may pass", "laid a card that did harm")
    cells = tuple(played.new_cells)
    if named_cards(played.move) == named_cards(better.move):
        return Fault("Try a card in each place and both ways round", "had the right card in a worse position", cells)
    return Fault("Compare the tunnel ends that each card would leave", "left ends that are harder to close", cells)


# The plainest first.
_FINDERS: tuple[Callable[[_Choice, _Choice], Fault | None], ...] = (
    _closed_too_soon,
    _tight_gap,
    _map_spent,
    _goal_kept,
    _missed_join,
    _easy_tunnel_first,
    _dead_end_spent,
    _far_branch,
    _more_tunnels,
    _facing_away,
    _fork_kept,
)


def _from_last_table(positions: Sequence[Position]) -> Iterator[Lesson]:
    """What held up a game in which no move is to blame."""
    last, moves = positions[-1], len(positions) - 1
    waits = []
    for cell in last.table.open_cells:
        since = moves
        while since and positions[since - 1].table.edges(cell) == last.table.edges(cell):
            since -= 1
        cards = positions[since].cards_left
        count = fitting_counts(positions[since].table, cards)[cell]
        if moves - since >= LONG_WAIT and count <= FEW * len(cards):
            waits.append((since, cell, _few_fit(count, len(cards))))
    if waits:
        since, cell, few = min(waits)
        wait = f"the gap at {cell_name(cell)}, which {few}, stayed open from move {since} on"
        yield Lesson(f"Even a fair risk can fail, so keep a map in reserve: {wait}.", since)
    held = {card.kind for hand in last.hands for card in hand}
    unseen = [kind for kind in last.mode.goals if not last.table.holds(kind) and kind not in held]
    if unseen and moves >= LONG_WAIT:
        goals = listing(card_words(Card(0, 0, kind)) for kind in unseen)
        wait = f"after {moves} moves you still lacked {goals}"
        yield Lesson(f"A goal card can be long in coming, so keep the tunnels few while you wait: {wait}.", moves)
