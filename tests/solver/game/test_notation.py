import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.game.cards import BANDIDO, Card, Kind, parse_card
from solver.game.errors import NotationError
from solver.game.grid import EAST, SOUTH, WEST
from solver.game.moves import Discard, Exchange, Pass, Place, Remove, parse_move

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)

halves = st.integers(0, 15)
kinds = st.sampled_from([kind for kind in Kind if kind is not Kind.BANDIDO])
faces = st.builds(lambda first, second, kind: Card(first & 0b1101, second & 0b0111, kind), halves, halves, kinds)
cards = faces.map(Card.upright) | st.just(BANDIDO)
cells = st.tuples(st.integers(-400, 400), st.integers(-400, 400))
moves = st.one_of(
    st.builds(Place.of, faces | st.sampled_from(BANDIDO.faces), cells, st.integers(0, 3)),
    st.builds(Remove, st.lists(cells, min_size=1, max_size=3).map(tuple)),
    st.builds(Exchange, st.lists(cards, min_size=1, max_size=6).map(tuple)),
    st.builds(Discard, cards),
    st.just(Pass()),
)
pieces = [
    "N",
    "s",
    "W",
    "e",
    "x",
    "-",
    ":",
    ",",
    " ",
    "1",
    "-2",
    "map",
    "bandido",
    "remove",
    "exchange",
    "\u2212",
    "\0",
]
near_misses = st.lists(st.sampled_from(pieces), max_size=12).map("".join) | st.text(max_size=20)


@seeded
@given(cards)
def test_a_card_reads_back_either_way_round(card):
    assert parse_card(str(card)) == parse_card(str(card.half_turned())) == card


@seeded
@given(moves)
def test_a_move_reads_back_also_as_people_type_it(move):
    typed = f" {move} ".swapcase().replace(" ", "  ").replace(",", ", ").replace("-", "\u2013")
    assert parse_move(str(move)) == parse_move(typed) == move


@seeded
@given(near_misses)
@pytest.mark.parametrize("parse", [parse_card, parse_move])
def test_any_text_is_read_or_refused_in_printable_words(parse, text):
    try:
        value = parse(text)
    except NotationError as error:
        assert str(error).isprintable()
    else:
        assert parse(str(value)) == value


@pytest.mark.parametrize("text", ["wn-s", " NW - S ", "N-SE", "NW\u2014S", "NW\u2212S", "\uff2e\uff37-S", "NW-S\u00a0"])
def test_spellings_of_one_card(text):
    assert str(parse_card(text)) == "NW-S"


def test_cards_are_turned_but_never_mirrored():
    assert parse_card("NW-S") != parse_card("SW-N")


def test_bandidos_two_sides_are_one_card():
    assert parse_card("NS-NES:bandido") == parse_card("NSW-NS:bandido") == BANDIDO


def test_a_placement_turns_the_card_clockwise():
    assert dict(parse_move("W-x 2,0 S").halves) == {(2, 0): 0b0001, (2, 1): 0}


def test_a_placement_may_be_written_from_either_half():
    assert parse_move("x-E 2,1 N") == parse_move("W-x 2,0 S") == Place(parse_card("W-x"), (2, 0), SOUTH)
    assert Place.of(parse_card("W-E"), (3, 0), WEST) == Place(parse_card("W-E"), (2, 0), EAST)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("NW", "write two halves"),
        ("E-N", "first half lists each of N, S, W"),
        ("N-W", "second half lists each of N, E, S"),
        ("NN-x", "at most once"),
        ("W-x:dinamite", "did you mean dynamite"),
        ("W-x:", "the kinds are"),
        ("W-x:bandido", "Bandido's card is NSW-NES:bandido or NS-NES:bandido"),
    ],
)
def test_what_is_not_a_card(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse_card(text)


@pytest.mark.parametrize(
    "listed",
    ["1. {}", "12.{};", "3) {},", "Move 4: {}.", "- {}", "\u2022 {} ;", "   7       2     5  {} ??", "8  1  {}"],
)
@pytest.mark.parametrize("move", ["W-x -2,0 E", "remove 2,0 0,-1 -1,1", "discard N-S:map", "exchange W-x N-S", "pass"])
def test_a_move_as_it_stands_in_a_list(listed, move):
    assert str(parse_move(listed.format(move))) == move


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("exchange W-x, N-S:map,W-E", "exchange W-x N-S:map W-E"),
        ("remove 2,0, 0,-1, -1, 1", "remove 2,0 0,-1 -1,1"),
        ("W-x:alarm5, 2,0, E", "W-x:alarm5 2,0 E"),
    ],
)
def test_commas_between_the_parts_of_a_move(typed, move):
    assert str(parse_move(typed)) == move


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.", "is not a move"),
        ("W-x 2,0 E; pass", "is not a move"),
        ("remove 2,0,1", "is not a cell"),
        ("W-x 2,0", "is not a move: write"),
        ("W-x 2,0 NE", "must end in a direction"),
        ("W-x 2;0 E", "is not a cell"),
        ("W-x 2.5,0 E", "is not a cell"),
        ("remove", "is not a move"),
        ("exchange " + "W-x " * 200, "too long"),
    ],
)
def test_what_is_not_a_move(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse_move(text)
