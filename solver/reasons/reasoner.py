"""Finding the final table as a person does, one deduction after another. See docs/techniques.md.

A deduction holds for every win of the plan in hand that has the cards deduced before it. Where several placements win,
it says that the choice is free.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import reduce
from itertools import combinations

from solver.game.cards import Card, Kind
from solver.game.grid import DIRECTIONS, Cell, neighbour
from solver.game.moves import Move, Place, Remove
from solver.game.position import Position, Status
from solver.reasons.effort import Effort, GaveUpError
from solver.reasons.obstacles import Cause, Obstacle, at_a_glance
from solver.reasons.order import Cleared, Target, order_of_play
from solver.reasons.plans import PLANS, Attempt, Plan, cleared_by
from solver.reasons.remainder import Remainder, Spot, Stock, cell_of, poses_of
from solver.reasons.what_if import Refutation, Sketch

EFFORT = 10_000  # placements that are looked at, for one position
CELLS_COMPARED = 3  # the tightest ones, for the shortest what-if
MOST_SHORT_WHAT_IFS = 3  # at one cell; more of them make a long one
DEEPEST_NESTING = 3
LARGEST_WHAT_IF = 60  # cells that are tried for one deduction


class Technique(StrEnum):
    """From the simplest to the hardest, and then the tricks."""

    IN_TIME = "in-time"
    ONLY_FIT = "only-fit"
    TIGHTEST_CELL = "tightest-cell"
    COUNTING = "counting"
    TURNS = "turns"
    FREE_CHOICE = "free-choice"
    WHAT_IF = "what-if"
    LONG_WHAT_IF = "long-what-if"
    NESTED_WHAT_IF = "nested-what-if"
    DEEP_WHAT_IF = "deep-what-if"
    EXCHANGE = "exchange"
    MAP = "map"
    WASTED_MOVE = "wasted-move"


_RANKS = {technique: rank for rank, technique in enumerate(Technique)}


@dataclass(frozen=True)
class Deduction:
    technique: Technique
    cells: tuple[Cell, ...] = ()  # where to look
    place: Place | None = None  # the placement that it settles
    wrong: tuple[tuple[Place | None, Refutation], ...] = ()  # the placements that it rules out, or the map's choices
    others: tuple[Place, ...] = ()  # placements that would win too
    cards: tuple[Card, ...] = ()  # of the pile that come in time; that fit but have no turn; or that are wasted
    # For a trick:
    plain_play: Refutation | None = None  # why the table cannot be closed without one, if that can be shown
    removed: tuple[Place, ...] = ()  # the cards on the table that the map takes
    staying: int = 0  # how many new cards the map then leaves at most
    only_choice: bool = True  # every other choice for the map is ruled out

    @property
    def work(self) -> int:
        """How many placements it looks at. A choice for the map that fails at a glance is not counted."""
        wrong = sum(bool(place) + refutation.placements for place, refutation in self.wrong)
        return 1 + len(self.others) + wrong + (self.plain_play.placements if self.plain_play else 0)


@dataclass
class Reasoning:
    steps: list[Deduction] = field(default_factory=list)
    moves: tuple[Move, ...] = ()  # a win that lays the deduced table, if the steps give all of it
    techniques: set[Technique] = field(default_factory=set)  # also the what-ifs that show a trick to be needed
    spent: int = 0  # of the effort

    @property
    def complete(self) -> bool:
        return bool(self.moves)

    @property
    def free(self) -> bool:
        """Whether other answers were met on the way."""
        return any(step.others or not step.only_choice for step in self.steps)

    @property
    def work(self) -> int:
        return sum(step.work for step in self.steps)


def reason(
    position: Position, effort: int = EFFORT, win: Sequence[Move] = (), until: Collection[Move] = ()
) -> Reasoning:
    """As many deductions as the effort allows, towards a win within the position's `max_cards`.

    If `win` is given, every choice is made as that win makes it. It never stands in for an argument about a card.
    The deductions stop early at a placement that is among `until`.
    """
    reasoning, counter = Reasoning(), Effort(effort)
    if position.status is Status.PLAYING and position.order_known:
        with suppress(GaveUpError):
            _Reasoner(position, counter, win, until, reasoning).run()
    reasoning.spent = counter.spent
    return reasoning


def what_if_for(wrong: Iterable[Refutation]) -> Technique | None:
    """The technique that it takes to see all these. None if a glance will do."""
    followed = [refutation for refutation in wrong if refutation.depth]
    if not followed:
        return None
    if nesting := max(refutation.nesting for refutation in followed):
        return Technique.NESTED_WHAT_IF if nesting == 1 else Technique.DEEP_WHAT_IF
    short = len(followed) <= MOST_SHORT_WHAT_IFS and all(refutation.depth == 1 for refutation in followed)
    return Technique.WHAT_IF if short else Technique.LONG_WHAT_IF


def too_hard(wrong: Sequence[Refutation]) -> bool:
    return sum(each.size for each in wrong) > LARGEST_WHAT_IF or any(each.nesting > DEEPEST_NESTING for each in wrong)


def _cases(refutation: Refutation | None) -> list[Refutation]:
    """The what-ifs in the refutation of a whole table. Cards that are forced on the way there are plain deductions."""
    return [each for _, each in refutation.past_forced()[1].followed] if refutation else []


class _Reasoner:
    def __init__(
        self, position: Position, effort: Effort, win: Sequence[Move], until: Collection[Move], reasoning: Reasoning
    ) -> None:
        self._position, self._effort, self._win, self._until, self._reasoning = position, effort, win, until, reasoning
        self._final = reduce(Position.play, win, position).table.cards

    def run(self) -> None:
        attempt, sketch = self._follow_the_win() if self._win else self._find_a_plan()
        stock = sketch.rest.stock
        while sketch.rest.open:
            step, sketch = self._next_card(sketch, Counter(stock.cards) - Counter(way.card for way in sketch.laid))
            self._add(step)
            if step.place in self._until:
                return
        moves = tuple(self._win) or sketch.moves or ()
        self._wasted_moves(attempt.plan, tuple(way.place for way in sketch.laid), moves)
        self._reasoning.moves = moves

    def _add(self, step: Deduction, at: int | None = None) -> None:
        steps = self._reasoning.steps
        steps.insert(len(steps) if at is None else at, step)
        what_ifs = what_if_for(_cases(step.plain_play)), what_if_for(refutation for _, refutation in step.wrong)
        self._reasoning.techniques.update(filter(None, [step.technique, *what_ifs]))

    # The plan

    def _find_a_plan(self) -> tuple[Attempt, Sketch]:
        plain_play: Refutation | None = None
        for plan in PLANS:
            if not (attempt := Attempt(self._position, plan, self._effort)).possible:
                continue
            if plan == Plan():
                self._add(Deduction(Technique.IN_TIME, cards=attempt.top_of_pile))
                if not (plain_play := (sketch := attempt.sketch()).refutation):
                    return attempt, sketch
                if too_hard(_cases(plain_play)):
                    break
                continue
            choices = {gone: attempt.sketch(gone) for gone in (attempt.removals() if plan.map else [None])}
            for removed, sketch in choices.items():
                if not sketch.refutation:
                    if not _can_be_followed(rivals := [other for other in choices.values() if other is not sketch]):
                        raise GaveUpError
                    self._add_exchange(attempt, plain_play)
                    self._add_map(removed, sketch, rivals, plain_play)
                    return attempt, sketch
        raise GaveUpError

    def _follow_the_win(self) -> tuple[Attempt, Sketch]:
        """Where it is too hard to show that the win's trick is needed, the trick is taken on trust."""
        position, plan = self._position, Plan.of(self._win)
        attempt, plain = Attempt(position, plan, self._effort), Attempt(position, Plan(), self._effort.afresh())
        if plan == Plan():
            self._add(Deduction(Technique.IN_TIME, cards=attempt.top_of_pile))
            return attempt, attempt.sketch()
        if sum(isinstance(move, Remove) for move in self._win) > 1:
            raise GaveUpError
        plain_play = rivals = None
        if plain.possible:
            self._add(Deduction(Technique.IN_TIME, cards=plain.top_of_pile))
            with suppress(GaveUpError):
                refutation = plain.sketch().refutation
                plain_play = None if too_hard(_cases(refutation)) else refutation
        removed = cleared_by(position, self._win)
        if plan.map:
            other = Attempt(position, plan, self._effort.afresh())
            with suppress(GaveUpError):
                choices = [other.sketch(gone) for gone in other.removals() if gone != removed]
                rivals = choices if _can_be_followed(choices) else None
        self._add_exchange(attempt, plain_play)
        self._add_map(removed, sketch := attempt.sketch(removed), rivals, plain_play)
        return attempt, sketch

    def _add_exchange(self, attempt: Attempt, plain_play: Refutation | None) -> None:
        if attempt.plan.exchanges:
            cells = plain_play.cells if plain_play else ()
            self._add(Deduction(Technique.EXCHANGE, cells, cards=attempt.top_of_pile, plain_play=plain_play))

    def _add_map(
        self, removed: Cleared, sketch: Sketch, rivals: Sequence[Sketch] | None, plain_play: Refutation | None
    ) -> None:
        """`rivals` are the map's other choices, if those can be followed.

        All must fail for the choice to be the only one. But a player tries the map's choices that leave few tunnels
        first, so only rivals that look as good as the right one count as work.
        """
        if removed is not None:
            tempting = (rival.refutation for rival in rivals or () if rival.rest.tunnels <= sketch.rest.tunnels)
            step = Deduction(
                Technique.MAP,
                cells=tuple(sorted(cell for place in removed for cell in place.cells)),
                wrong=tuple((None, refutation) for refutation in tempting if refutation),
                plain_play=plain_play,
                removed=removed,
                staying=sketch.rest.stock.allowed,
                only_choice=rivals is not None and all(rival.refutation for rival in rivals),
            )
            self._add(step)

    # The cards

    def _next_card(self, sketch: Sketch, in_time: Counter[Card]) -> tuple[Deduction, Sketch]:
        passing = {spot: sum(not each.obstacle for each in sketch.tries(spot)) for spot in sketch.rest.open}
        spots = sorted(passing, key=lambda spot: (passing[spot], spot))
        spots = [spot for spot in spots if passing[spot] == 1] or spots[:CELLS_COMPARED]
        found = [each for spot in spots if (each := self._deduce(sketch, spot, in_time))]
        if not found:
            raise GaveUpError
        return min(found, key=lambda each: self._cost(each[0]))

    def _cost(self, step: Deduction) -> tuple[bool, int, int]:
        rank = _RANKS[step.technique]
        wanted = step.place in self._until and rank <= _RANKS[Technique.WHAT_IF]
        return not wanted, rank, step.work

    def _deduce(self, sketch: Sketch, spot: Spot, in_time: Counter[Card]) -> tuple[Deduction, Sketch] | None:
        tries = list(sketch.tries(spot))
        right = [each for each in tries if not each.obstacle]
        if len(right) > 1:  # a single one is right, since the table can be closed
            if not _can_be_followed(right):
                return None
            right = [each for each in right if not each.refutation]
        wrong = [(each.laid[-1].place, each.refutation) for each in tries if each not in right and each.refutation]
        refutations = [refutation for _, refutation in wrong]
        chosen = next((each for each in right if not self._win or each.laid[-1].place in self._final), None)
        if not chosen:
            return None
        others = tuple(each.laid[-1].place for each in right if each is not chosen)
        room = sketch.rest.room(spot)
        no_turn = tuple(card for card in in_time if poses_of(card) & room and card not in sketch.rest.stock.cards)
        technique = what_if_for(refutations) or _plain_technique(refutations, others, no_turn)
        return Deduction(technique, (cell_of(spot),), chosen.laid[-1].place, tuple(wrong), others, no_turn), chosen

    def _wasted_moves(self, plan: Plan, places: tuple[Place, ...], moves: Sequence[Move]) -> None:
        spent = [move for move in moves if isinstance(move, Place) and move not in places]
        if cards := tuple(place.card.in_hand for place in spent if place.card.kind is not Kind.MAP):
            self._add(Deduction(Technique.WASTED_MOVE, cards=cards))
        if plan.map:
            return
        for pair, short in _detours(self._position, places):
            target = Target((*(place for place in places if place not in pair), short), plan.exchanges)
            if order_of_play(self._position, target, self._effort) is None:
                first = next(n for n, step in enumerate(self._reasoning.steps) if step.place in pair)
                wrong = ((short, Refutation(Obstacle(Cause.OUT_OF_TURN))),)
                self._add(Deduction(Technique.WASTED_MOVE, tuple(sorted(short.cells)), wrong=wrong), at=first)
                return


def _can_be_followed(sketches: Iterable[Sketch]) -> bool:
    """Whether the refutations of those that fail are short enough. It stops as soon as they are not."""
    wrong = []
    for sketch in sketches:
        if not sketch.obstacle and sketch.refutation:
            wrong.append(sketch.refutation)
            if too_hard(wrong):
                return False
    return True


def _plain_technique(wrong: Sequence[Refutation], others: Sequence[Place], no_turn: Sequence[Card]) -> Technique:
    """For a step whose wrong ways all fail at a glance."""
    causes = {refutation.obstacle.cause for refutation in wrong if refutation.obstacle}
    if others:
        return Technique.FREE_CHOICE
    if no_turn or Cause.OUT_OF_TURN in causes:
        return Technique.TURNS
    if causes - {Cause.HOLE, Cause.DEAD_CELL, Cause.LIMIT}:
        return Technique.COUNTING
    return Technique.TIGHTEST_CELL if causes - {Cause.LIMIT} else Technique.ONLY_FIT


def _detours(position: Position, places: tuple[Place, ...]) -> Iterator[tuple[tuple[Place, Place], Place]]:
    """Two neighbouring cards of the final table, and how one of them alone would close the same tunnels."""
    for pair in combinations(places, 2):
        if any(neighbour(cell, side) in pair[1].cells for cell in pair[0].cells for side in DIRECTIONS):
            table = position.table.lay(*(place for place in places if place not in pair))
            goals = (kind for kind in position.mode.goals if not table.holds(kind))
            rest = Remainder.of(table, Stock((place.card.in_hand for place in pair), 1, goals))
            ways = rest.ways(min(rest.open)) if rest.open else ()
            yield from ((pair, way.place) for way in ways if not at_a_glance(rest.lay(way)))
