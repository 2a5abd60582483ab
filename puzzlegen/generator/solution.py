"""The solution that is published: the most natural one, whichever win the search happens to find."""

from collections import deque
from collections.abc import Callable

from solver.game.moves import Exchange, Move, Place
from solver.game.position import Position, Status

LONGEST_DETOUR = 6  # moves in a row that place no card, such as the discards after an alarm

Finder = Callable[[Position], tuple[Move, ...] | None]  # gives some win, or None if there is none


def natural_solution(position: Position, find_win: Finder) -> tuple[Move, ...] | None:
    """At each step the winning placement that leaves the fewest tunnels open, reached by the fewest other moves.

    None if there is no win, or if this one exchanges twice with no card between: leafing through the pile is tedious.
    """
    line: tuple[Move, ...] = ()
    while position.status is not Status.WON:
        if not (step := _next_card(position, find_win)):
            return None
        position, line = step[0], line + step[1]
    return line


def _next_card(start: Position, find_win: Finder) -> tuple[Position, tuple[Move, ...]] | None:
    queue: deque[tuple[Position, tuple[Move, ...]]] = deque([(start, ())])
    while queue:
        position, detour = queue.popleft()
        if detour and find_win(position) is None:
            continue
        choices = [(position.play(move), move) for move in position.legal_moves()]
        for after, move in sorted(choices, key=lambda choice: (choice[0].table.open_tunnels, _spelling(choice[1]))):
            if after.status is Status.LOST:
                continue
            if isinstance(move, Place):
                if after.status is Status.WON or find_win(after) is not None:
                    return after, (*detour, move)
            elif len(detour) < LONGEST_DETOUR and sum(isinstance(each, Exchange) for each in (*detour, move)) < 2:
                queue.append((after, (*detour, move)))
    return None


def _spelling(move: Move) -> tuple[int, str]:
    return str(move).count(" "), str(move)
