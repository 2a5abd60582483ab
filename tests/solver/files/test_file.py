import copy
import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import BandidaError, GameFileError, IllegalMoveError, deal, load, loads
from solver.files.game_file import as_game, from_json
from solver.files.keys import KEYS
from solver.game.decks import built_in_decks
from solver.game.position import Status
from solver.game.splitmix import SplitMix64

CLEAN = {
    "format": "bandida/1",
    "mode": "escape",
    "start": 5,
    "hands": [["NW-E", "W-x", "N-S:dynamite"], ["W-x:ladder", "N-N", "NS-x"]],
    "pile": ["S-x", "NS-E:alarm5", "W-E"],
    "reshuffle_seed": 3,
    "max_cards": 12,
    "rules": {"play_out_hands": True, "objects_at_once": False, "exchange_whole_hand": False},
    "table": ["W-x 2,0 E"],
    "moves": ["W-x 0,-1 N"],
}
TEXT = json.dumps(CLEAN, indent=1)


def without(key):
    return {name: value for name, value in CLEAN.items() if name != key}


def test_a_file_is_written_back_as_it_was_read():
    assert loads(TEXT).to_json() == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_ends(encoding):
    assert loads(f"\n\n{TEXT}\n\n".replace("\n", "\r\n").encode(encoding)).to_json() == CLEAN


@pytest.mark.parametrize(
    "typed",
    [
        {"mode": " Escape "},
        {"start": "5", "max_cards": " 12 ", "reshuffle_seed": 3.0},
        {"pile": ["s\u2013X", " SN-e : Alarm5", "W - E"]},
        {"moves": ["w-x  0, \u22121  n"]},
        {"moves": ["\u200bW-\u00adx\u00a00,-1\ufe0f N\u200e"]},
        {"rules": {"play_out_hands": "TRUE"}},
    ],
)
def test_as_people_type_it(typed):
    assert from_json(CLEAN | typed).to_json() == CLEAN


def test_a_publishers_keys_are_kept():
    own = {"title": "Caf\u00e9", "stars": 3, "max_players": 2, "starts_at": "9:00", "tags": {"a": [1.5]}}
    assert from_json(CLEAN | own).to_json() == CLEAN | own


def test_a_game_may_stand_under_the_key_game():
    assert from_json({"id": "x", "game": CLEAN}).to_json() == CLEAN


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("pille", "pile"),
        ("max_card", "max_cards"),
        ("maxCards", "max_cards"),
        ("move", "moves"),
        ("tabel", "table"),
        ("Mode", "mode"),
        ("house_rules", "rules"),
        ("reshufle_sed", "reshuffle_seed"),
    ],
)
def test_a_misspelt_key(typed, meant):
    with pytest.raises(GameFileError, match=f'unknown key "{typed}": did you mean "{meant}"'):
        from_json(without(meant) | {typed: CLEAN[meant]})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "bandida/2"}, "is newer than this program"),
        ({"format": "chess"}, "is unknown"),
        ({"mode": "love"}, "mode must be one of catch, escape, lovers"),
        ({"start": 4}, "start must be a whole number from 5 to 6"),
        ({"max_cards": 0}, "max_cards must be a whole number from 1"),
        ({"max_cards": True}, "not true"),
        ({"max_cards": "1,000"}, "max_cards must be"),
        ({"hands": ["W-x"]}, "cards for each of 1 to 4 players"),
        ({"hands": [["W-x", "W-E:alarm1"]]}, "hand 1 holds the alarm"),
        ({"pile": "W-x"}, "pile must be a list"),
        ({"pile": ["W-x", "Q-x"]}, 'pile, card 2: "Q-x" is not a card'),
        ({"pile": [7]}, "pile must be a list of at most 160 cards"),
        ({"rules": {"play_out": True}}, "unknown house rule"),
        ({"rules": {}, "play_out_hands": True}, 'belongs inside "rules"'),
        ({"table": ["W-x 2,0 E", "W-x 3,0 E"]}, "table, card 2.*already covered"),
        ({"table": ["N-x 2,0 E"]}, "table, card 1.*meets a mouth"),
        ({"table": ["W-x 7,7 E"]}, "table, card 1.*no tunnel joins it"),
        ({"table": ["pass"]}, "is not a placement"),
        ({"max_cards": 1, "moves": ["W-x 0,-1 N", "pass"]}, "move 2.*already lost"),
        ({"hands": [["W-x"]] * 5}, "1 to 4 players"),
        ({"hands": [["W-x"] * 7]}, "at most 6 cards"),
        ({"pile": ["W-x"] * 154}, "161 cards in all; the limit is 160"),
        ({"pile": ["W-x:map"] * 5}, "5 map cards; the limit is 4"),
        ({"moves": ["pass"] * 5001}, "at most 5000 moves"),
    ],
)
def test_what_is_wrong_is_named(change, message):
    with pytest.raises(BandidaError, match=message):
        from_json(CLEAN | change)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "it is empty"),
        ("[]", "not a list; several games go one a line"),
        ('{"hands": [[]]}', 'the key "pile" is missing'),
        ('{"pile": [], "pile": []}', 'the key "pile" appears twice'),
        ('{"pile": [],\n}', "line 2, column 1: no comma may come before }"),
        ("```json\n{}\n```", "lines of Markdown"),
        ("W-x, N-S\nW-E\n", "^it is not JSON: a game file is JSON, as in"),
        ('{"pile": [],\n\u00a0"hands": []}', r"line 2, column 1: an invisible no-break space \(U\+00A0\)"),
        ('{"pile":\u200b []}', "an invisible zero width space"),
        ("[" * 40 + "]" * 40, "nested deeper than the limit of 32"),
        ("// mine\n{}", "no comments"),
        ("{\u201cpile\u201d: []}", "straight double quotes"),
        ('{"pile": [', "ends before"),
        ("{}\n{}", "a second document begins"),
        ('{"x": 1e999}', "not a number that JSON can hold"),
        ('{"x": NaN}', "not a number that JSON can hold"),
        ('{"x": ' + "9" * 5000 + "}", "too many digits"),
        ("[" * 500_000, "nested deeper than the limit of 32"),
        (" " * (1 << 20) + "{}", "limit of 1 MB"),
        (b'{"title": "caf\xe9"}', "byte 15 is not Unicode text"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_not_a_game_file(text, message):
    with pytest.raises(GameFileError, match=message):
        loads(text)


def test_load_names_the_file_and_keeps_the_kind_of_error(saved, tmp_path):
    with pytest.raises(IllegalMoveError, match=r"game\.json: move 1"):
        load(saved(CLEAN | {"moves": ["pass"]}))
    with pytest.raises(GameFileError, match=r"absent\.json: cannot be read"):
        load(tmp_path / "absent.json")


def test_a_table_may_be_listed_in_any_order():
    game = from_json({"hands": [["W-x"]], "pile": [], "table": ["W-x 4,0 E", "W-E 2,0 E"]})
    assert game.position.table.open_tunnels == 4


def test_the_api_takes_a_game_or_its_dict():
    game = as_game(CLEAN)
    assert (game.to_json(), as_game(game) is game) == (CLEAN, True)


def test_a_game_shows_as_one_short_line():
    assert repr(from_json(CLEAN)) == "<Game escape players=2 moves=1 max_cards=12>"


@pytest.mark.parametrize(
    "change",
    [
        "game.pile = ()",
        "game.position = None",
        "game.position.pile = ()",
        "game.opening.placed += 1",
        "del game.position.turn",
        "game.position.table.mouths[9, 9] = 1",
        "game.position.table.open_cells.clear()",
        "game.position.table.touched.popitem()",
        "game.rules.play_out_hands = False",
        "game.extra['own'] = 1",
        "game.extra['own']['list'].append(2)",
        "game.extra['own']['list'][0].update(a=2)",
    ],
)
@pytest.mark.parametrize("form", [{}, {"pile": ["S-x"], "rest_unknown": "bandido", "hands": [["W-x", "W-x", "N-S"]]}])
def test_a_game_cannot_be_changed(change, form):
    game = from_json(CLEAN | form | {"own": {"list": [{"a": 1}]}})
    for twin in (game, copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        with pytest.raises((AttributeError, TypeError), match="cannot"):
            exec(change, {"game": twin})
        assert (twin, twin.position) == (game, game.position)


def test_a_game_shares_nothing_with_its_documents():
    document = CLEAN | {"own": [1]}
    game = from_json(document)
    document["own"].append(2)
    game.to_json()["own"].append(3)
    assert json.dumps(game.extra) == '{"own": [1]}'


def test_two_decks_shuffled_together():
    cards = list(map(str, built_in_decks()["bandida"].cards_for(deal(0, mode="lovers").mode))) * 2
    assert from_json({"hands": [["W-x"] * 6], "pile": cards, "mode": "lovers"}).position.status is Status.PLAYING


@pytest.mark.parametrize("seed", range(12))
def test_a_played_game_reads_back(seed):
    random = SplitMix64(seed)
    game = deal(seed, mode=["catch", "escape", "lovers"][seed % 3], players=seed % 4 + 1)
    while len(game.moves) < 20 and (moves := game.legal_moves()):
        game = game.play(random.choice(moves))
    assert loads(json.dumps(game.to_json())) == game


words = st.sampled_from(["W-x", "N-S:map", "W-x 2,0 E", "pass", "bandida", "5", "play_out_hands", "cards"])
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | words
values = st.recursive(scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2))


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.sampled_from([*KEYS, "game", "own"]), values)
def test_any_value_is_read_or_refused_with_our_error(key, value):
    try:
        game = loads(json.dumps(CLEAN | {key: value}))
    except BandidaError as error:
        assert str(error).isprintable()
    else:
        assert loads(json.dumps(game.to_json(), allow_nan=False)) == game
