from dataclasses import replace

from puzzlegen.challenges.assumptions import USUAL_RULES, assumed_rules
from puzzlegen.challenges.shipped import find
from solver.game.house_rules import HOUSE_RULES, HouseRules

EXCHANGE, OBJECTS, EMPTY_PILE = (sentence for sentence, _ in USUAL_RULES.values())


def test_every_house_rule_has_its_sentence():
    assert set(USUAL_RULES) == set(HOUSE_RULES)


def test_a_rule_is_named_only_where_it_matters():
    assert assumed_rules(find("easy-01")) == assumed_rules(find("easy-01").without_solution()) == [EXCHANGE]
    assert assumed_rules(find("daily-2027-01-01")) == []  # it exchanges a whole hand
    assert EMPTY_PILE in assumed_rules(find("tutorial-08"))
    assert assumed_rules(find("tutorial-01")) == []


def test_a_rule_that_is_on_is_not_assumed_off():
    challenge = find("easy-01")
    whole_hand = replace(challenge.game, rules=HouseRules(exchange_whole_hand=True))
    assert assumed_rules(replace(challenge, game=whole_hand, solution=None)) == []
