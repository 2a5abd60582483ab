import datetime
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from puzzlegen.challenges.shipped import calendar_challenge
from puzzlegen.challenges.visible_pile import ordinary_reach
from puzzlegen.pictures.arrangement import line
from puzzlegen.pictures.drawing import CELL, card_scene, table_scene
from puzzlegen.pictures.formats import picture_bytes
from puzzlegen.pictures.icons import ICONS
from puzzlegen.pictures.layouts import deck_scene, position_scene
from puzzlegen.pictures.png import MOST_PIXELS, to_png
from puzzlegen.pictures.poster import poster_scene
from puzzlegen.pictures.svg import to_svg
from solver.files.deals import deal
from solver.files.deck_file import load_deck
from solver.files.game_file import from_json
from solver.game.cards import Card, Kind, parse_card
from solver.game.errors import BandidaError
from solver.game.grid import EAST, STEPS
from solver.game.moves import Place
from solver.game.table import Table
from solver.words.rules import goal
from tests.reference import rows


def grey(scene):
    """A function that gives the lightness of the PNG at a point of the scene."""
    image = Image.open(BytesIO(to_png(scene))).convert("L")
    zoom = image.width / scene.width
    return lambda x, y: image.getpixel((int((x - scene.left) * zoom), int((y - scene.top) * zoom)))


def texts(scene):
    return [node.text for node in ElementTree.fromstring(to_svg(scene)).iter("{http://www.w3.org/2000/svg}text")]


def test_in_black_and_white_each_mouth_is_dark_and_each_wall_is_light():
    table = from_json(rows("lost-games")[20]).after(24).position.table
    lightness = grey(table_scene(table))
    for place in table.cards:
        for (x, y), mouths in place.halves:
            for side, (dx, dy) in enumerate(STEPS):
                if (x + dx, y + dy) not in place.cells:
                    dark = lightness((x + 0.5 + 0.4 * dx) * CELL, (y + 0.5 + 0.4 * dy) * CELL) < 100
                    assert dark == bool(mouths >> side & 1), (place, x, y, side)


def test_each_open_tunnel_has_an_arrowhead():
    table = Table.with_start(6)
    lightness = grey(table_scene(table))
    for (x, y), needed in table.open_cells.items():
        for side, (dx, dy) in enumerate(STEPS):
            dark = lightness((x + 0.5 + 0.38 * dx) * CELL, (y + 0.5 + 0.38 * dy) * CELL) < 150
            assert dark == bool(needed >> side & 1)


def test_each_kind_looks_different_without_colour():
    assert set(ICONS) == set(Kind) - {Kind.PLAIN}
    pictures = [Image.open(BytesIO(to_png(card_scene(Card(8, 2, kind))))) for kind in Kind]
    assert len({picture.convert("L").point(lambda value: value > 128).tobytes() for picture in pictures}) == len(Kind)


def test_numbers_coordinates_and_marks():
    place = Place(parse_card("W-x"), (2, 0), EAST)
    table = Table.with_start(5).lay(place)
    assert texts(table_scene(table, numbers={place: 17}, coordinates=False)) == ["17"]
    assert set(texts(table_scene(table))) == {"-1", "0", "1", "2", "3"}
    assert to_svg(table_scene(table, marked=[(0, 1), (9, 9)])).count('class="marked"') == 2


def test_a_hidden_pile_leaves_no_trace_of_its_order():
    game = deal(1)
    other = from_json(game.to_json() | {"pile": game.to_json()["pile"][::-1]})
    assert position_scene(game.position, hide_pile=True) == position_scene(other.position, hide_pile=True)
    assert position_scene(game.position) != position_scene(other.position)


def test_a_deck_names_each_card_once_with_its_count():
    deck = load_deck("bandido-mini")
    assert sorted(texts(deck_scene(deck.cards))) == sorted(
        name if count == 1 else f"{name}  ({count})" for name, count in deck.counts().items()
    )


def test_a_title_stays_text():
    scene = position_scene(deal(1).position, title='</text><script>"é\x00&')
    assert texts(scene)[0] == '</text><script>"é &'
    assert picture_bytes(scene, "X.SVG").isascii()


@pytest.mark.parametrize("letter", "éāЖ")
def test_a_png_has_more_letters_than_ascii(letter):
    def drawn(text):
        return to_png(line(text, 20))

    assert drawn(letter) not in (drawn("\u0995"), drawn("\u0e01"), drawn(" "))  # letters that it lacks look alike


def test_a_deal_with_a_limit_draws_only_the_cards_in_reach():
    game = from_json(deal(1, deck="bandido").to_json() | {"max_cards": 8})
    assert ordinary_reach(game.position) == 7
    scene = position_scene(game.position)
    assert to_svg(scene).count('class="card"') == 1 + 3 + 7
    assert texts(scene)[-len(game.pile) + 7 :] == list(map(str, game.pile[7:]))
    assert ordinary_reach(deal(1).position) == len(deal(1).pile)


@pytest.mark.parametrize(("special", "reach"), [("W-E", 2), ("W-E:backpack", 3), ("W-E:alarm5", 8)])
def test_special_cards_lengthen_the_reach(special, reach):
    game = from_json({"hands": [["W-x"] * 3], "pile": [special, *["N-S"] * 20], "max_cards": 3})
    assert ordinary_reach(game.position) == reach


def test_a_poster_names_the_day_and_spoils_nothing():
    challenge = calendar_challenge(datetime.date(2027, 1, 4))
    scene = poster_scene(challenge, "<b>Mine</b>", 35)
    assert texts(scene)[:4] == ["<b>Mine</b> #35", "Monday, 4 January 2027", "Easy", goal(challenge.game)]
    assert scene == poster_scene(replace(challenge, solution=None, themes=(), par=1), "<b>Mine</b>", 35)
    assert Image.open(BytesIO(to_png(scene))).size == (1200, 630)


def test_a_huge_table_is_shrunk_to_a_bounded_png():
    far = Place(parse_card("W-x"), (150, 150), EAST)
    image = Image.open(BytesIO(to_png(table_scene(Table.with_start(5).lay(far), coordinates=False))))
    assert image.width * image.height < 1.01 * MOST_PIXELS


def test_another_ending_is_refused():
    with pytest.raises(BandidaError, match=r"must end in \.svg or \.png"):
        picture_bytes(card_scene(parse_card("W-x")), "card.jpg")


def test_svg_does_not_import_pillow():
    code = "import sys, puzzlegen.pictures.formats, puzzlegen.pictures.layouts; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
