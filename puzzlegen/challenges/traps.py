"""The moves that tempt a player in place of the right one, and lose for a cause that can be seen."""

from collections.abc import Iterator, Sequence
from itertools import islice

from puzzlegen.challenges.proofs import Prover
from solver.engines.budget import Budget
from solver.engines.result import Verdict
from solver.game.cards import Kind
from solver.game.moves import Exchange, Move, Place
from solver.game.position import Decision, Position, Status
from solver.reasons.losing_moves import LosingMoves, Loss
from solver.reasons.obstacles import missing_goals

MOST_TRAPS = 3  # for each move of the solution
MOST_TRIED = 8  # tempting moves, of which some may win as well or have no plain cause
PROOF_POSITIONS = 100_000  # for each of them
STILL_TEMPTING = 1  # open tunnels more than the right move leaves
# A goal card that is still to be placed looks as bad as this many open tunnels.
GOAL_WEIGHTS = {Kind.LADDER: 1, Kind.BANDIDO: 3}
LARGEST_MAP_TABLE = 24  # cards; a map's choices grow with the cube of their number


def find_traps(position: Position, win: Sequence[Move]) -> list[tuple[Move, Loss]]:
    """In place of the first move of this win, the most tempting first. The search has proven each of them to lose."""
    losing = LosingMoves(position, win)
    tried = islice(_tempting(position, win[0]), MOST_TRIED)
    seen = ((move, after, loss) for move, after in tried if (loss := losing.why(move, after)) and loss.can_be_seen)
    return list(islice(((move, loss) for move, after, loss in seen if _is_lost(after)), MOST_TRAPS))


def has_few_moves(position: Position) -> bool:
    """Whether there is time to look at every legal move."""
    return position.decision is not Decision.MAP or len(position.table.cards) <= LARGEST_MAP_TABLE


def looks(position: Position) -> int:
    """How bad a position looks at a glance."""
    return position.table.open_tunnels + sum(GOAL_WEIGHTS[kind] for kind in missing_goals(position))


def _tempting(position: Position, right: Move) -> Iterator[tuple[Move, Position]]:
    """Nobody is tempted by a last card that leaves tunnels open. Of like moves the best-looking one stands for all."""
    worst = looks(position.play(right)) + STILL_TEMPTING
    moves = position.legal_moves() if has_few_moves(position) else []
    others = [(move, after) for move in moves if move != right and (after := position.surely(move))]
    seen = set()
    for move, after in sorted(others, key=lambda other: (looks(other[1]), str(other[0]))):
        plainly_lost = after.status is Status.LOST and after.table.open_cells
        if looks(after) <= worst and not plainly_lost and (likeness := _likeness(move)) not in seen:
            seen.add(likeness)
            yield move, after


def _likeness(move: Move) -> object:
    """Moves are alike if they lay one card on the same two cells, or put the same cards under the pile."""
    if isinstance(move, Place):
        return move.card.in_hand, frozenset(move.cells)
    return Exchange(tuple(sorted(move.cards))) if isinstance(move, Exchange) else move


def _is_lost(position: Position) -> bool:
    return Prover(Budget(positions=PROOF_POSITIONS)).search(position).verdict is Verdict.UNSOLVABLE
