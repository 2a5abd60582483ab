import pytest

from puzzlegen.generator.dice import Dice
from puzzlegen.generator.endgames.card_order import deal_line
from solver.game.cards import parse_card


def dealt(line, players=1, seed=0, exchange_before=None):
    return deal_line([parse_card(name) for name in line.split()], players, Dice.of(seed), exchange_before)


def slots_of(name, line, **how):
    """Every slot that the card is given, over many seeds."""
    dealings = (dealt(line, seed=seed, **how) for seed in range(80))
    return {slot for dealing in dealings for slot, card in dealing.planned.items() if card == parse_card(name)}


@pytest.mark.parametrize(
    ("line", "how", "slots"),
    [
        ("N-S W-E W-x", {}, {0, 1, 2, 3, 4}),
        ("N-S W-x", {"players": 2}, {3, 4, 5}),
        ("N-S W-E W-x", {"players": 2}, {0, 1, 2, 6}),
        ("N-S:dynamite W-x", {"players": 2}, {0, 1, 2}),
        ("N-S:backpack W-E W-x", {}, {0, 1, 2, 3, 4, 5}),
        ("N-S:shovel W-E W-x", {}, {0, 1, 2, 3}),
        ("N-S W-E:alarm5 W-x", {}, {0, 1, 2, 9}),
        ("N-S W-x", {"exchange_before": 1}, {4, 5, 6}),
    ],
)
def test_a_card_lies_where_its_player_will_hold_it(line, how, slots):
    assert slots_of("W-x", line, **how) == slots


def test_an_alarm_cannot_be_the_first_card():
    assert dealt("W-E:alarm1 W-x") is None
