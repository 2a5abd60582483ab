"""Carry a game on with a program in every seat."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import islice

from solver.files.documents import one_of, whole_number
from solver.files.game_file import GameLike, as_game
from solver.game.limits import MOST_MOVES
from solver.game.moves import Move
from solver.game.position import Status
from solver.game.record import Game
from solver.game.splitmix import MASK
from solver.game.unseen import UnknownDrawError
from solver.kernel import warm_up
from solver.players.view import Hands, View, Witness

MOST_JOBS = 1 << 16


class Skill(StrEnum):
    RANDOM = "random"  # any legal move
    GREEDY = "greedy"  # leaves the fewest tunnels open, but does not close the last one without the goal cards
    ORDINARY = "ordinary"  # the linear evaluation's best move
    GOOD = "good"  # a short win if it sees one, else the network's best move
    EXPERT = "expert"  # plays the network's best moves out


def autoplay(
    game: GameLike,
    *,
    skill: Skill | str = Skill.EXPERT,
    hands: Hands | str = Hands.HIDDEN,
    seed: int = 0,
    moves: int | None = None,
    jobs: int = 1,
) -> Game:
    """Play a game on as people would: no player sees the order of the pile.

    A move depends only on the seed and on what its player has seen. So playing on in several calls gives the same game
    as one call does.

    Args:
        game: A `Game`, or a game file as a dict. Its own moves are kept.
        skill: "random", "greedy", "ordinary", "good" or "expert".
        hands: "hidden" if each player sees only their own hand, or "open".
        seed: Of the players' dice, from 0 to 2**64 - 1. `ordinary` and `good` do not use it.
        moves: Stop after so many more moves. By default the game is played to its end.
        jobs: The threads that `expert` may use. They do not change its moves.

    Returns:
        The game with the moves added. If they pass a shuffle that had no seed, it is one sample of how that shuffle may
        fall, and names it as `reshuffle_seed`.

    Raises:
        BandidaError: The game or an argument is bad, or a move draws a card that a remembered game does not list.
    """
    game = as_game(game)
    skill, hands = Skill(one_of(skill, "skill", list(Skill))), Hands(one_of(hands, "hands", list(Hands)))
    seed, jobs = whole_number(seed, "seed", 0, MASK), whole_number(jobs, "jobs", 1, MOST_JOBS)
    room = MOST_MOVES - len(game.moves)  # so that the result can be read again
    count = room if moves is None else min(room, whole_number(moves, "moves", 0, MASK))
    played: list[Move] = []
    try:
        played.extend(islice(play_on(Witness(game.opening, game.moves), skill, hands, seed, jobs), count))
    except UnknownDrawError:
        number = len(game.moves) + len(played) + 1
        raise UnknownDrawError(
            f"move {number} would draw a card that nobody saw, so the game cannot be played on from there. "
            "A fair hint needs no pile"
        ) from None
    return game.play(*played)


def play_on(witness: Witness, skill: Skill, hands: Hands, seed: int = 0, jobs: int = 1) -> Iterator[Move]:
    """Make the moves of the witness's game one by one, up to its end."""
    while witness.position.status is Status.PLAYING:
        move = choose_move(witness.view(hands), skill, seed, jobs)
        witness.see(move)
        yield move


def choose_move(view: View, skill: Skill, seed: int = 0, jobs: int = 1) -> Move:
    """For the mover's view of a position in play."""
    warm_up("solver.players.lookahead")
    from solver.players.expert import expert_move
    from solver.players.lookahead import Lookahead

    match skill:
        case Skill.EXPERT:
            return expert_move(view, seed, jobs)
        case Skill.GOOD:
            return Lookahead(view).good_move()
        case Skill.ORDINARY:
            return Lookahead(view).ordinary_moves[0]
        case Skill.RANDOM | Skill.GREEDY:
            return Lookahead(view).simple_move(seed, greedy=skill is Skill.GREEDY)
