import json
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

import puzzlegen
import solver
from puzzlegen.challenges.shipped import find
from puzzlegen.pictures import formats
from puzzlegen.pictures.draw import deck_scene, game_scene
from puzzlegen.pictures.formats import picture_bytes, to_png
from puzzlegen.pictures.icons import ICONS
from puzzlegen.pictures.layout import framed, line
from puzzlegen.pictures.poster import poster_scene
from puzzlegen.pictures.svg import to_svg
from puzzlegen.pictures.table import CELL, card_scene, table_scene
from solver.files.deals import deal
from solver.files.deck_file import load_deck
from solver.files.game_file import from_json
from solver.game.cards import Card, Kind, parse_card
from solver.game.errors import BandidaError
from solver.game.grid import EAST, STEPS
from solver.game.moves import Place
from solver.game.table import Table
from solver.reasons.in_time import ordinary_reach
from solver.words.catalogue import SHIPPED
from solver.words.language import speaking
from solver.words.rules import goal
from tests.reference import rows

FACE_DOWN = json.loads((Path(__file__).parents[2] / "cases/faults/face-down.json").read_bytes())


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
    assert texts(table_scene(table, numbers={place: 17}))[0] == "17"
    assert set(texts(table_scene(table))) == {"-1", "0", "1", "2", "3"}
    assert to_svg(table_scene(table, marked=[(0, 1), (9, 9)])).count('class="marked"') == 2


def test_a_face_down_pile_leaves_no_trace_of_its_order(bandida, saved, tmp_path):
    def shown(document):
        file, picture = saved(document), tmp_path / "x.svg"
        assert bandida("show", file, "-o", picture, "--force").status == 0
        game = from_json(document)
        undecided = replace(solver.solve(game, time_limit=0), solution=(), verdict=solver.Verdict.UNKNOWN, reason="")
        return bandida("show", file).out, picture.read_text(), puzzlegen.draw(game), puzzlegen.draw(undecided)

    other = FACE_DOWN | {"pile": FACE_DOWN["pile"][::-1]}
    assert shown(FACE_DOWN) == shown(other)
    assert game_scene(from_json(FACE_DOWN | {"face_down": False})) != game_scene(
        from_json(other | {"face_down": False})
    )


def test_a_deck_names_each_card_once_with_its_count():
    deck = load_deck("bandido-mini")
    assert sorted(texts(deck_scene(deck.cards, ""))[1:]) == sorted(
        name if count == 1 else f"{name}  ({count})" for name, count in deck.counts().items()
    )


def test_a_title_stays_text():
    scene = game_scene(deal(1), title='</text><script>"é\x00&')
    assert texts(scene)[0] == '</text><script>"é &'
    assert picture_bytes(scene, "X.SVG").isascii()


@pytest.mark.parametrize("letter", "éāЖ")
def test_a_png_has_more_letters_than_ascii(letter):
    def drawn(text):
        return to_png(line(text, 20))

    assert drawn(letter) not in (drawn("\u0995"), drawn("\u0e01"), drawn(" "))  # letters that it lacks look alike


def test_a_right_to_left_title_is_drawn_from_the_right():
    """A Hebrew yod is a small mark at the top, so a word that begins with it has no ink at its bottom right."""
    scene = framed(line("\u05d9\u05d9\u05d9\u05dd\u05dd\u05dd", 40), "")
    ink = Image.open(BytesIO(to_png(scene))).convert("L").point(lambda value: 255 * (value < 128))
    left, top, right, bottom = ink.getbbox()
    lower = ink.crop((left, bottom - (bottom - top) // 4, right, bottom)).getbbox()
    assert lower[0] < 3 and lower[2] < 0.8 * (right - left)


@pytest.mark.parametrize(("special", "reach"), [("W-E", 2), ("W-E:backpack", 3), ("W-E:alarm5", 8)])
def test_special_cards_lengthen_the_reach(special, reach):
    game = from_json({"hands": [["W-x"] * 3], "pile": [special, *["N-S"] * 20], "max_cards": 3})
    assert ordinary_reach(game.position) == reach


def test_no_card_is_out_of_reach_that_alarm5_may_shuffle_to_the_top():
    pile = ["W-E:alarm5", "W-x:ladder", *["N-S"] * 20]
    game = from_json({"mode": "escape", "hands": [["W-x"] * 3], "pile": pile, "max_cards": 3})
    assert ordinary_reach(game.position) == len(pile)


def test_only_the_tutorials_titles_are_translated():
    lesson = find("tutorial-04")
    assert ">Die Leiter<" in puzzlegen.draw(lesson, lang="de")
    assert ">The ladder<" in puzzlegen.draw(replace(lesson, id="mine"), lang="de")


def test_a_poster_names_the_day_and_spoils_nothing():
    challenge = find("daily-2027-01-04")
    scene = poster_scene(challenge, "<b>Mine</b>", 35)
    assert texts(scene)[:3] == ["<b>Mine</b> #35", "Monday, 4 January 2027", "Easy"]
    assert goal(challenge.game) in "".join(texts(scene))
    assert scene == poster_scene(replace(challenge, solution=None, themes=(), par=1), "<b>Mine</b>", 35)
    assert Image.open(BytesIO(to_png(scene))).size == (1200, 630)


@pytest.mark.parametrize("lang", SHIPPED)
def test_the_fullest_poster_stays_inside_its_margins(lang):
    with speaking(lang):
        scene = poster_scene(find("daily-2026-12-26"), "A long title " * 9, 1000)  # a whole deck for four lovers
    image = Image.open(BytesIO(to_png(scene))).convert("L")
    banner = image.getpixel((0, 0))
    assert image.crop((1194, 70, 1200, 630)).getextrema() == image.crop((0, 624, 1200, 630)).getextrema() == (255, 255)
    assert image.crop((1192, 0, 1200, 60)).getextrema() == (banner, banner)


def test_the_answer_shows_the_closed_table_and_what_a_map_took():
    challenge = find("daily-2026-12-10")
    answer = puzzlegen.draw(challenge, solution=True)
    assert 'class="open"' not in answer
    assert "Player 1 removes the card on D4." in answer
    assert 'class="open"' not in puzzlegen.draw(challenge.without_solution(), solution=True)
    with pytest.raises(BandidaError, match="does not win"):
        puzzlegen.draw(replace(challenge, solution=challenge.solution[:1]), solution=True)


def test_a_huge_table_is_shrunk_to_a_bounded_png(monkeypatch):
    monkeypatch.setattr(formats, "MOST_PIXELS", 500_000)
    far = Place(parse_card("W-x"), (150, 150), EAST)
    image = Image.open(BytesIO(to_png(table_scene(Table.with_start(5).lay(far)))))
    assert 490_000 < image.width * image.height < 510_000


def test_another_ending_is_refused(bandida, tmp_path):
    outcome = bandida("cards", "-o", tmp_path / "cards.jpg")
    assert (outcome.status, list(tmp_path.iterdir())) == (2, [])
    assert "must end in .svg or .png" in outcome.err
