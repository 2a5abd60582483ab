from dataclasses import replace

from puzzlegen.challenges.assumptions import assumed_rules
from puzzlegen.challenges.shipped import find
from solver.game.house_rules import HOUSE_RULES, HouseRules
from solver.words.rules import house_rule, usual_rule

EXCHANGING = "daily-2026-12-21"


def test_every_house_rule_has_its_sentences():
    assert len({words(name) for name in HOUSE_RULES for words in (house_rule, usual_rule)}) == 2 * len(HOUSE_RULES)


def test_a_rule_is_named_only_where_it_matters():
    assert assumed_rules(find(EXCHANGING).without_solution()) == [usual_rule("exchange_whole_hand")]
    assert assumed_rules(find("daily-2027-01-01")) == []  # it exchanges a whole hand
    assert {usual_rule("play_out_hands")} <= set(assumed_rules(find("daily-2026-12-08")))
    assert usual_rule("exchange_whole_hand") in assumed_rules(find("daily-2027-01-12"))
    assert assumed_rules(find("daily-2026-12-03")) == []


def test_a_rule_that_is_on_is_not_assumed_off():
    challenge = find(EXCHANGING)
    whole_hand = replace(challenge.game, rules=HouseRules(exchange_whole_hand=True))
    assert assumed_rules(replace(challenge, game=whole_hand, solution=None)) == []
