from solver.files.game_file import from_json
from solver.game.position import Status
from solver.reasons.obstacles import Cause, Obstacle, ending, gaps, hopeless
from solver.words.obstacles import describe, tell
from solver.words.squares import Squares
from tests.reference import rows
from tests.small_positions import small_positions


def test_no_position_that_can_be_won_has_an_obstacle():
    in_play = [small for small in small_positions() if small.game.position.status is Status.PLAYING]
    blocked = [small for small in in_play if hopeless(small.game.position)]
    assert blocked
    assert [small.seed for small in blocked if small.answer.shortest is not None] == []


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
