"""What a picture and a sheet give a reader is enough to solve the puzzle."""

import html
import re
from collections import Counter
from dataclasses import replace

import pytest

from puzzlegen.challenges import shipped
from puzzlegen.challenges.challenge import challenge_from_json
from puzzlegen.pictures.handout import handout, stand_ins
from puzzlegen.pictures.poster import poster_scene
from puzzlegen.pictures.scene import Group, Text
from puzzlegen.pictures.sheet import sheet
from puzzlegen.pictures.table import card_scene
from solver.game.cards import BANDIDO_FACES
from solver.game.decks import built_in_decks
from solver.game.moves import Place
from solver.words.language import card_sign
from solver.words.rules import about
from solver.words.squares import Squares

CLOSERS = ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S", "W-x 1,1 S"]
CLAIMS = {"id": "own", "kind": "endgame", "par": 2, "difficulty": "easy", "rating": 1, "table": CLOSERS}


@pytest.fixture(scope="module")
def puzzles():
    days = map(shipped.calendar_challenge, shipped.days(shipped.FIRST_DAY, shipped.LAST_DAY))
    return [*days, *(challenge for pack in shipped.packs() for challenge in pack.challenges)]


def leaves(shapes):
    """The cards and the texts of a scene, in the order drawn."""
    for shape in shapes:
        if isinstance(shape, Text) or (isinstance(shape, Group) and shape.name == "card"):
            yield shape
        elif isinstance(shape, Group):
            yield from leaves(shape.shapes)


def given_cards(challenge):
    return [*(card for hand in challenge.game.hands for card in hand), *challenge.game.pile]


def test_every_shipped_picture_has_the_cards_the_squares_and_the_key_for_its_solution(puzzles):
    for challenge in puzzles:
        drawn = list(leaves(poster_scene(challenge).shapes))
        cards = [shape for shape in drawn if isinstance(shape, Group)][len(challenge.game.opening.table.cards) :]
        faces = [face for card in given_cards(challenge) for face in card.faces]
        assert cards[: len(faces)] == [card_scene(face).shapes[0] for face in faces], challenge.id
        placed = [move for move in challenge.solution if isinstance(move, Place)]
        assert not Counter(move.card for move in placed) - Counter(faces), challenge.id
        texts = [shape.text for shape in drawn if isinstance(shape, Text)]
        squares, labels, words = Squares.of(challenge.game.opening.table), set(texts), "".join(texts)
        for move in placed:
            assert all({squares.column(x), squares.row(y)} <= labels for x, y in move.cells), challenge.id
        assert all(about(kind) in words for kind in {move.card.kind for move in placed}), challenge.id


def test_every_shipped_sheet_has_each_card_of_the_hands_and_the_pile_in_order(puzzles):
    sections = sheet(puzzles, answers=False).split('<section class="puzzle">')[1:]
    for challenge, section in zip(puzzles, sections, strict=True):
        rows = section[section.index('class="rows') : section.index('class="rules"')]
        cards = given_cards(challenge)
        assert re.findall('aria-label="(.*?)"', rows)[: len(cards)] == [
            card_sign(card).encode("ascii", "xmlcharrefreplace").decode() for card in cards
        ], challenge.id
        assert rows.count('class="card"') >= sum(len(card.faces) for card in cards), challenge.id


def test_bandidos_sides_differ_in_the_picture():
    assert len({repr(card_scene(face).shapes) for face in BANDIDO_FACES}) == 2


def test_with_its_stand_ins_each_early_day_can_be_laid_out_from_the_real_box(puzzles):
    replaced = 0
    for challenge in puzzles[:100]:
        game, pairs = challenge.game, stand_ins(challenge)
        needed = Counter([*(place.card.in_hand for place in game.table), *given_cards(challenge)])
        taken = needed - Counter(pictured for _, pictured in pairs) + Counter(real for real, _ in pairs)
        assert not taken - Counter(built_in_decks()["bandida"].cards_for(game.mode)), challenge.id
        assert all(real[:2] == pictured[:2] and real != pictured for real, pictured in pairs)
        replaced += bool(pairs)
    assert replaced


def test_a_solution_that_passes_the_shuffle_gets_the_order_after_it():
    pile = ["x-x:alarm5", "W-x:ladder", *["N-S"] * 5, "N-N", "S-E", "NW-S", "NS-x"]
    game = {"mode": "escape", "hands": [["W-E", "W-x:ladder", "N-E"]], "pile": pile, "reshuffle_seed": 5}
    challenge = challenge_from_json(CLAIMS | game | {"solution": ["W-E 2,0 E", "W-x:ladder 4,0 E"]})
    after = challenge.game.play(challenge.solution[0]).position
    assert handout(challenge).pile[-1].cards == (after.hands[0][-1], *after.pile)
    assert "after alarm 5 has shuffled" in html.unescape(sheet([challenge], answers=False))
    unseeded = replace(challenge, game=replace(challenge.game, reshuffle_seed=None))
    assert len(handout(unseeded).pile) == 1


def test_the_grid_grows_alike_on_every_side_for_an_answer_that_leaves_it():
    game = {"hands": [["W-E", "W-E", "W-x"]], "pile": ["N-S"] * 3}
    far = challenge_from_json(CLAIMS | game | {"solution": ["W-E 2,0 E", "W-E 4,0 E", "W-x 6,0 E"]})
    plain, grown = handout(far.without_solution()).table, handout(far).table
    assert plain.left - grown.left == plain.top - grown.top == (grown.width - plain.width) / 2 > 0


def test_only_the_sheet_of_a_day_with_a_card_that_the_box_lacks_names_stand_ins():
    assert "Your box lacks" in sheet([shipped.find("daily-2026-12-17")], answers=False)
    assert "Your box lacks" not in sheet([shipped.find("daily-2027-01-12")], answers=False)
