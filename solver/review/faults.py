"""What went wrong with a move, in things that a player can see and count.

Playouts or a proof decide that a move was worse than another. This module only looks for the plainest difference
between the two. To add a fault: name it in `Topic`, write its finder, and word it in solver/words/review/lessons.py.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from solver.game.cards import GOAL_KINDS, Card, Kind
from solver.game.decks import STANDARD_GOAL_CARDS
from solver.game.grid import Cell
from solver.game.moves import Discard, Exchange, Move, Pass, Place, Remove
from solver.game.position import Position
from solver.reasons.obstacles import dead_cells, gaps
from solver.review.choices import named_cards, table_after
from solver.review.ending import holes
from solver.review.ratings.rated_moves import RatedMove

TIGHT = 0.2  # a gap is tight if at most this share of the cards left fit it
HEMMED_IN = 0.4  # and a tunnel is hemmed in if at most this share do
EASIER = 1.5  # times as many cards must fit a place for it to count as easier
FAR = 4  # steps from every other open tunnel, at which a new one is out on its own
FEW_TUNNELS = 3


class Topic(Enum):
    MISSED_WIN = auto()
    CLOSED_EARLY = auto()
    TOO_FEW_TUNNELS = auto()
    HOLE = auto()
    TIGHT_GAP = auto()
    GAP_PASSED_OVER = auto()
    GAP_CARD_SPENT = auto()
    GAP_NOT_REMOVED = auto()
    MAP_SPENT = auto()
    MAP_KEPT = auto()
    GOAL_KEPT = auto()
    GOAL_GIVEN_UP = auto()
    LADDER_SPENT = auto()
    MISSED_JOIN = auto()
    DEAD_END_SPENT = auto()
    LED_AWAY = auto()
    MORE_TUNNELS = auto()
    FORK_KEPT = auto()
    PASSED = auto()
    NOT_PASSED = auto()
    # As against a win, for players who saw the pile.
    WRONG_WAY_ROUND = auto()
    CARD_NEEDED = auto()
    TOO_EARLY = auto()
    CELL_NEEDED = auto()
    # From how the game went as a whole: see lessons.py.
    CLOSABLE = auto()
    CORNERED = auto()
    NO_MAP_LEFT = auto()
    GOAL_TAKEN = auto()
    GOAL_LATE = auto()
    SPREAD = auto()
    UNFINISHED = auto()


class Fault(NamedTuple):
    topic: Topic
    cells: tuple[Cell, ...] = ()
    cards: tuple[Card, ...] = ()
    amount: int = 0  # of tunnels, or of the cards that fit
    against: int = 0  # the number that `amount` is compared with


def fault_of(before: Position, rated: RatedMove) -> Fault | None:
    """For a move that is graded down, if it differs from the better one in a way that can be named."""
    if not (rated.graded_down and rated.rival):
        return None
    played, better = _Outcome(before, rated.played), _Outcome(before, rated.best)
    found = next(filter(None, (find(played, better) for find in _FINDERS)), None)
    if rated.rival.wins and not (found and found.topic in (Topic.HOLE, Topic.CLOSED_EARLY)):
        return Fault(Topic.MISSED_WIN)
    return found


def fault_against(win: Sequence[Move], before: Position, move: Move, after: Position) -> Fault | None:
    """For a move that lost this win."""
    played, better = _Outcome(before, move), _Outcome(before, win[0])
    if dead := sorted(dead_cells(after) - dead_cells(before)):
        return _gap(played, dead[0], 0)
    places = [each for each in win if isinstance(each, Place)]
    return _closed_early(played, better) or _spoilt(played, places) or _passed(played, better)


def goal_cards(kinds: Sequence[Kind]) -> tuple[Card, ...]:
    return tuple(STANDARD_GOAL_CARDS[kind] for kind in kinds)


class _Outcome:
    """A move with the table and the cards that it leaves, before any draw or effect."""

    def __init__(self, before: Position, move: Move) -> None:
        self.before, self.move = before, move
        self.place = move if isinstance(move, Place) else None
        self.table = table_after(before, move)
        spent = () if isinstance(move, Exchange) else named_cards(move)
        self.cards = tuple((Counter(before.cards_left) - Counter(spent)).elements())
        self.missing = goal_cards([kind for kind in before.mode.goals if not self.table.holds(kind)])

    @cached_property
    def fitting(self) -> dict[Cell, int]:
        """For each open cell, how many of the cards left can be laid on it."""
        return {gap.cell: gap.fits for gap in gaps(self.table, self.cards)}

    @cached_property
    def fitted(self) -> dict[Cell, int]:
        """The same before the move."""
        return {gap.cell: gap.fits for gap in gaps(self.before.table, self.before.cards_left)}

    @property
    def joined(self) -> int:
        """How many open tunnels the card meets."""
        cells = self.place.cells if self.place else ()
        return sum(self.before.table.open_cells.get(cell, 0).bit_count() for cell in cells)

    @property
    def nearest_end(self) -> tuple[int, Cell] | None:
        """Of the cells that the move opened, the nearest to one that was open and still is, after its distance."""
        new, old = self.table.open_cells.keys(), self.before.table.open_cells.keys()
        pairs = ((abs(x - a) + abs(y - b), (x, y)) for x, y in new - old for a, b in new & old)
        return min(pairs, default=None)

    def lays(self, *kinds: Kind) -> bool:
        return self.place is not None and self.place.card.kind in kinds

    @property
    def lays_dead_end(self) -> bool:
        return self.place is not None and self.place.card.mouths == 1


def _spoilt(played: _Outcome, places: Sequence[Place]) -> Fault | None:
    """What the move takes away from the placements of a win."""
    move = played.move
    if move in places:
        return Fault(Topic.TOO_EARLY, cards=named_cards(move))
    for card in named_cards(move):
        wanted = [place for place in places if place.card.in_hand == card]
        if played.place and any({*place.cells} == {*played.place.cells} for place in wanted):
            return Fault(Topic.WRONG_WAY_ROUND, cards=(card,))
        if wanted and (isinstance(move, Exchange) or len(wanted) >= played.before.cards_left.count(card)):
            return Fault(Topic.CARD_NEEDED, tuple(sorted(wanted[0].cells)), (card,))
    covered = played.place.cells if played.place else ()
    needed = ((cell, place.card) for place in places for cell in place.cells if cell in covered)
    return next((Fault(Topic.CELL_NEEDED, (cell,), (card,)) for cell, card in needed), None)


def _closed_early(played: _Outcome, better: _Outcome) -> Fault | None:
    return Fault(Topic.CLOSED_EARLY, cards=played.missing) if played.missing and not played.table.open_cells else None


def _tight_gap(played: _Outcome, better: _Outcome) -> Fault | None:
    """The gap that fewest cards fit, of those that the better move fills, avoids or leaves much easier."""
    left = len(played.cards)
    tight = [
        (count, cell)
        for cell, count in played.fitting.items()
        if count <= TIGHT * left and better.fitting.get(cell, left) > EASIER * count
    ]
    if not tight:
        return None
    count, cell = min(tight)
    others = (count for other, count in better.fitting.items() if count < played.fitting.get(other, left))
    return _gap(played, cell, count) if min(others, default=left) > count else None  # else the better move is no better


def _gap(played: _Outcome, cell: Cell, count: int) -> Fault:
    """What the move did to a gap that so many cards now fit."""
    left, topic = len(played.cards), Topic.TIGHT_GAP
    unspoilt = any((gap.cell, gap.fits) == (cell, count) for gap in gaps(played.before.table, played.cards))
    if cell in holes(played.table) and cell not in holes(played.before.table):
        topic = Topic.HOLE
    elif unspoilt:  # the card that was laid is not in the way
        kept = Topic.GAP_NOT_REMOVED if isinstance(played.move, Remove) else Topic.GAP_PASSED_OVER
        topic = Topic.GAP_CARD_SPENT if count < played.fitted[cell] else kept
    return Fault(topic, (cell,), amount=count, against=left)


def _map(played: _Outcome, better: _Outcome) -> Fault | None:
    if played.lays(Kind.MAP) == better.lays(Kind.MAP):
        return None
    return Fault(Topic.MAP_SPENT if played.lays(Kind.MAP) else Topic.MAP_KEPT)


def _goal(played: _Outcome, better: _Outcome) -> Fault | None:
    if isinstance(played.move, Discard | Remove) and len(played.missing) > len(better.missing):
        return Fault(Topic.GOAL_GIVEN_UP, cards=tuple(set(played.missing) - set(better.missing)))
    if isinstance(played.move, Discard) and played.move.card.kind in played.before.mode.goals:
        return Fault(Topic.GOAL_GIVEN_UP, cards=(played.move.card,))
    if better.lays(*GOAL_KINDS) and not played.lays(*GOAL_KINDS):
        return Fault(Topic.GOAL_KEPT, cards=named_cards(better.move))
    return None


def _too_few_tunnels(played: _Outcome, better: _Outcome) -> Fault | None:
    ours = played.table.open_tunnels
    if not played.missing or ours > FEW_TUNNELS or ours >= better.table.open_tunnels:
        return None
    return Fault(Topic.TOO_FEW_TUNNELS, tuple(sorted(played.table.open_cells)), played.missing, ours)


def _missed_join(played: _Outcome, better: _Outcome) -> Fault | None:
    if not played.place or better.joined <= played.joined or better.table.open_tunnels > played.table.open_tunnels:
        return None
    return Fault(Topic.MISSED_JOIN, amount=played.joined, against=better.joined)


def _easy_tunnel_first(played: _Outcome, better: _Outcome) -> Fault | None:
    if not (played.place and better.place):
        return None
    left = len(played.cards)
    count, cell = min((played.fitting.get(cell, left), cell) for cell in better.place.cells)
    ours = min(played.fitted.get(cell, left) for cell in played.place.cells)
    if count > HEMMED_IN * left or cell not in played.fitted or ours <= EASIER * count:
        return None
    return Fault(Topic.GAP_PASSED_OVER, (cell,), amount=count, against=left)


def _dead_end_spent(played: _Outcome, better: _Outcome) -> Fault | None:
    if not played.lays_dead_end or better.lays_dead_end or played.table.open_tunnels < 2:
        return None
    topic = Topic.LADDER_SPENT if played.lays(Kind.LADDER) else Topic.DEAD_END_SPENT
    return Fault(topic, amount=played.table.open_tunnels)


def _more_tunnels(played: _Outcome, better: _Outcome) -> Fault | None:
    ours, theirs = played.table.open_tunnels, better.table.open_tunnels
    return Fault(Topic.MORE_TUNNELS, amount=ours, against=theirs) if ours > theirs else None


def _led_away(played: _Outcome, better: _Outcome) -> Fault | None:
    """The move opens tunnels far from the others; or the better one brings an end right beside another, and it not."""
    if not (played.place and better.place and (ours := played.nearest_end)):
        return None
    (distance, cell), (theirs, _) = ours, better.nearest_end or (0, None)
    if distance <= theirs or (distance < FAR and theirs != 1):
        return None
    return Fault(Topic.LED_AWAY, (cell,), amount=distance)


def _fork_kept(played: _Outcome, better: _Outcome) -> Fault | None:
    ours, theirs = (max((card.mouths for card in named_cards(each.move)), default=0) for each in (played, better))
    if not ours or theirs <= max(2, ours) or isinstance(played.move, Exchange):
        return None
    return Fault(Topic.FORK_KEPT, amount=theirs)


def _passed(played: _Outcome, better: _Outcome) -> Fault | None:
    if isinstance(played.move, Pass):
        return Fault(Topic.PASSED, cards=named_cards(better.move))
    return Fault(Topic.NOT_PASSED) if isinstance(better.move, Pass) else None


# The plainest first.
_FINDERS: tuple[Callable[[_Outcome, _Outcome], Fault | None], ...] = (
    _closed_early,
    _tight_gap,
    _map,
    _goal,
    _passed,
    _too_few_tunnels,
    _missed_join,
    _easy_tunnel_first,
    _dead_end_spent,
    _more_tunnels,
    _led_away,
    _fork_kept,
)
