import random
from collections import Counter
from dataclasses import replace

import pytest

from puzzlegen.web.own_deck import OwnDeck
from puzzlegen.web.recorder_view import recorder_view
from puzzlegen.web.recording import Recording, recording_of
from solver.game.cards import Kind, parse_card
from solver.game.deals import Deck, deal, load_deck
from solver.game.errors import BandidaError
from solver.game.file import loads
from solver.game.moves import Remove
from solver.game.position import Decision, Position, Status

BLANK = {"mode": "catch", "start": 5, "rules": {}, "deck": "bandida", "hands": [[]], "steps": [], "rest": []}
DEALT = BLANK | {"hands": [["W-x", "W-x", "N-S"]]}


def seen(record, **options):
    return recorder_view(Recording.from_json(record), **options)


def step(move, *draws):
    return {"move": move, "draws": list(draws)}


def another_box(seed):
    """The built-in deck's shapes and objects, paired at random."""
    cards = load_deck().cards
    kinds = random.Random(seed).sample([card.kind for card in cards], len(cards))
    return Deck("box", tuple(card._replace(kind=kind) for card, kind in zip(cards, kinds, strict=True)))


def played_at_a_table(game, length, monkeypatch):
    """A random game, and the record that an onlooker makes of it."""
    draws, steps, chance = [], [], random.Random(1)
    draw = Position._draw

    def watched(position):
        wanted = position.pile[: max(0, position.draw_to - len(position.players[position.turn].hand))]
        alarms = [index for index, card in enumerate(wanted) if card.kind in (Kind.ALARM1, Kind.ALARM5)]
        draws.extend(wanted[: alarms[0] + 1] if alarms else wanted)
        draw(position)

    with monkeypatch.context() as patch:
        patch.setattr(Position, "_draw", watched)
        while len(steps) < length and (position := game.position).status is Status.PLAYING:
            if position.decision is Decision.MAP:
                move = Remove(tuple(place.cell for place in position.table.cards[1:][-3:]))
            else:
                move = chance.choice(position.legal_moves())
            game = game.play(move)
            steps.append(step(str(move), *map(str, draws)))
            draws.clear()
    return game, BLANK | {"mode": game.mode, "hands": game.to_json()["hands"], "steps": steps}


@pytest.mark.parametrize("seed", range(12))
def test_a_real_game_with_any_box_is_recorded_as_it_went(seed, monkeypatch):
    dealt = deal(seed, mode=("catch", "escape", "lovers")[seed % 3], players=1 + seed % 4, deck=another_box(seed))
    real, record = played_at_a_table(dealt, 45, monkeypatch)
    recorded = loads(seen(record)["file"])
    assert (recorded.moves, recorded.position.hands) == (real.moves, real.position.hands)
    assert len(recorded.position.pile) == len(real.position.pile)
    assert loads(seen(recording_of(recorded))["file"]) == recorded

    whole = loads(seen(record | {"rest": list(map(str, real.position.pile))})["file"])
    if whole.pile_known:
        assert whole.position.pile == real.position.pile
    else:
        assert dealt.mode.goals and any(card.kind is Kind.ALARM5 for card in whole.pile)


def test_a_whole_pile_gives_an_ordinary_game_and_then_draws_itself():
    game = deal(3, players=2)
    record = BLANK | {"hands": game.to_json()["hands"], "rest": game.to_json()["pile"]}
    assert loads(seen(record)["file"]) == replace(game, reshuffle_seed=0)
    move = game.legal_moves()[0]
    assert loads(seen(record | {"steps": [step(str(move))]})["file"]).position.hands == game.play(move).position.hands


def test_it_asks_for_the_deal_then_a_move_then_the_draw():
    assert seen(BLANK | {"hands": [["W-x"] * 3, ["N-S"]]})["view"]["mover"] == 1
    records = BLANK, DEALT, DEALT | {"steps": [step("W-x 2,0 E")]}, DEALT | {"steps": [step("W-x 2,0 E", "N-N")]}
    answers = list(map(seen, records))
    assert [answer["stage"] for answer in answers] == ["deal", "move", "draw", "move"]
    assert [answer["file"] is not None for answer in answers] == [False, True, False, True]
    assert answers[2]["view"]["open_tunnels"] == 4


def test_a_correction_keeps_the_later_moves():
    steps = [step("W-x 2,0 E", "N-N"), step("W-x 2,0 E", "S-x"), step("S-x 0,1 W", "N-x")]
    answer = seen(DEALT | {"steps": steps})
    assert (answer["stage"], answer["step"], answer["recording"]["steps"]) == ("mend", 1, steps)
    assert "cell 2,0 is already covered" in answer["prompt"]
    steps[1]["move"] = "W-x 0,-1 N"
    assert len(loads(seen(DEALT | {"steps": steps})["file"]).moves) == 3
    assert seen(DEALT | {"steps": steps}, stop=1)["view"]["placed"] == 1


def test_another_box_keeps_the_shapes_and_the_objects_of_the_deck():
    cards = load_deck().cards
    deck = OwnDeck(cards)
    deck.admit(parse_card("N-N:map"), Counter(cards))
    assert deck.cards[parse_card("N-N:map")] == 1
    for part in (slice(0, 2), 2):
        assert Counter(card[part] for card in deck.cards.elements()) == Counter(card[part] for card in cards)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hands": [["W-x:ladder"]]}, "no further ladder"),
        ({"hands": [["NS-E:alarm5"]]}, "an alarm can only be in the pile"),
        ({"hands": [[]] * 5}, "the limit is 1 to 4"),
        ({"deck": "some/file.json"}, "must be one of bandida"),
        ({"steps": [7]}, "damaged"),
    ],
)
def test_an_impossible_record_is_refused(change, message):
    with pytest.raises(BandidaError, match=message):
        seen(BLANK | change)
