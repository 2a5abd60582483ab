"""The kernel plays the same game as the reference rules."""

import random
from dataclasses import replace

import numpy as np
import pytest

import solver
from solver.files.game_file import from_json
from solver.game.house_rules import HOUSE_RULES
from solver.game.moves import Exchange, Place
from solver.game.position import Status
from solver.jit.compiler import entry
from solver.kernel.encoding import Encoded, decode_cell
from solver.kernel.moves import MAX_MOVES, list_moves
from solver.kernel.state import Setting, State
from solver.kernel.table import Table
from solver.kernel.turns import play, take_back
from tests.reference import rows

LIST, PLAY, TAKE_BACK = range(3)
MOVES = np.zeros(MAX_MOVES, np.int64)


@entry(int, Setting, Table, State, [np.int64], int)
def step(job, setting, table, state, moves, move):
    if job == PLAY:
        play(setting, table, state, move)
    elif job == TAKE_BACK:
        take_back(table, state, move)
    return list_moves(setting, table, state, moves, 0) if job == LIST else 0


def kernel_moves(setting, table, state):
    return MOVES[: step(LIST, setting, table, state[0], MOVES, 0)].tolist()


def perft(setting, table, state, depth):
    moves = kernel_moves(setting, table, state)
    if depth == 1:
        return len(moves)
    count = 0
    for move in moves:
        child = state.copy()
        step(PLAY, setting, table, child[0], MOVES, move)
        count += perft(setting, table, child, depth - 1)
        step(TAKE_BACK, setting, table, state[0], MOVES, move)
    return count


def play_alongside(position, choose):
    """Play to the end by both sets of rules, and compare all that they show at each step."""
    game = Encoded(position)
    table, state = game.table(), game.state.copy()
    while True:
        codes = kernel_moves(game.setting, table, state)
        moves = [game.decode_move(code, list(position.table.cards)) for code in codes]
        assert sorted(map(str, moves)) == sorted(map(str, position.legal_moves()))
        now, size = state[0], table["size"]
        assert tuple(game.cards[n] for n in now["pile"][: now["pile_size"]][::-1]) == position.pile
        for seat, hand in enumerate(position.hands):
            assert [game.cards[n] for n in now["hands"][seat, : now["held"][seat]]] == sorted(hand)
        open_cells = table["open_cells"][table["open_end"][size - 1] : table["open_end"][size]]
        assert sorted(map(decode_cell, open_cells.tolist())) == sorted(position.table.open_cells)
        assert (now["placed"], table["tunnels"][size]) == (position.placed, position.table.open_tunnels)
        assert now["decision"] == Encoded(position).state[0]["decision"]
        if position.status is not Status.PLAYING:
            return
        chosen = choose(position, moves)
        step(PLAY, game.setting, table, now, MOVES, codes[chosen])
        position = position.play(moves[chosen])


def test_move_counts_three_deep():
    for row in rows("traces")[::20]:
        game = Encoded(from_json(row["game"]).opening)
        assert perft(game.setting, game.table(), game.state, 3) == row["perft3"], row["id"]


def test_the_reference_traces():
    for row in rows("traces")[::12]:
        game = from_json(row["game"])
        tables = iter(list(game.positions())[1:])

        def recorded(position, moves, played=iter(game.moves), tables=tables):  # noqa: B008
            move, after = next(played), next(tables)
            return moves.index(move) if move in moves else [position.play(m) for m in moves].index(after)

        play_alongside(game.opening, recorded)


@pytest.mark.parametrize("seed", range(12))
def test_seeded_random_games(seed):
    chance = random.Random(seed)

    def tidy(position, moves):
        # A player who keeps the table small gets stuck, so exchanges and passes occur too.
        some = chance.sample(range(len(moves)), min(len(moves), 8))
        return min(some, key=lambda i: isinstance(moves[i], Place) and position.table.lay(moves[i]).open_tunnels)

    mode = ("catch", "escape", "lovers")[seed % 3]
    rules = chance.sample(list(HOUSE_RULES), seed // 4)
    play_alongside(solver.deal(seed, mode=mode, players=1 + seed % 4, start=5 + seed % 2, rule=rules).opening, tidy)


def test_exchanging_the_whole_hand():
    """From each position of the traces in which a player with several cards is stuck."""
    games = (from_json(row["game"]) for row in rows("traces"))
    stuck = [
        position
        for game in games
        if any(isinstance(move, Exchange) for move in game.moves)
        for position, move in zip(game.positions(), game.moves, strict=False)
        if isinstance(move, Exchange) and len(position.hands[position.mover]) > 1
    ]
    assert len(stuck) > 10
    for position in stuck[:40]:
        whole = replace(position, rules=replace(position.rules, exchange_whole_hand=True))
        game = Encoded(whole)
        listed = [game.decode_move(code, []) for code in kernel_moves(game.setting, game.table(), game.state)]
        assert sorted(map(str, listed)) == sorted(map(str, whole.legal_moves()))
        assert len(listed) < len(position.legal_moves())
