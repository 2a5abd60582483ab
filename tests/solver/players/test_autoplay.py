from dataclasses import replace

import pytest

from solver import deal
from solver.files.game_file import from_json, load
from solver.game.cards import ALARMS
from solver.game.errors import BandidaError
from solver.game.house_rules import HOUSE_RULES
from solver.game.moves import Place
from solver.game.position import Decision, Status
from solver.players import expert
from solver.players.autoplay import Skill, autoplay
from solver.players.lookahead import Lookahead
from solver.players.view import Hands, view_of
from tests.reference import CASES, rows
from tests.solver.players.twins import moments, twin

MODES = ("catch", "escape", "lovers")


@pytest.fixture
def quick_expert(monkeypatch):
    monkeypatch.setattr(expert, "ROUNDS", (4, 4))


@pytest.mark.parametrize("hands", Hands)
@pytest.mark.usefixtures("quick_expert")
def test_no_move_changes_with_what_its_player_has_not_seen(hands):
    """The twin has another order of the pile, another reshuffle seed, and with hidden hands other partners' cards."""
    decisions = set()
    for number, game in enumerate(moments(24)):
        if other := twin(game, hands, number):
            for skill in Skill:
                ours, theirs = (autoplay(each, skill=skill, hands=hands, seed=7, moves=1) for each in (game, other))
                assert ours.moves == theirs.moves
            decisions.add(game.position.decision)
    assert decisions == set(Decision) - {Decision.OVER}


def test_open_hands_are_used():
    game = load(CASES / "faults" / "win-in-hand.json")
    assert Lookahead(view_of(game, Hands.OPEN)).sure_win
    assert not Lookahead(view_of(game, Hands.HIDDEN)).short_win


@pytest.mark.parametrize("skill", ["good", "expert"])
def test_a_win_in_the_hands_is_played(skill):
    game = autoplay(load(CASES / "faults" / "win-in-hand.json"), skill=skill, hands="open")
    assert game.position.status is Status.WON


def ends_of_wins():
    """Positions up to four cards before a known win, where those cards are in the hands and no alarm is left."""
    for row in rows("deals")[::2] + rows("verdicts"):
        won = from_json(row).play(*row.get("a_solution") or ())
        positions = list(won.positions())
        for count in range(2, min(4, len(won.moves)) + 1 if won.position.status is Status.WON else 0):
            start, hands = positions[-1 - count], list(map(list, positions[-1 - count].hands))
            for position, move in zip(positions[-1 - count :], won.moves[-count:], strict=False):
                if not isinstance(move, Place) or move.card.in_hand not in hands[position.mover]:
                    break
                hands[position.mover].remove(move.card.in_hand)
            else:
                if not any(card.kind in ALARMS for card in won.pile if card in start.cards_left):
                    yield won.after(len(won.moves) - count), count


def test_no_short_sure_win_is_missed():
    lengths = set()
    for game, cards in ends_of_wins():
        end = autoplay(game, skill="good", hands="open").position
        assert end.status is Status.WON and end.placed <= game.position.placed + cards
        lengths.add(cards)
    assert lengths == {2, 3, 4}


@pytest.mark.parametrize("hands", Hands)
def test_a_sure_win_wins_whatever_is_drawn(hands):
    sure = 0
    for number, game in enumerate(map(from_json, rows("verdicts"))):
        if game.position.status is Status.PLAYING and Lookahead(view_of(game, hands)).sure_win:
            for seed in range(3):
                other = twin(game, hands, 3 * number + seed) or game
                assert autoplay(other, skill="good", hands=hands).position.status is Status.WON
            sure += 1
    assert sure >= 10


def test_each_skill_beats_the_one_below():
    games = [deal(seed, mode=MODES[seed % 3], players=1 + seed % 4, start=5 + seed // 12 % 2) for seed in range(36)]
    greedy, ordinary, good = (
        sum(autoplay(game, skill=skill, hands="open").position.status is Status.WON for game in games)
        for skill in ("greedy", "ordinary", "good")
    )
    assert greedy + 5 < ordinary < good and good >= 24


@pytest.mark.usefixtures("quick_expert")
@pytest.mark.parametrize("skill", Skill)
def test_a_game_is_the_same_in_pieces_and_on_more_threads(skill):
    game = deal(3, mode="escape", players=3, deck="bandido-mini", rule="exchange_whole_hand")
    whole = autoplay(game, skill=skill, seed=5)
    begun = autoplay(game.to_json(), skill=skill, seed=5, moves=4)
    assert len(begun.moves) == 4
    assert autoplay(begun, skill=skill, seed=5, jobs=3) == whole == autoplay(whole, skill=skill)
    assert from_json(whole.to_json()).position.status is not Status.PLAYING


@pytest.mark.parametrize("skill", ["ordinary", "good"])
def test_odd_decks_are_played_to_the_end(skill):
    """x-x equals the stand-in for an unseen card. Four of each special kind reach the kernel's limits."""
    kinds = ("backpack", "dynamite", "shovel", "map", "alarm1", "alarm5")
    deck = {"x-x": 8, "W-x": 8, "NW-E": 8, "NSW-NES": 3, "N-x:ladder": 2} | {f"N-S:{kind}": 4 for kind in kinds}
    for seed in range(12):
        game = deal(seed, mode=MODES[seed % 3], players=1 + seed % 4, deck=deck, rule=HOUSE_RULES[seed // 3 :])
        played = autoplay(game, skill=skill, hands=list(Hands)[seed // 2 % 2])
        assert played.position.status is not Status.PLAYING
        assert view_of(played.after(0), Hands.HIDDEN).unseen == tuple(sorted(sum(game.hands[1:], game.pile)))


def test_the_seed_changes_random_play():
    assert len({autoplay(deal(1), skill="random", seed=seed, moves=5).moves for seed in range(4)}) == 4


def test_a_remembered_game_is_not_played_past_its_draws():
    game = next(game for game in map(from_json, rows("mistakes")) if not game.pile_known)
    with pytest.raises(BandidaError, match="move 1 would draw a card that nobody saw"):
        autoplay(replace(game, pile=(), moves=()), skill="good")


@pytest.mark.parametrize("bad", [{"skill": "best"}, {"hands": "both"}, {"seed": -1}, {"moves": -1}, {"jobs": 0}])
def test_bad_arguments_are_named(bad):
    with pytest.raises(BandidaError, match=next(iter(bad))):
        autoplay(deal(1), **bad)
