import hashlib
import json
from collections import Counter
from itertools import product

import pytest

from solver import BandidaError, deal
from solver.files.deck_file import load_deck
from solver.game.cards import ALARMS
from solver.game.decks import built_in_decks
from solver.game.splitmix import SplitMix64

MODES = ["catch", "escape", "lovers"]


def test_splitmix64_gives_the_published_sequence():
    random = SplitMix64(1234567)
    assert [random.next() for _ in range(3)] == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_seed_1_is_pinned():
    game = deal(1).to_json()
    assert (game["hands"], game["pile"][:4]) == ([["N-N", "W-E", "NSW-E"]], ["NS-N", "NS-E", "NW-N", "N-N:shovel"])


@pytest.mark.parametrize(
    ("deck", "digest"),
    [
        ("bandida", "56a2d3dd99a4009c"),
        ("bandida-assumed", "97f453610ca97296"),
        ("bandido", "f7730504addae973"),
        ("bandido-mini", "10816e45fd869f83"),
    ],
)
def test_deals_never_change(deck, digest):
    settings = product([*range(20), 2**64 - 1], MODES, [1, 2, 3, 4])
    games = [deal(seed, mode=mode, players=players, deck=deck).to_json() for seed, mode, players in settings]
    assert hashlib.sha256(json.dumps(games).encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize(("mode", "goals"), list(zip(MODES, [[], ["ladder"], ["ladder", "bandido"]], strict=True)))
def test_a_deal_holds_the_whole_deck_and_no_alarm_in_a_hand(mode, goals):
    deck = Counter(load_deck().cards)
    for seed in range(40):
        game = deal(seed, mode=mode, players=4)
        held = [card for hand in game.hands for card in hand]
        assert len(held) == 12
        assert not ALARMS & {card.kind for card in held}
        dealt = Counter([*held, *game.pile])
        assert not deck - dealt
        assert sorted(card.kind for card in (dealt - deck).elements()) == sorted(goals)


def test_sizes_of_the_decks():
    sizes = {name: len(deck.cards) for name, deck in built_in_decks().items()}
    assert sizes == {"bandida": 69, "bandida-assumed": 69, "bandido": 69, "bandido-mini": 32}


def test_the_form_and_order_of_a_deck_file_do_not_change_its_deals(saved):
    counts = load_deck().counts()
    for form in ({"cards": counts}, dict(reversed(counts.items())), list(Counter(counts).elements())):
        assert deal(5, deck=saved(form)) == deal(5)


def test_a_deck_may_be_a_value():
    counts = load_deck().counts()
    for form in ({"cards": counts}, counts, list(Counter(counts).elements()), deal(9, mode="lovers")):
        assert deal(5, mode="escape", deck=form) == deal(5, mode="escape")


def test_a_saved_game_serves_as_a_deck(saved):
    box = {"W-x": 6, "N-S:dynamite": 3}
    whole = deal(1, deck=box)
    remembered = {"hands": [["W-x"]], "pile": [], "rest_unknown": box}
    with_table = {"hands": [["W-x"] * 5], "pile": ["N-S:dynamite"] * 3, "table": ["W-x 2,0 E"]}
    endgame = {"hands": [["W-x"]], "pile": [], "table": ["W-x 2,0 E"], "par": 1, "deck": {"cards": box}}
    for game in (
        whole.play(whole.legal_moves()[0]).to_json(),
        remembered,
        {"game": remembered},
        with_table,
        endgame,
        deal(1).to_json() | {"box": box},
    ):
        assert load_deck(saved(game)).counts() == box
    assert load_deck(remembered | {"rest_unknown": "bandido"}) == load_deck("bandido")


def test_house_rules_change_nothing_else_of_a_deal():
    rules = {"play_out_hands": True, "objects_at_once": False, "exchange_whole_hand": False}
    assert deal(1, rule="Play-Out-Hands").to_json() == deal(1).to_json() | {"rules": rules}
    assert deal(1, rule=["exchange_whole_hand", "play_out_hands"]).to_json()["rules"] == rules | {
        "exchange_whole_hand": True
    }
    with pytest.raises(BandidaError, match="house rule must be one of play_out_hands"):
        deal(1, rule=["play"])


def test_a_deck_may_give_its_own_ladder(saved):
    path = saved({"cards": {"W-E": 9, "N-S:ladder": 1}})
    assert "ladder" not in json.dumps(deal(1, deck=path).to_json())
    assert "N-S:ladder" in json.dumps(deal(1, mode="escape", deck=path).to_json())


@pytest.mark.parametrize(
    ("deck", "message"),
    [
        ({"cards": {}}, "a deck file is JSON that lists its cards"),
        ({"plain": {"W-x": 9}, "objects": {"W-E:map": 1}}, "a deck has no sections"),
        ({"cards": {"W-x": -1}}, 'the count of "W-x"'),
        ({"cards": {"W-x": 100, "W-E": 100}}, "limit is 160"),
        ({"cards": {"W-x": 3, "W-E:alarm1": 4}}, "too few cards"),
    ],
)
def test_a_broken_deck(saved, deck, message):
    with pytest.raises(BandidaError, match=message):
        deal(1, deck=saved(deck))


def test_a_deck_that_is_not_json_is_told_the_form(tmp_path):
    (tmp_path / "box.txt").write_text("3 x W-x\n2 x N-S\n")
    with pytest.raises(BandidaError, match=r'it is not JSON: a deck file is JSON .* as in \{"cards"'):
        deal(1, deck=tmp_path / "box.txt")


def test_an_unknown_deck_lists_the_known_ones():
    with pytest.raises(BandidaError, match="built-in decks are bandida, bandida-assumed, bandido, bandido-mini"):
        deal(1, deck="bandita")
    with pytest.raises(BandidaError, match=r"^deck \\x1b: "):
        deal(1, deck="\x1b")
