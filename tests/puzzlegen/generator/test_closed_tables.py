from collections import Counter

import pytest
from ortools.sat.python import cp_model

from puzzlegen.generator.dice import Dice
from puzzlegen.generator.endgames.closed_tables import LayoutModel, LayoutOrder, design_layout, repeatable_solver
from puzzlegen.generator.endgames.footprint import WIDEST, grow_footprint
from puzzlegen.generator.endgames.take_back import ClosedTable
from solver.files.deck_file import load_deck
from solver.game import tunnels
from solver.game.cards import BANDIDO, LADDER, parse_card
from solver.game.table import Table

PLAIN = load_deck("bandido-mini").cards


def designed(order):
    return next(layout for seed in range(50) if (layout := design_layout(order, Dice.of(seed))))


def laid_one_by_one(start, places):
    table = Table.with_start(start)
    for place in places:
        assert table.why_not(place) is None
        table = table.lay(place)
    return table


@pytest.mark.parametrize(
    ("cards", "loops", "start", "holding"),
    [(7, 1, 5, ()), (10, 3, 6, (LADDER,)), (15, 7, 5, (LADDER, BANDIDO, parse_card("N-S:dynamite")))],
)
def test_a_layout_is_closed_and_as_ordered(cards, loops, start, holding):
    order = LayoutOrder(supply=PLAIN + holding, cards=cards, loops=loops, start=start, holding=holding)
    layout = designed(order)
    table = laid_one_by_one(start, ClosedTable(layout).staying(()))
    used = Counter(place.card.in_hand for place in table.cards[1:])
    assert (table.open_tunnels, used.total(), tunnels.loops(table)) == (0, cards, loops)
    assert Counter(holding) <= used <= Counter(order.supply)
    assert all(max(axis) - min(axis) < WIDEST for axis in zip(*table.mouths, strict=True))


def test_an_order_that_cannot_be_met_gives_nothing():
    assert design_layout(LayoutOrder(supply=PLAIN, cards=7, loops=20), Dice.of(1)) is None


@pytest.mark.parametrize("seed", range(3))
def test_the_layout_does_not_depend_on_how_cpsat_searches(seed):
    order = LayoutOrder(supply=PLAIN, cards=9, loops=3)
    model = LayoutModel(grow_footprint(Dice.of(seed), 5, 9, bandido=False), order, Dice.of(seed))
    other = cp_model.CpSolver()
    other.parameters.num_workers, other.parameters.random_seed = 1, 99
    other.parameters.catch_sigint_signal, other.parameters.permute_variable_randomly = False, True
    assert model.solve(repeatable_solver()) == model.solve(other) is not None


def test_cards_that_are_taken_back_can_be_laid_again():
    closed, dice = ClosedTable(designed(LayoutOrder(supply=PLAIN, cards=12, loops=4))), Dice.of(2)
    line = closed.line_with([3], dice)
    while line:
        assert laid_one_by_one(5, closed.staying(line) + closed.places(line)).mouths == Table.of(closed.cards).mouths
        longest, line = line, closed.longer(line, dice)
    assert len(longest) == 12
