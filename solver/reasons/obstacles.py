"""Why a table cannot be closed, as facts that a player can check. solver/words/obstacles.py puts them into words."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from solver.game.cards import Card, Kind
from solver.game.grid import Cell
from solver.game.position import Decision, Position
from solver.game.restrictions import Without
from solver.game.table import Table
from solver.reasons.remainder import Poses, Remainder, Spot, Stock, cell_of, spot_of
from solver.reasons.supply import supply

MOST_RIVALS = 3  # cells that a player can see to compete for the same cards


class Cause(StrEnum):
    # What `check` reports.
    GOAL_GONE = "goal-gone"
    NO_ROOM_FOR_GOALS = "no-room-for-goals"
    HOLE = "hole"  # an open cell with no empty neighbour
    DEAD_CELL = "dead-cell"  # an open cell that no card left fits
    TOO_FEW_CARDS = "too-few-cards"
    PARITY = "parity"  # the open tunnels cannot come to zero with the mouths that are left
    # What a puzzle solver sees too.
    GOAL_LEFT_OVER = "goal-left-over"  # the open cells use up the cards allowed, and a goal card fits none of them
    SHARED_CARD = "shared-card"  # some cells need a card each, and fewer cards than that fit any of them
    OUT_OF_TURN = "out-of-turn"  # the table is closed, but no order of turns lays these cards
    # How a game has ended.
    CLOSED_EARLY = "closed-early"
    LIMIT = "limit"
    OUT_OF_CARDS = "out-of-cards"


class Obstacle(NamedTuple):
    cause: Cause
    cells: tuple[Cell, ...] = ()
    cards: tuple[Card, ...] = ()  # those that the cells compete for
    goals: tuple[Kind, ...] = ()  # the goal cards that it is about; under a plan with a map, perhaps that too
    allowed: int = 0  # how many more cards can be placed
    tunnels: int = 0  # how many are open
    mouths: int | None = None  # for parity, where the cards allowed have too few


class Gap(NamedTuple):
    """An open cell, and what could fill it."""

    cell: Cell
    fits: int  # how many of the cards do, each copy counted
    hole: bool


def hopeless(position: Position, *, pile_seen: bool = True) -> Obstacle | None:
    """A plain cause why no win follows from a position that is still in play. It is a proof by itself.

    It holds for every shuffle of alarm5, and in a remembered game for every order of the unseen cards. Unless
    `pile_seen`, it gives away nothing about the order of the pile.
    """
    rest = remainder(position, pile_seen=pile_seen)
    if not map_may_help(position, rest.stock):
        return _plain(rest)
    # Taking off cards with an even number of mouths leaves an odd number of tunnels odd.
    even_table = all(place.card.mouths % 2 == 0 for place in position.table.cards[1:])
    return _goals(rest.stock) or (_odd_tunnels(rest) if even_table else None)


def obstacle_but_for_maps(position: Position) -> Obstacle | None:
    """Like `hopeless`, but as if no card could leave the table. It explains a loss that has been proven otherwise."""
    return _plain(remainder(position))


def ending(lost: Position) -> Obstacle:
    """How a game was lost, read from its last position: the deepest cause that shows there."""
    table, goals = lost.table, missing_goals(lost)
    if not table.open_cells:
        return Obstacle(Cause.CLOSED_EARLY, goals=goals)
    rest = Remainder.of(table, Stock(lost.cards_left, 0, goals))
    at_limit = lost.max_cards is not None and lost.placed >= lost.max_cards
    # When the last card has been played nothing fits anywhere, which is no fault of a cell.
    gap = _unfillable(rest, _fits(rest))
    if gap and (gap.cause is Cause.HOLE or (lost.pile and not at_limit)):
        return gap
    if rest.stock.gone:
        return Obstacle(Cause.GOAL_GONE, goals=rest.stock.gone)
    return Obstacle(Cause.LIMIT if at_limit else Cause.OUT_OF_CARDS, _cells(rest.open), tunnels=table.open_tunnels)


def gaps(table: Table, cards: Collection[Card]) -> list[Gap]:
    """Every open cell, the worst first: holes, and then those that the fewest of these cards fit."""
    rest = Remainder.of(table, Stock(cards, 0))
    rooms = {cell: rest.room(spot_of(cell)) for cell in table.open_cells}
    found = (Gap(cell, rest.stock.fitting(room).bit_count(), not room) for cell, room in rooms.items())
    return sorted(found, key=lambda gap: (not gap.hole, gap.fits, gap.cell))


def dead_cells(position: Position, *, pile_seen: bool = True) -> set[Cell]:
    """The open cells that no card left fits. More cards around a cell only take away from what fits there."""
    return {gap.cell for gap in gaps(position.table, set(supply(position, pile_seen=pile_seen).cards)) if not gap.fits}


def missing_goals(position: Position) -> tuple[Kind, ...]:
    return tuple(kind for kind in position.mode.goals if not position.table.holds(kind))


def remainder(position: Position, *, pile_seen: bool = True, without: Without = Without.NOTHING) -> Remainder:
    """With every card that some line of play may still place."""
    left = supply(position, pile_seen=pile_seen, without=without)
    return Remainder.of(position.table, Stock(left.cards, left.placements, missing_goals(position)))


def map_may_help(position: Position, stock: Stock) -> bool:
    """A map that is the last card removes nothing."""
    in_game = any(card.kind is Kind.MAP for card in stock.cards)
    return position.decision is Decision.MAP or (in_game and stock.allowed > 1)


def at_a_glance(rest: Remainder) -> Obstacle | None:
    """The plainest obstacle. It holds as long as no card leaves the table."""
    stock = rest.stock
    if not rest.open:
        if stock.needed:
            return Obstacle(Cause.CLOSED_EARLY, goals=stock.needed)
        return None if stock.may_end else Obstacle(Cause.OUT_OF_TURN)
    if not stock.allowed:
        return Obstacle(Cause.LIMIT, _cells(rest.open), tunnels=rest.tunnels)
    fits = _fits(rest)
    if found := _goals(stock) or _unfillable(rest, fits):
        return found
    apart = _apart(rest, fits)
    return _counted(rest, apart) or _goal_left_over(stock, apart, fits) or _shared_card(stock, apart, fits)


def _fits(rest: Remainder) -> dict[Spot, Poses]:
    return {spot: rest.room(spot) & rest.stock.poses for spot in rest.open}


def _cells(spots: Iterable[Spot]) -> tuple[Cell, ...]:
    return tuple(map(cell_of, sorted(spots)))


def _goals(stock: Stock) -> Obstacle | None:
    if stock.gone:
        return Obstacle(Cause.GOAL_GONE, goals=stock.gone)
    if len(stock.needed) > stock.allowed:
        return Obstacle(Cause.NO_ROOM_FOR_GOALS, goals=stock.needed, allowed=stock.allowed)
    return None


def _plain(rest: Remainder) -> Obstacle | None:
    fits = _fits(rest)
    return _goals(rest.stock) or _unfillable(rest, fits) or _counted(rest, _apart(rest, fits))


def _unfillable(rest: Remainder, fits: dict[Spot, Poses]) -> Obstacle | None:
    if all(fits.values()):
        return None
    dead = [spot for spot, poses in fits.items() if not poses]
    holes = [spot for spot in dead if not rest.room(spot)]
    return Obstacle(Cause.HOLE, _cells(holes)[:1]) if holes else Obstacle(Cause.DEAD_CELL, _cells(dead))


def _apart(rest: Remainder, fits: dict[Spot, Poses]) -> list[Spot]:
    """Many open cells of which no card covers two.

    A card covers one cell of each chessboard colour. So from each group of open cells that cards could link, all those
    of one colour can be taken.
    """
    apart: list[Spot] = []
    unseen = sorted(fits)
    while unseen:
        group = [unseen.pop()]
        for spot in group:
            for other in rest.partners(spot, fits[spot]):
                if other in unseen:
                    unseen.remove(other)
                    group.append(other)
        if len(group) <= 2:
            apart.append(group[0])
        else:
            white, black = ([spot for spot in group if spot & 1 == colour] for colour in (0, 1))
            apart += white if len(white) >= len(black) else black
    return apart


def _counted(rest: Remainder, apart: list[Spot]) -> Obstacle | None:
    """Each open tunnel must meet a mouth of its own."""
    stock = rest.stock
    if len(apart) > stock.allowed:
        return Obstacle(Cause.TOO_FEW_CARDS, _cells(apart), allowed=stock.allowed)
    if rest.tunnels > stock.mouths:
        return Obstacle(Cause.PARITY, _cells(rest.open), tunnels=rest.tunnels, mouths=stock.mouths)
    return _odd_tunnels(rest)


def _odd_tunnels(rest: Remainder) -> Obstacle | None:
    """Mouths meet in pairs, so only a card with an odd number of them makes an odd number of tunnels even."""
    if rest.stock.odd or rest.tunnels % 2 == 0:
        return None
    return Obstacle(Cause.PARITY, _cells(rest.open), tunnels=rest.tunnels)


def _goal_left_over(stock: Stock, apart: list[Spot], fits: dict[Spot, Poses]) -> Obstacle | None:
    """More cards around a cell only take away from what fits it, so these goal cards never fill one of those."""
    if len(apart) + len(stock.needed) <= stock.allowed:
        return None
    idle = tuple(kind for kind in stock.needed if not any(stock.poses_of_kind(kind) & fits[spot] for spot in apart))
    if len(apart) + len(idle) <= stock.allowed:
        return None
    return Obstacle(Cause.GOAL_LEFT_OVER, _cells(apart), goals=idle, allowed=stock.allowed)


def _shared_card(stock: Stock, apart: list[Spot], fits: dict[Spot, Poses]) -> Obstacle | None:
    choosy = {spot: cards for spot in apart if (cards := stock.fitting(fits[spot])).bit_count() < MOST_RIVALS}
    for count in range(2, MOST_RIVALS + 1):
        for spots in combinations(choosy, count):
            wanted = 0
            for spot in spots:
                wanted |= choosy[spot]
            if wanted.bit_count() < count:
                return Obstacle(Cause.SHARED_CARD, _cells(spots), stock.named(wanted))
    return None
