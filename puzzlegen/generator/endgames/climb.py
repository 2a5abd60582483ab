"""Endgames with one answer.

Hardly any table with six cards taken at random has just one way to close it. So the cards are taken back one at a time,
and a step is kept only if the answer is still unique. Then the deal is varied until the grade is as ordered.
"""

from dataclasses import dataclass
from typing import NamedTuple

from puzzlegen.challenges.challenge import Challenge, Theme
from puzzlegen.challenges.proofs import Prover
from puzzlegen.generator.curation import appraise
from puzzlegen.generator.dice import Dice
from puzzlegen.generator.endgames.closed_tables import LayoutOrder, design_layout
from puzzlegen.generator.endgames.draft import Draft, Recipe
from puzzlegen.generator.endgames.take_back import ClosedTable, Line
from puzzlegen.generator.request import SMALLEST_TABLE, Request
from solver.engines.shuffles import may_shuffle_unseen
from solver.game.cards import START_SIDES, Kind
from solver.game.record import Game

PLAYERS = (1, 1, 2, 2, 2, 3, 3, 4)  # one is drawn
STAYING = range(6, 11)  # cards that stay on the table, beside the start card
STAYING_IF_SMALL = 5
CARDS_A_LOOP = 3  # many loops make tight gaps, which few cards fit
EXTRA_LOOPS = range(4)
FEWER_LOOPS_IF_SMALL = 2
PATIENCE = 30  # changes in a row that bring nothing, before a layout is given up
MOST_CHANGES = 300
LONG = 8  # a line of this par is rarely unique, so it gets one player, who has the fewest decoys, and more effort
LONG_EFFORT = 3  # times the patience and the changes
MOST_GRADED = 6  # of one layout. Grading costs most, and its variations mostly get the same grade.
DECOYS_A_PLAYER, SPARE_DECOYS = 5, 2  # about so many cards from the front of the box get dealt
SWAPS = 2  # of decoys, in one change


def try_endgame(request: Request, dice: Dice) -> Challenge | None:
    """The challenge that one new layout gives, if it gives one."""
    par = request.par or dice.choice(request.usual_pars)
    layout = design_layout(_order(request, par, dice), dice)
    return _Climb(request, ClosedTable(layout), par, dice).run() if layout else None


def _order(request: Request, par: int, dice: Dice) -> LayoutOrder:
    """Only plain cards and those that the puzzle is about: any other object would just mislead."""
    holding = [next(card for card in request.cards if card.kind is kind) for kind in request.mode.goals]
    if request.theme_cards and request.theme not in (Theme.MAP, Theme.HOLD_THE_LADDER):
        holding.append(dice.choice(request.theme_cards))
    supply = request.plain_cards + holding
    on_table = STAYING_IF_SMALL if request.small else dice.choice(STAYING)
    cards = max(par + SMALLEST_TABLE, min(par + on_table, len(supply) // 2))
    return LayoutOrder(
        supply=tuple(supply),
        cards=cards,
        loops=cards // CARDS_A_LOOP + dice.choice(EXTRA_LOOPS) - FEWER_LOOPS_IF_SMALL * request.small,
        start=request.start or dice.choice(sorted(START_SIDES)),
        holding=tuple(holding),
    )


class _Lacks(NamedTuple):
    """What a puzzle with one answer still lacks, the most pressing first."""

    cards: int
    theme: bool
    rating: int = 0


@dataclass
class _Climb:
    """Hill climbing on the recipes for one closed table: a change is kept unless the puzzle lacks more after it."""

    request: Request
    closed: ClosedTable
    par: int
    dice: Dice
    graded: int = 0

    def run(self) -> Challenge | None:
        recipe, best, idle = self._first_recipe(), None, 0
        if self._par(recipe) > self.par:
            return None
        tried: set[Game] = set()
        effort = LONG_EFFORT if self.par >= LONG else 1
        for _ in range(effort * MOST_CHANGES):
            if (idle := idle + 1) > effort * PATIENCE or self.graded >= MOST_GRADED:
                break
            changed = self._changed(recipe, best)
            game = Draft(self.request, self.closed, changed).game()
            lacks = self._judged(game) if game and game not in tried else None
            if isinstance(lacks, Challenge):
                return lacks
            if game:
                tried.add(game)
            if best is None or (lacks and lacks <= best):
                recipe, best, idle = changed, lacks, idle if lacks == best else 0
        return None

    def _par(self, recipe: Recipe) -> int:
        return len(recipe.line) + (self.request.theme is Theme.MAP)  # the map is not part of the closed table

    def _judged(self, game: Game) -> Challenge | _Lacks | None:
        """The challenge if the game is as ordered, else what it lacks. None if it is no puzzle at all."""
        prover, theme = Prover(), self.request.theme
        if may_shuffle_unseen(game.opening) or not prover.has_one_answer(game):
            return None
        too_short = self.par - (game.max_cards or 0)
        if any(lacks := _Lacks(too_short, theme is not None and not prover.needs(game, theme))):
            return lacks
        self.graded += 1
        found = appraise(game, self.request, prover)
        return lacks._replace(rating=found) if isinstance(found, int) else found

    def _first_recipe(self) -> Recipe:
        """The goal cards and the theme's card are taken back first."""
        special = [number for number, place in enumerate(self.closed.cards) if place.card.kind is not Kind.PLAIN]
        line: Line = self.closed.line_with(special, self.dice)
        while len(line) < 2 and (longer := self.closed.longer(line, self.dice)):
            line = longer
        # A card with one mouth closes almost any tunnel, so as a decoy it would mostly give a second answer.
        box = sorted(self.dice.shuffled(self.request.plain_cards), key=lambda card: card.mouths < 2)
        seats = [count for count in PLAYERS if count < self.par] if self.par < LONG else [1]
        players = self.request.players or self.dice.choice(seats)
        return Recipe(line, players, tuple(box), self.dice.next())

    def _changed(self, recipe: Recipe, lacks: _Lacks | None) -> Recipe:
        """Perhaps one more card is taken back. Then the cards are dealt anew, or reordered, or get other decoys."""
        dice, line = self.dice, recipe.line
        if lacks and self._par(recipe) < self.par:
            line = self.closed.longer(line, dice) or line
        change = dice.below(3)
        if change == 0:
            return recipe._replace(line=line, seed=dice.next())
        if change == 1:
            return recipe._replace(line=self.closed.line_with(line, dice), seed=dice.next())
        box = list(recipe.box)
        dealt = min(len(box), DECOYS_A_PLAYER * recipe.players + SPARE_DECOYS)
        for _ in range(SWAPS):
            early, late = dice.below(dealt), dice.below(len(box))
            box[early], box[late] = box[late], box[early]
        return recipe._replace(line=line, box=tuple(box))
