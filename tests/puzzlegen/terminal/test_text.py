import io
import re
import sys
from textwrap import dedent

import pytest

from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.game import draw_game, draw_position, list_moves
from puzzlegen.terminal.table import draw_cards, draw_table
from solver.files.game_file import from_json, load
from solver.game.cards import parse_card
from solver.game.moves import parse_move
from tests.reference import CASES, rows

GAME = from_json(
    {
        "hands": [["W-x", "N-S", "W-E"], ["N-S:dynamite", "N-N"]],
        "pile": ["W-E"] * 6,
        "moves": ["W-x 0,1 S", "N-S:dynamite 2,-1 S"],
    }
)
COLOUR = re.compile("\x1b\\[[0-9;]*m")


def test_a_table():
    assert draw_game(GAME, Style(), marked=[(1, 1)]) == dedent("""\
              0     1     2     3
                       ┌─────┐
        -1    ?     ?  │  ┏━━━━━?
           ┌──┃─────┃──┤ 2┃D │
         0 │  ┣start╋━━━━━┛  │
           ├──┃──┬──┃──┴─────┘
         1 │  ┃  │ [X]
           │ 1┃  │
         2 │  ●  │
           └─────┘
        ? open tunnel   [X] the cause   D Dynamite""")


def test_cards_lie_as_they_are_written_and_fill_the_width():
    drawn = draw_cards(list(map(parse_card, ["NW-S", "W-x:ladder", "N-N"])), Style(unicode=False, width=30))
    assert drawn == dedent("""\
        +--#--------+  +-----------+
        ##########  |  ######L##@  |
        +--------#--+  +-----------+
        NW-S           W-x:ladder

        +--#-----#--+
        |  #######  |
        +-----------+
        N-N""")


def test_moves_are_listed_with_player_card_number_and_draw():
    first, second = list_moves(GAME).splitlines()[1:]
    assert (first.split()[3:], parse_move(first)) == (["W-x", "0,1", "S", "(draws", "W-E)"], GAME.moves[0])
    assert second.split() == ["2", "2", "2", "N-S:dynamite", "2,-1", "S"]


def test_the_list_tells_what_an_alarm_set_aside_the_new_pile_and_what_a_map_took():
    pile = ["W-x:alarm5", "W-x:ladder", "N-N", "N-S", "N-E", "S-E", "S-N", "N-x", "S-x"]
    moves = ["W-E:map 2,0 E", "remove 2,0", "W-x:alarm5 2,0 E"]
    game = from_json({"mode": "escape", "hands": [["W-E:map", "W-E", "W-E"]], "pile": pile, "reshuffle_seed": 1})
    game = game.play(*moves)
    listed, drawn = " ".join(list_moves(game).split()), game.position.hands[0][-1]
    assert "(the map takes W-E:map; draws W-x:alarm5)" in listed
    assert "(the alarm sets aside N-N N-S N-E S-E S-N; it meets a goal card, so the pile is shuffled; draws" in listed
    assert listed.endswith(f"before drawing: {' '.join(map(str, [drawn, *game.position.pile]))})")


def test_a_face_down_pile_stays_down():
    assert draw_position(load(CASES / "faults" / "face-down.json"), Style()).endswith("Pile (64 cards): face down")


def test_ascii_and_colour_change_nothing_else():
    for row in rows("traces")[::20]:
        game = from_json(row)
        game = game.after(len(game.moves) // 2)
        plain = draw_position(game, Style())
        ascii_only, coloured = draw_position(game, Style(unicode=False)), draw_position(game, Style(colour=True))
        assert ascii_only.isascii()
        assert list(map(len, ascii_only.splitlines())) == list(map(len, plain.splitlines()))
        assert COLOUR.sub("", coloured) == plain != coloured


def test_a_table_wider_than_the_screen_is_cut_into_strips():
    table = from_json({"hands": [[]], "pile": [], "table": [f"W-E {x},0 E" for x in range(2, 40, 2)]}).position.table
    numbers = {parse_move(f"W-E {x},0 E"): x // 2 for x in range(2, 40, 2)}
    strips = draw_table(table, Style(width=80, wraps=True), numbers=numbers)
    assert max(map(len, strips.splitlines())) <= 80
    tunnel = " ".join(line[3:] for line in strips.splitlines() if line.startswith(" 0 "))
    assert set(re.findall("[0-9]+", tunnel)) == {str(number) for number in range(1, 20)}


@pytest.mark.parametrize(
    ("encoding", "screen", "variables", "expected"),
    [
        ("utf-8", True, {}, (True, True)),
        ("utf-8", False, {}, (True, False)),
        ("utf-8", True, {"NO_COLOR": "1"}, (True, False)),
        ("utf-8", False, {"FORCE_COLOR": "1"}, (True, True)),
        ("utf-8", True, {"TERM": "dumb"}, (False, False)),
        ("cp1252", True, {}, (False, True)),
        ("ascii", False, {}, (False, False)),
    ],
)
def test_the_style_follows_the_terminal(monkeypatch, encoding, screen, variables, expected):
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    stream.isatty = lambda: screen
    monkeypatch.setattr(sys, "stdout", stream)
    for name, value in ({"TERM": "xterm", "NO_COLOR": "", "FORCE_COLOR": "", "PYTHONUTF8": "1"} | variables).items():
        monkeypatch.setenv(name, value)
    style = Style.of_terminal()
    assert (style.unicode, style.colour) == expected
