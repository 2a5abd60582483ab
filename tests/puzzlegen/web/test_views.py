import json

from puzzlegen.web.views import news, position_view
from solver.game import tunnels
from solver.game.deals import deal
from solver.game.file import from_json
from solver.game.grid import cell_name
from solver.game.moves import Discard, Exchange, Pass, Place
from solver.game.position import Decision
from tests.puzzlegen.web.moments import traces


def test_the_page_is_offered_exactly_the_legal_moves():
    decisions = set()
    for game in traces()[::12]:
        for position in game.positions():
            decisions.add(position.decision)
            if position.decision is not Decision.MAP:
                choices, legal = position_view(position)["choices"], position.legal_moves()
                offered = [each["move"] for placements in choices["place"].values() for each in placements]
                assert sorted(offered) == sorted(str(move) for move in legal if isinstance(move, Place))
                for name, kind in {"exchange": Exchange, "discard": Discard, "pass": Pass}.items():
                    assert choices[name] == any(isinstance(move, kind) for move in legal)
    assert decisions == set(Decision)


def test_a_map_is_offered_exactly_the_cards_that_some_choice_removes():
    maps = [each for game in traces() for each in game.positions() if each.decision is Decision.MAP]
    small = [position for position in maps if len(position.table.cards) < 20][:25]
    assert len(small) == 25
    for position in small:
        offered = {each["name"] for each in position_view(position)["choices"]["remove"]["cards"]}
        assert offered == {cell_name(place.cell) for gone in tunnels.removals(position.table) for place in gone}


def test_a_hidden_pile_leaves_no_trace_of_its_order():
    game = deal(1)
    other = from_json(game.to_json() | {"pile": game.to_json()["pile"][::-1]})
    views = [json.dumps(position_view(each.position, hide_pile=True)) for each in (game, other)]
    assert views[0] == views[1]


def test_cards_that_an_alarm_takes_are_announced():
    pile = ["x-x:alarm5", *["N-S"] * 7]
    game = from_json({"hands": [["W-x", "W-x", "W-x"]], "pile": pile, "moves": ["W-x 2,0 E", "W-x 0,1 S"]})
    first, second, third = game.positions()
    assert "Set aside: Alarm 5, with 5 cards of the pile" in news(first, game.moves[0], second)
    assert news(second, game.moves[1], third) == ""
