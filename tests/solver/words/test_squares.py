from solver.game.table import Table
from solver.words.squares import Squares


def test_the_grid_begins_at_a1_and_holds_the_table_with_room_around_it():
    table = Table.with_start(5)
    squares = Squares.of(table)
    assert squares.name((squares.left, squares.top)) == "A1"
    assert squares.names([(squares.left + 2, squares.top + 3), (squares.left, squares.top + 9)]) == ["A10", "C4"]
    assert all(squares.holds((x + step, y + step)) for x, y in table.open_cells for step in (-2, 0, 2))
    assert not squares.holds((squares.left + squares.columns, squares.top))


def test_every_cell_that_play_can_reach_has_a_name_of_its_own():
    squares = Squares(0, 0, 9, 9)
    cells = [(x, y) for x in range(-150, 150) for y in range(-15, 15)]
    assert len(set(squares.names(cells))) == len(cells)
    assert squares.names([(-1, -1), (25, 0), (26, -2)]) == ["-A0", "Z1", "AA-1"]
