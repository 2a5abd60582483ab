import random
from dataclasses import replace
from itertools import combinations

import pytest

from solver.engines.budget import Budget
from solver.files.game_file import as_game, from_json
from solver.game.cards import BANDIDO, LADDER, parse_card
from solver.game.moves import parse_move
from solver.game.position import Mode
from solver.game.record import Game
from solver.game.table import Table
from solver.game.tunnels import cut_off
from solver.review.final_table import is_final_table, unfillable
from solver.review.rescue.result import Rescue, why_no_rescue
from solver.review.rescue.search import RescueSearch
from tests.reference import rows

FINAL_TABLES = rows("final-tables")
SMALL_DECK = ["W-x", "N-x", "S-x", "NW-x", "SW-x", "NS-x", "N-N", "S-S", "NSW-x", "N-E", "NW-N:map", "W-x:bottle"]
SMALL_DECK = list(map(parse_card, SMALL_DECK))


def find_rescue(game, positions=None):
    return RescueSearch(as_game(game).position).run(Budget(positions=positions))


def places(texts):
    return tuple(map(parse_move, texts))


def test_every_reference_table_is_rescued_with_no_more_cards_than_the_known_rescue():
    for case in FINAL_TABLES:
        found = find_rescue(case, 500_000 if case["at_most"] else 150_000)
        assert why_no_rescue(from_json(case).position, found.rescue) is None
        if case["at_most"]:
            assert (len(found.rescue.take_back) <= case["at_most"], found.proven) == (True, True), case["id"]


def small_table(seed):
    dice = random.Random(seed)
    mode = dice.choice([Mode.CATCH, Mode.CATCH, Mode.ESCAPE, Mode.LOVERS])
    cards = dice.choices(SMALL_DECK, k=dice.randint(4, 7)) + [LADDER, BANDIDO][: len(mode.goals)]
    dice.shuffle(cards)
    table, left = Table.with_start(5), cards[:1]
    for card in cards[1:]:
        if fitting := table.placements(card):
            tightest = sorted(fitting, key=lambda place: table.lay(place).open_tunnels)
            table = table.lay(dice.choice(tightest[:6]))
        else:
            left.append(card)
    return Game(hands=(tuple(left),), pile=(), mode=mode, table=table.cards[1:])


def closes(table, cards, goals):
    if not table.open_cells:
        return all(map(table.holds, goals))
    if table.open_tunnels > sum(card.mouths for card in cards) or len(table.open_cells) > 2 * len(cards):
        return False
    cell = min(table.open_cells)
    return any(
        closes(table.lay(place), cards[:index] + cards[index + 1 :], goals)
        for index in map(cards.index, set(cards))
        for place in table.placements(cards[index])
        if cell in place.cells
    )


def fewest_by_the_reference_rules(position, up_to):
    table = position.table
    for size in range(up_to + 1):
        for gone in combinations(table.cards[1:], size):
            cards = [*position.cards_left, *(place.card.in_hand for place in gone)]
            if not cut_off(table, gone) and closes(table.without(gone), cards, position.mode.goals):
                return size
    return None


def test_the_fewest_is_that_of_trying_everything_by_the_reference_rules():
    sizes = []
    for seed in range(60):
        game = small_table(seed)
        result = find_rescue(game)
        assert result.proven
        size = len(result.rescue.take_back) if result.rescue else None
        assert fewest_by_the_reference_rules(game.position, 3) == (size if size in range(4) else None), seed
        sizes.append(size)
    assert {None, 1, 2, 3} <= set(sizes)


def test_a_table_far_from_closed_gets_a_rescue_that_repeats_and_is_not_called_the_fewest():
    game = from_json(rows("lost-games")[3])  # Bandido's card is not on its table yet
    first = find_rescue(game, 200_000)
    assert first.at_least < len(first.rescue.take_back) < len(game.position.table.cards) // 2
    assert first.to_json()["fewest"] is False and find_rescue(game, 200_000) == first


def test_a_stop_request_gives_the_best_so_far_on_several_threads():
    search = RescueSearch(from_json(rows("lost-games")[0]).position)

    class Impatient(Budget):
        stopped = property(lambda self: search.best is not None)

    result = search.run(Impatient(), jobs=2)
    assert not result.proven and not result.rescue.after.open_cells


def test_having_no_rescue_is_told_from_having_no_time():
    game = FINAL_TABLES[0]["game"]
    no_ladder, no_time = find_rescue(game | {"mode": "escape"}), find_rescue(game, 0)
    assert (no_ladder.to_json(), no_ladder.proven) == (None, True)
    assert (no_time.to_json(), no_time.proven) == (None, False)


def test_a_table_closed_without_the_ladder_is_opened_again():
    closed = find_rescue(FINAL_TABLES[0]["game"]).rescue.after
    game = Game(hands=((LADDER,),), pile=(), table=closed.cards[1:])
    assert not is_final_table(game)
    escape = replace(game, mode=Mode.ESCAPE)
    assert is_final_table(escape)
    assert [place.card for place in find_rescue(escape).rescue.lay] == [LADDER]


def test_holes_are_those_that_no_card_of_the_deck_fits():
    assert unfillable(from_json(FINAL_TABLES[27])) == [(2, 5)]
    assert not unfillable(from_json(FINAL_TABLES[0]))  # none of the cards left fits there, but others do


@pytest.mark.parametrize(
    ("take_back", "lay", "fault"),
    [
        (["N-N -5,14 S"], [], "still open"),
        (["N-N -5,15 S"], [], "not laid"),
        (["NS-N -4,16 N"], [], "cuts"),
        ([], ["N-N -5,15 S"], "more often"),
        (["N-N -5,14 S"], ["N-N 20,20 S"], "meets a mouth"),
    ],
)
def test_the_check_refuses_what_is_no_rescue(take_back, lay, fault):
    position = from_json(FINAL_TABLES[0]).position
    assert fault in why_no_rescue(position, Rescue(places(take_back), places(lay), position.table))


def test_holes_go_by_the_box_that_a_file_names():
    game = {"hands": [["x-x"]], "pile": ["x-x"]}
    assert not unfillable(from_json(game))
    assert len(unfillable(from_json(game | {"box": {"x-x": 2}}))) == 5
