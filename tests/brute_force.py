"""Every line of a small position, tried with the reference rules and no pruning: the judge of both engines."""

from collections import deque
from dataclasses import dataclass

from solver.game.cards import GOAL_KINDS
from solver.game.moves import Place
from solver.game.position import Status


class TooManyPositionsError(Exception):
    pass


@dataclass(frozen=True)
class Answer:
    shortest: int | None  # the length of the whole win, or None if there is no win
    solution: tuple  # the moves of one such win
    final_tables: frozenset  # of all wins, each as `final_table` gives it
    positions: int


def final_table(table):
    """What tells two wins apart: the tunnels, the outlines of the cards, and the goal cards."""
    return frozenset(
        (frozenset(place.halves), place.card.kind if place.card.kind in GOAL_KINDS else None) for place in table.cards
    )


def brute_force(position, *, allowed=None, most_positions=None):
    """Visit each position that can be reached, by the moves for which `allowed(position, move)` holds.

    Moves that place no card go to the front of the queue, so positions leave it in the order of their card count.
    """
    queue = deque([(position, ())])
    seen = {_key(position)}
    wins = []
    while queue:
        before, line = queue.popleft()
        if before.status is Status.WON:
            wins.append((before, line))
        for move in before.legal_moves():
            if allowed and not allowed(before, move):
                continue
            after = before.play(move)
            if after.status is not Status.LOST and (key := _key(after)) not in seen:
                seen.add(key)
                (queue.append if isinstance(move, Place) else queue.appendleft)((after, (*line, move)))
        if most_positions and len(seen) > most_positions:
            raise TooManyPositionsError
    shortest, solution = (wins[0][0].placed, wins[0][1]) if wins else (None, ())
    return Answer(shortest, solution, frozenset(final_table(won.table) for won, _ in wins), len(seen))


def _key(position):
    """All of a position but the order of the cards in a hand and on the table."""
    return (
        frozenset(position.table.cards),
        tuple((tuple(sorted(p.hand)), p.limit, p.shovelling, p.waiting) for p in position.players),
        position.pile,
        position.placed,
        position.turn,
        position.decision,
        position.alarm,
        position.draw_to,
        position.exchanging,
        position.discarders,
    )
