"""Finding the final table as a person does, one deduction after another. See docs/techniques.md.

A deduction holds for every win of the plan in hand that has the cards deduced before it. Where several placements win,
it says that the choice is free.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import combinations

from solver.game.cards import Card, Kind
from solver.game.grid import DIRECTIONS, Cell, neighbour
from solver.game.moves import Move, Place, Remove
from solver.game.position import Position, Status
from solver.game.unseen import RememberedPosition
from solver.reasons.effort import Effort, GaveUpError
from solver.reasons.obstacles import Cause, Obstacle, at_a_glance
from solver.reasons.order import Target, order_of_play
from solver.reasons.plans import PLANS, Attempt, Plan
from solver.reasons.remainder import Remainder, Spot, Stock, cell_of, poses_of
from solver.reasons.what_if import Refutation, Sketch

EFFORT = 20_000  # placements that are looked at, for one position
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
    wrong: tuple[tuple[Place | None, Refutation], ...] = ()  # what it rules out: placements, or else whole tables
    others: tuple[Place, ...] = ()  # placements that would win too
    cards: tuple[Card, ...] = ()  # of the pile that come in time; that fit but have no turn; or that are wasted
    removed: tuple[Place, ...] = ()  # the cards on the table that the map takes
    needed: bool = True  # False for a trick that the given win uses, but that is not shown to be the only way

    @property
    def work(self) -> int:
        """How many placements it looks at. A choice for the map that fails at a glance is not counted."""
        return 1 + len(self.others) + sum(bool(place) + refutation.placements for place, refutation in self.wrong)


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
        return any(step.others or not step.needed for step in self.steps)

    @property
    def work(self) -> int:
        return sum(step.work for step in self.steps)


def reason(position: Position, effort: int = EFFORT, win: Sequence[Move] = ()) -> Reasoning:
    """As many deductions as the effort allows, towards a win within the position's `max_cards`.

    If `win` is given, every choice is made as that win makes it. It never stands in for an argument.
    """
    reasoning, counter = Reasoning(), Effort(effort)
    if position.status is Status.PLAYING and not isinstance(position, RememberedPosition):
        try:
            _Reasoner(position, counter, win, reasoning).run()
        except GaveUpError:
            reasoning.moves = ()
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


def _cases(refutation: Refutation) -> list[Refutation]:
    """The what-ifs in the refutation of a whole table. Cards that are forced on the way there are plain deductions."""
    while len(followed := refutation.followed) == 1:
        refutation = followed[0][1]
    return [each for _, each in followed]


class _Reasoner:
    def __init__(self, position: Position, effort: Effort, win: Sequence[Move], reasoning: Reasoning) -> None:
        self._position, self._effort, self._win, self._reasoning = position, effort, win, reasoning
        self._final = _after(position, win).table.cards if win else ()

    def run(self) -> None:
        if self._win:
            attempt, sketch = self._follow_the_win()
        else:
            attempt, sketch = self._find_a_plan()
        in_time, first = Counter(sketch.rest.stock.cards), sketch
        while sketch.rest.open:
            step, sketch = self._next_card(sketch, in_time - Counter(way.card for way in sketch.laid))
            self._add(step)
        self._reasoning.moves = sketch.moves or ()
        self._wasted_moves(attempt, first.rest.stock, tuple(way.place for way in sketch.laid))

    def _add(self, step: Deduction, what_ifs: Sequence[Refutation] = (), at: int | None = None) -> None:
        steps = self._reasoning.steps
        steps.insert(len(steps) if at is None else at, step)
        self._reasoning.techniques.update(filter(None, [step.technique, what_if_for(what_ifs)]))

    # The plan

    def _find_a_plan(self) -> tuple[Attempt, Sketch]:
        plain: Refutation | None = None
        for plan in PLANS:
            if not (attempt := Attempt(self._position, plan, self._effort)).possible:
                continue
            if plan == Plan():
                self._add(_in_time(attempt))
                if not (plain := (sketch := attempt.sketch()).refutation):
                    return attempt, sketch
                if too_hard(_cases(plain)):
                    break
            elif chosen := self._with_tricks(attempt, plain):
                return attempt, chosen
        raise GaveUpError

    def _follow_the_win(self) -> tuple[Attempt, Sketch]:
        attempt = Attempt(self._position, Plan.of(self._win), self._effort)
        if sum(isinstance(move, Remove) for move in self._win) > 1:
            raise GaveUpError
        plain = None
        if (simplest := Attempt(self._position, Plan(), Effort(EFFORT // 2))).possible:
            self._add(_in_time(simplest))
            if attempt.plan == Plan():
                return attempt, attempt.sketch()
            with suppress(GaveUpError):
                plain = simplest.sketch().refutation
        if not (sketch := self._with_tricks(attempt, plain)):
            raise GaveUpError
        return attempt, sketch

    def _with_tricks(self, attempt: Attempt, plain: Refutation | None) -> Sketch | None:
        """The table to go on from, if the plan wins. `plain` is why the table cannot be closed without a trick."""
        choices = [(gone, attempt.sketch(gone)) for gone in (attempt.removals() if attempt.plan.map else [None])]
        if self._win:
            meant = tuple(place for place in self._position.table.cards if place not in self._final)
            right = ((gone, sketch) for gone, sketch in choices if (gone or ()) == meant)
        else:
            right = ((gone, sketch) for gone, sketch in choices if not sketch.refutation)
        removed, sketch = next(right, (None, None))
        if not sketch:
            return None
        rivals = [other for _, other in choices if other is not sketch]
        wrong = self._refuted(rivals)
        shown = plain is not None and not too_hard(_cases(plain))
        step = Deduction(Technique.EXCHANGE, _trouble(plain), wrong=((None, plain),) if plain and shown else ())
        cases = _cases(plain) if plain and shown else []
        if attempt.plan.exchanges:
            cards = _in_time(attempt).cards
            self._add(replace(step, cards=cards, needed=shown), cases)
        if removed is not None:
            cells = tuple(sorted(cell for place in removed for cell in place.cells))
            ruled_out = (*step.wrong, *((None, each) for each in wrong))
            only = len(wrong) == len(rivals)
            self._add(Deduction(Technique.MAP, cells, wrong=ruled_out, removed=removed, needed=only), cases)
            self._reasoning.techniques.update(filter(None, [what_if_for(wrong)]))
        return sketch

    def _refuted(self, sketches: Sequence[Sketch]) -> list[Refutation]:
        """Those of the map's other choices that fail. A given win's choice is taken on trust if that is too hard."""
        wrong = []
        for sketch in sketches:
            if sketch.refutation:
                wrong.append(sketch.refutation)
            if not sketch.obstacle and too_hard(wrong):
                if self._win:
                    return []
                raise GaveUpError
        return wrong

    # The cards

    def _next_card(self, sketch: Sketch, in_time: Counter[Card]) -> tuple[Deduction, Sketch]:
        passing = {spot: sum(not each.obstacle for each in sketch.tries(spot)) for spot in sketch.rest.open}
        spots = sorted(passing, key=lambda spot: (passing[spot], spot))
        spots = [spot for spot in spots if passing[spot] == 1] or spots[:CELLS_COMPARED]
        best: tuple[Deduction, Sketch] | None = None
        for spot in spots:
            found = self._deduce(sketch, spot, in_time)
            if found and (not best or _cost(found[0]) < _cost(best[0])):
                best = found
        if not best:
            raise GaveUpError
        return best

    def _deduce(self, sketch: Sketch, spot: Spot, in_time: Counter[Card]) -> tuple[Deduction, Sketch] | None:
        tries = list(sketch.tries(spot))
        right = [each for each in tries if not each.obstacle]
        if len(right) > 1:  # otherwise it is right, since the table can be closed
            right = [each for each in right if not each.refutation]
        wrong = [(each.laid[-1].place, each.refutation) for each in tries if each not in right and each.refutation]
        refutations = [refutation for _, refutation in wrong]
        chosen = next((each for each in right if not self._win or each.laid[-1].place in self._final), None)
        if not chosen or too_hard(refutations):
            return None
        others = tuple(each.laid[-1].place for each in right if each is not chosen)
        room = sketch.rest.room(spot)
        no_turn = tuple(card for card in in_time if poses_of(card) & room and card not in sketch.rest.stock.cards)
        technique = what_if_for(refutations) or _at_a_glance(refutations, others, no_turn)
        return Deduction(technique, (cell_of(spot),), chosen.laid[-1].place, tuple(wrong), others, no_turn), chosen

    def _wasted_moves(self, attempt: Attempt, stock: Stock, places: tuple[Place, ...]) -> None:
        moves = self._win or self._reasoning.moves
        spent = [move for move in moves if isinstance(move, Place) and move not in places]
        if cards := tuple(place.card.in_hand for place in spent if place.card.kind is not Kind.MAP):
            self._add(Deduction(Technique.WASTED_MOVE, cards=cards))
        if attempt.plan.map:
            return
        for pair, short in _detours(self._position, places, stock.goals):
            target = Target((*(place for place in places if place not in pair), short), attempt.plan.exchanges)
            if order_of_play(self._position, target, self._effort) is None:
                first = next(n for n, step in enumerate(self._reasoning.steps) if step.place in pair)
                wrong = ((short, Refutation(Obstacle(Cause.OUT_OF_TURN))),)
                self._add(Deduction(Technique.WASTED_MOVE, tuple(sorted(short.cells)), wrong=wrong), at=first)
                return


def _after(position: Position, moves: Iterable[Move]) -> Position:
    for move in moves:
        position = position.play(move)
    return position


def _in_time(attempt: Attempt) -> Deduction:
    """Its cards are the top of the pile, down to the last one that some line lays."""
    pile = attempt.position.pile
    return Deduction(Technique.IN_TIME, cards=pile[: attempt.depth])


def _trouble(refutation: Refutation | None) -> tuple[Cell, ...]:
    if refutation and refutation.obstacle:
        return refutation.obstacle.cells
    return (refutation.cell,) if refutation and refutation.cell else ()


def _cost(step: Deduction) -> tuple[int, int]:
    return _RANKS[step.technique], step.work


def _at_a_glance(wrong: Sequence[Refutation], others: Sequence[Place], no_turn: Sequence[Card]) -> Technique:
    causes = {refutation.obstacle.cause for refutation in wrong if refutation.obstacle}
    if others:
        return Technique.FREE_CHOICE
    if no_turn or Cause.OUT_OF_TURN in causes:
        return Technique.TURNS
    if causes - {Cause.HOLE, Cause.DEAD_CELL, Cause.LIMIT}:
        return Technique.COUNTING
    return Technique.TIGHTEST_CELL if causes - {Cause.LIMIT} else Technique.ONLY_FIT


def _detours(
    position: Position, places: tuple[Place, ...], goals: tuple[Kind, ...]
) -> Iterator[tuple[tuple[Place, Place], Place]]:
    """Two neighbouring cards of the final table, and how one of them alone would close the same tunnels."""
    for pair in combinations(places, 2):
        if any(neighbour(cell, side) in pair[1].cells for cell in pair[0].cells for side in DIRECTIONS):
            table = position.table.lay(*(place for place in places if place not in pair))
            stock = Stock((place.card.in_hand for place in pair), 1, (kind for kind in goals if not table.holds(kind)))
            rest = Remainder.of(table, stock)
            ways = rest.ways(min(rest.open)) if rest.open else ()
            yield from ((pair, way.place) for way in ways if not at_a_glance(rest.lay(way)))
