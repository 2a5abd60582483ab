"""Endgames with one answer.

Hardly any table with six cards taken at random has just one way to close it. So the cards are taken back one at a time,
and a step is kept only if the answer is still unique. Then the deal is varied until the grade is as ordered.
"""

from dataclasses import dataclass
from typing import NamedTuple

from puzzlegen.challenges.challenge import Challenge, Difficulty, Theme
from puzzlegen.generator.closed_tables import LayoutOrder, design_layout
from puzzlegen.generator.curation import curated, fits, has_one_answer, needs
from puzzlegen.generator.dice import Chance
from puzzlegen.generator.draft import Draft, Plan
from puzzlegen.generator.request import SMALLEST_TABLE, Request
from puzzlegen.generator.take_back import ClosedTable, Line
from puzzlegen.grading.grades import WIDTHS, grade, shortfall
from solver.game.cards import Kind
from solver.game.record import Game

# The ranges overlap, because the grade and not the length makes the difficulty.
PARS = {
    Difficulty.EASY: range(3, 6),
    Difficulty.MEDIUM: range(4, 8),
    Difficulty.HARD: range(5, 10),
    Difficulty.EXPERT: range(6, 11),
}
PLAYERS = (1, 1, 2, 2, 2, 3, 3, 4)
PATIENCE = 30  # changes in a row that bring nothing, before a layout is given up
MOST_CHANGES = 300
LONG = 9  # a line of this par is rarely unique: it gets three times the patience, and one player, who has fewest decoys


def try_endgame(request: Request, chance: Chance) -> Challenge | None:
    """The challenge that one new layout gives, if it gives one."""
    usual = PARS[request.difficulty or Difficulty.MEDIUM]
    pars = range(request.par, request.par + 1) if request.par else usual[chance.below(len(usual) // 2 + 1) :]
    layout = design_layout(_order(request, pars[0], chance), chance)
    return _Workshop(request, ClosedTable(layout), pars, chance).run() if layout else None


def _order(request: Request, par: int, chance: Chance) -> LayoutOrder:
    """Only plain cards and those that the puzzle is about: any other object would just mislead."""
    holding = [next(card for card in request.cards if card.kind is kind) for kind in request.mode.goals]
    if request.theme_cards and request.theme not in (Theme.MAP, Theme.HOLD_THE_LADDER):
        holding.append(chance.choice(request.theme_cards))
    supply = request.plain_cards + holding
    on_table = 6 + chance.below(5) if request.taught is None else 5
    cards = max(par + SMALLEST_TABLE, min(par + on_table, len(supply) // 2))
    return LayoutOrder(
        supply=tuple(supply),
        cards=cards,
        loops=cards // 3
        + chance.below(4)
        - 2 * (request.taught == ()),  # many loops make tight gaps, which few cards fit
        start=request.start or 5 + chance.below(2),
        holding=tuple(holding),
    )


class _Lacks(NamedTuple):
    """What a puzzle with one answer still lacks, the most pressing first."""

    cards: int
    theme: bool
    rating: int = 0


@dataclass
class _Workshop:
    request: Request
    closed: ClosedTable
    pars: range
    chance: Chance

    def run(self) -> Challenge | None:
        plan, best, idle = self._first_plan(), None, 0
        if self._par(plan) > self.pars[-1]:
            return None
        tried: set[Game] = set()
        effort = 3 if self.pars[0] >= LONG else 1
        for _ in range(effort * MOST_CHANGES):
            if (idle := idle + 1) > effort * PATIENCE:
                break
            changed = self._changed(plan, best)
            game = Draft(self.request, self.closed, changed).game()
            lacks = self._judged(game) if game and game not in tried and has_one_answer(game) else None
            if isinstance(lacks, Challenge):
                return lacks
            if game:
                tried.add(game)
            if best is None or (lacks and lacks <= best):
                plan, best, idle = changed, lacks, idle if lacks == best else 0
        return None

    def _par(self, plan: Plan) -> int:
        return len(plan.line) + (self.request.theme is Theme.MAP)  # the map is not part of the closed table

    def _judged(self, game: Game) -> Challenge | _Lacks | None:
        request, par = self.request, game.max_cards or 0
        lacks = _Lacks(max(0, self.pars[0] - par), request.theme is not None and not needs(game, request.theme))
        if any(lacks):
            return lacks
        if not (graded := grade(game.opening, WIDTHS[-1 if request.difficulty in (None, Difficulty.EXPERT) else 1])):
            return None
        challenge = curated(game, par, graded, request) if fits(game, graded, request) else None
        return challenge or lacks._replace(rating=shortfall(graded, request.difficulty))

    def _first_plan(self) -> Plan:
        """The goal cards and the theme's card are taken back first."""
        special = [number for number, place in enumerate(self.closed.cards) if place.card.kind is not Kind.PLAIN]
        line: Line = self.closed.line_with(special, self.chance)
        while len(line) < 2 and (longer := self.closed.longer(line, self.chance)):
            line = longer
        # A card with one mouth closes almost any tunnel, so as a decoy it would mostly give a second answer.
        box = sorted(self.chance.shuffled(self.request.plain_cards), key=lambda card: card.mouths < 2)
        seats = [count for count in PLAYERS if count < self.pars[0]] if self.pars[0] < LONG else [1]
        players = self.request.players or self.chance.choice(seats)
        return Plan(line, players, tuple(box), self.chance.next())

    def _changed(self, plan: Plan, lacks: _Lacks | None) -> Plan:
        chance, line = self.chance, plan.line
        if lacks and self._par(plan) < self.pars[-1] and (lacks.cards or not chance.below(3)):
            line = self.closed.longer(line, chance) or line
        change = chance.below(3)
        if change == 0:
            return plan._replace(line=line, seed=chance.next())
        if change == 1:
            return plan._replace(line=self.closed.line_with(line, chance), seed=chance.next())
        box = list(plan.box)
        for _ in range(2):
            early, late = chance.below(min(len(box), 5 * plan.players + 2)), chance.below(len(box))
            box[early], box[late] = box[late], box[early]
        return plan._replace(line=line, box=tuple(box))
