"""The idea of a puzzle: the one thing about its answer that a player would tell another."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import accumulate, chain, combinations
from typing import NamedTuple

from solver.game.cards import ALARMS, GOAL_KINDS, Card, Kind
from solver.game.grid import Cell, surroundings
from solver.game.moves import Exchange, Move, Place, Remove
from solver.game.position import Position
from solver.reasons.effort import Effort, GaveUpError
from solver.reasons.obstacles import Cause
from solver.reasons.order import Target, order_of_play
from solver.reasons.reasoner import EFFORT, Deduction, Technique


class Idea(StrEnum):
    """An answer that shows several has the first. So tricks come first, and the rare before the common."""

    FEED_THE_MAP = "feed-the-map"  # a card is laid only for the map to take it
    CLEAR_THE_WAY = "clear-the-way"
    DIG_FOR_A_GOAL = "dig-for-a-goal"
    GET_STUCK = "get-stuck"
    DETOUR = "detour"  # two cards do the work of one, to pass a turn
    ALARM = "alarm"
    SHOVEL = "shovel"
    BACKPACK = "backpack"
    DYNAMITE = "dynamite"
    ROAD_TO_BANDIDO = "road-to-bandido"
    FALSE_DEAD_END = "false-dead-end"
    MIND_THE_HOLE = "mind-the-hole"
    BRANCH_OUT = "branch-out"
    NO_DEAD_END = "no-dead-end"
    RING = "ring"
    BANDIDO_JOINS = "bandido-joins"
    HOLD_THE_LADDER = "hold-the-ladder"
    LONG_WAY_ROUND = "long-way-round"
    CROSSING = "crossing"
    NARROW_GAP = "narrow-gap"
    LAST_CARD = "last-card"
    SAVE_A_CARD = "save-a-card"
    MEET_HALFWAY = "meet-halfway"
    BRIDGE = "bridge"
    CAP_THE_ENDS = "cap-the-ends"  # no idea at all


class Highlight(NamedTuple):
    """An idea, and where the answer shows it."""

    idea: Idea
    card: Card | None = None
    cells: tuple[Cell, ...] = ()


def find_idea(opening: Position, win: Sequence[Move], steps: Sequence[Deduction]) -> Highlight:
    answer = _Answer(opening, win)
    found = chain(answer.tricks(), answer.special_cards(), answer.tunnels(), answer.held_cards(), answer.deduced(steps))
    return min(found, key=lambda each: list(Idea).index(each.idea), default=Highlight(Idea.CAP_THE_ENDS))


class _Answer:
    def __init__(self, opening: Position, win: Sequence[Move]) -> None:
        self._opening, self._win = opening, win
        self._positions = list(accumulate(win, Position.play, initial=opening))
        self._places = [place for place in self._positions[-1].table.cards if place not in opening.table.cards]
        owner = {cell: place for place in self._places for cell in place.cells}
        # For each new card, the new cards that its tunnels lead to, and the cells where it meets the opening's tunnels.
        self._joined = {place: [owner[cell] for cell in _beyond(place) if cell in owner] for place in self._places}
        self._roots = {
            place: [cell for cell in place.cells if cell in opening.table.open_cells] for place in self._places
        }

    def tricks(self) -> Iterator[Highlight]:
        for move, before in zip(self._win, self._positions, strict=False):
            if isinstance(move, Remove):
                gone = before.removed_by(move)
                old = [place for place in gone if place in self._opening.table.cards]
                yield from (_at(Idea.FEED_THE_MAP, p) for p in gone if p not in old and p.card.kind is not Kind.MAP)
                if old:
                    yield Highlight(Idea.CLEAR_THE_WAY, cells=tuple(min(place.cells) for place in old))
            elif isinstance(move, Exchange):
                dug = [card for card in before.pile if card.kind in GOAL_KINDS]
                if dug and self._too_deep(dug[-1]):
                    yield Highlight(Idea.DIG_FOR_A_GOAL, dug[-1])
                yield Highlight(Idea.GET_STUCK)

    def special_cards(self) -> Iterator[Highlight]:
        objects = {Kind.SHOVEL: Idea.SHOVEL, Kind.BACKPACK: Idea.BACKPACK, Kind.DYNAMITE: Idea.DYNAMITE}
        for place in self._places:
            kind = place.card.kind
            if kind in ALARMS:
                yield _at(Idea.ALARM, place)
            elif kind in objects and self._needs_the_effect(kind):
                yield _at(objects[kind], place)
            elif kind is Kind.BANDIDO and len(self._roots[place]) != 1:
                yield _at(Idea.BANDIDO_JOINS if self._roots[place] else Idea.ROAD_TO_BANDIDO, place)

    def tunnels(self) -> Iterator[Highlight]:
        needs = self._opening.table.open_cells
        for place, roots in self._roots.items():
            met = sum(needs[cell].bit_count() for cell in roots)
            if met >= 3:
                yield _at(Idea.CROSSING, place)
            if len(roots) == 2:
                yield _at(Idea.BRIDGE, place)
            if met == 1 and place.card.mouths >= 4 and place.card.kind not in GOAL_KINDS:
                yield _at(Idea.BRANCH_OUT, place)
        rooted = [place for place in self._places if self._roots[place]]
        for first, second in combinations(rooted, 2):
            cells = self._roots[first][0], self._roots[second][0]
            if second in self._joined[first]:
                yield Highlight(Idea.MEET_HALFWAY, cells=cells)
            elif second in self._reached(first, avoiding=set(rooted) - {second}):
                yield Highlight(Idea.LONG_WAY_ROUND, cells=cells)
        for place, others in self._joined.items():
            if any(b in self._reached(a, avoiding={place}) for a, b in combinations(others, 2) if a != b):
                yield _at(Idea.RING, place)
        if len(self._places) > 2 and all(place.card.mouths > 1 for place in self._places):
            yield Highlight(Idea.NO_DEAD_END)

    def held_cards(self) -> Iterator[Highlight]:
        opening = self._opening
        held = [card for hand in opening.hands for card in hand if opening.table.fits(card)]
        for place in self._places:
            if place.card in held and not self._roots[place]:
                yield _at(Idea.HOLD_THE_LADDER if place.card.kind is Kind.LADDER else Idea.SAVE_A_CARD, place)
        laid = {place.card for place in self._places}
        yield from (Highlight(Idea.FALSE_DEAD_END, card) for card in held if card.mouths == 1 and card not in laid)

    def deduced(self, steps: Sequence[Deduction]) -> Iterator[Highlight]:
        first = next((step for step in steps if step.place), None)
        for step in steps:
            if step.technique is Technique.WASTED_MOVE and step.cells:
                yield Highlight(Idea.DETOUR, cells=step.cells)
            elif step.technique is Technique.IN_TIME and step.cards:
                earlier = Counter([*step.cards[:-1], *(card for hand in self._opening.hands for card in hand)])
                like = [place for place in self._places if place.card.in_hand == step.cards[-1]]
                if len(like) > earlier[step.cards[-1]] and step.cards[-1].kind not in GOAL_KINDS:
                    yield _at(Idea.LAST_CARD, like[-1])
            elif step.place and step is first and step.cells[0] in self._opening.table.open_cells:
                if not step.others and all(place and place.card == step.place.card for place, _ in step.wrong):
                    yield Highlight(Idea.NARROW_GAP, step.place.card, step.cells)
                if any(each.obstacle and each.obstacle.cause is Cause.HOLE for _, each in step.wrong):
                    yield Highlight(Idea.MIND_THE_HOLE, step.place.card, step.cells)

    def _too_deep(self, card: Card) -> bool:
        """Whether one draw for each card laid would not bring this card in time."""
        opening = self._opening
        laid = self._positions[-1].placed - opening.placed
        return card in opening.pile and opening.pile.index(card) >= laid - len(opening.players)

    def _reached(self, start: Place, avoiding: Iterable[Place]) -> list[Place]:
        reached, unseen = [start], set(self._places) - {start, *avoiding}
        for place in reached:
            reached += unseen.intersection(self._joined[place])
            unseen.difference_update(self._joined[place])
        return reached

    def _needs_the_effect(self, kind: Kind) -> bool:
        """Whether no order lays the same table once the cards of this kind are plain ones."""

        def plain(card: Card) -> Card:
            return card._replace(kind=Kind.PLAIN) if card.kind is kind else card

        opening = self._opening
        players = tuple(player._replace(hand=tuple(map(plain, player.hand))) for player in opening.players)
        position = replace(opening, players=players, pile=tuple(map(plain, opening.pile)))
        places = tuple(Place.of(plain(place.card), place.cell, place.direction) for place in self._places)
        try:
            return order_of_play(position, Target(places), Effort(EFFORT // 10)) is None
        except GaveUpError:
            return False


def _at(idea: Idea, place: Place) -> Highlight:
    return Highlight(idea, place.card, place.cells)


def _beyond(place: Place) -> list[Cell]:
    """The cells that the card's mouths face."""
    return [beyond for cell, mouths in place.halves for edge, beyond, _ in surroundings(cell) if mouths & edge]
