import random
from collections import Counter

from puzzlegen.challenges.shipped import pack
from solver.files.game_file import from_json
from solver.game.cards import Kind
from solver.game.position import Status
from solver.reasons.obstacles import Cause, Obstacle, at_a_glance, ending, gaps, hopeless
from solver.reasons.remainder import Remainder, Stock
from solver.words.obstacles import describe, tell
from solver.words.squares import Squares
from tests.reference import rows
from tests.small_positions import small_positions


def test_no_position_that_can_be_won_has_an_obstacle():
    in_play = [small for small in small_positions() if small.game.position.status is Status.PLAYING]
    blocked = [small for small in in_play if hopeless(small.game.position)]
    assert blocked
    assert [small.seed for small in blocked if small.answer.shortest is not None] == []


def can_be_closed(table, cards, allowed, goals):
    """By the reference rules, with the turns ignored."""
    if not table.open_cells or not allowed:
        return not table.open_cells and all(map(table.holds, goals))
    cell = min(table.open_cells)
    ways = ((card, place) for card in cards for place in table.placements(card) if cell in place.cells)
    return any(can_be_closed(table.lay(place), cards - Counter([card]), allowed - 1, goals) for card, place in ways)


def test_no_cards_close_a_table_that_fails_at_a_glance():
    dice, causes = random.Random(1), set()
    for challenge in (*pack("easy").challenges, *pack("medium").challenges):
        goals = challenge.game.mode.goals
        for position in list(challenge.game.play(*challenge.solution).positions())[-4:-1]:
            for _ in range(6):
                held = position.cards_left[:8]
                cards, allowed = dice.sample(held, dice.randint(1, len(held))), dice.randint(1, 3)
                stock = Stock(cards, allowed, [kind for kind in goals if not position.table.holds(kind)])
                rest = Remainder.of(position.table, stock)
                ways = [(rest.lay(way), position.table.lay(way.place)) for way in rest.ways(min(rest.open))]
                for left, table in [(rest, position.table), *ways]:
                    if obstacle := at_a_glance(left):
                        causes.add(obstacle.cause)
                        assert not can_be_closed(table, Counter(left.stock.cards), left.stock.allowed, goals), obstacle
    assert causes == set(Cause) - {Cause.OUT_OF_TURN, Cause.OUT_OF_CARDS}


def test_a_goal_card_is_not_blamed_for_the_turn_that_the_map_lacks():
    obstacle = Obstacle(Cause.NO_ROOM_FOR_GOALS, goals=(Kind.LADDER, Kind.MAP), allowed=1)
    assert tell(obstacle, str) == "No turn is left for the map."


def test_the_ending_of_a_lost_game_is_true_of_it():
    for row in rows("natural-losses"):
        assert ending(from_json(row).position).cause in row["causes"], row["id"]


def test_a_gap_counts_the_cards_that_the_rules_let_cover_it():
    for row in rows("natural-losses"):
        game = from_json(row)
        table, cards = game.position.table, game.opening.cards_left
        covered = [{cell for place in table.placements(card) for cell in place.cells} for card in cards]
        found = gaps(table, cards)
        assert {gap.cell: gap.fits for gap in found} == {
            cell: sum(cell in cells for cells in covered) for cell in table.open_cells
        }
        assert [gap.fits for gap in found] == sorted(gap.fits for gap in found)


def test_every_cause_has_words_for_each_way_to_name_a_cell():
    squares = Squares(left=0, top=0, columns=9, rows=9)
    for cause in Cause:
        obstacle = Obstacle(cause, cells=((2, 3),), allowed=1)
        named, marked, told = describe(obstacle), describe(obstacle, marked=True), tell(obstacle, squares.name)
        assert ("2,3" in named) == ("the marked square" in marked)
        assert "2,3" not in marked + told
        assert told.endswith(".")
    assert "C4" in tell(Obstacle(Cause.HOLE, cells=((2, 3),)), squares.name)
