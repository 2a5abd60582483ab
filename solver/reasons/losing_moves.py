"""Why a move loses, in things that a player can see."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from solver.game.cards import Card
from solver.game.grid import Cell
from solver.game.moves import Exchange, Move, Place, Remove
from solver.game.position import Decision, Position, Status
from solver.game.tunnels import MAP_REMOVES
from solver.reasons.effort import Effort, GaveUpError
from solver.reasons.in_time import depth_in_reach
from solver.reasons.obstacles import Cause, Obstacle, ending, hopeless, map_may_help
from solver.reasons.order import Cleared
from solver.reasons.plans import Attempt, Plan, cleared_by
from solver.reasons.supply import supply
from solver.reasons.what_if import Refutation, Sketch

LOSS_EFFORT = 400  # placements that are looked at, for one move
LONGEST_SEEN = 3  # forced cards that a player can be asked to follow


class Loss(NamedTuple):
    """Why a move loses. Its cells are on the table after that move."""

    refutation: Refutation
    too_early: bool = False  # the win lays the same card there, later
    removed: tuple[Place, ...] = ()  # the refutation supposes that the map takes these, as it does in the win
    staying: int = 0  # how many more cards it then leaves at most
    burnt: tuple[Card, ...] = ()  # these would fill the dead cell, but alarm5 sets them aside
    late: tuple[Card, ...] = ()  # this one would too, but does not come in time
    map_in_time: bool = False  # the refutation leaves out a map that could be played
    map_too_late: bool = False  # the win's map can take no cards any more
    not_stuck: int = 0  # this player, counted from 1, exchanges next in the win, but now holds a card that fits

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.refutation.cells

    @property
    def name(self) -> str:
        if self.too_early or self.not_stuck:
            return "not-stuck" if self.not_stuck else "too-early"
        if self.refutation.obstacle:
            return str(self.refutation.obstacle.cause)
        return "forced-card" if self.refutation.followed else "no-good-card"

    @property
    def can_be_seen(self) -> bool:
        """Whether its words give the whole argument."""
        return not self.refutation.nesting and self.refutation.depth <= 1 + LONGEST_SEEN


class LosingMoves:
    """Why moves lose that are made in place of a win's first. The caller has proven that they do.

    The argument keeps to the win's plan, since what the win overcomes is no cause. That no other exchange or use of
    the map gets round it rests on the caller's proof.
    """

    def __init__(self, position: Position, win: Sequence[Move]) -> None:
        self._win, self._removed = win, cleared_by(position, win)
        self._effort = Effort(LOSS_EFFORT)
        self._attempt = Attempt(position, Plan.of(win), self._effort)
        self.spent = 0

    def why(self, move: Move, after: Position, *, what_ifs: bool = True) -> Loss | None:
        """`after` is the position that the move leads to."""
        if after.status is Status.LOST:
            return Loss(Refutation(ending(after)))
        if found := hopeless(after):
            late = self._removed is not None and bool(found.cells) and not isinstance(move, Remove)
            return self._noted(Loss(Refutation(found), map_too_late=late), after)
        self._effort.renew()
        try:
            return self._within_the_plan(move, after, what_ifs)
        except GaveUpError:
            return None
        finally:
            self.spent += self._effort.spent

    def _within_the_plan(self, move: Move, after: Position, what_ifs: bool) -> Loss | None:
        removed = self._removed
        too_early = isinstance(move, Place) and move in self._win
        stays = not too_early and (removed is None or after.decision is not Decision.MAP)
        sketch = self._sketch.after(move) if stays and isinstance(move, Place) else None
        if not (sketch and (sketch.obstacle or (what_ifs and sketch.refutation))):
            if not what_ifs:
                return None
            sketch, removed = self._from_there(move, after)
        if not sketch or not (refutation := sketch.refutation):
            return None
        if refutation.past_forced()[1].obstacle == Obstacle(Cause.OUT_OF_TURN) and not refutation.nesting:
            refutation = Refutation(Obstacle(Cause.OUT_OF_TURN))  # the forced cards are the win's, and no news
            stuck_next = any(isinstance(each, Exchange) for each in self._win[1:2])
            if stuck_next and after.decision is Decision.TURN and any(map(after.table.fits, after.playable)):
                return Loss(refutation, too_early, not_stuck=after.mover + 1)
        stock = sketch.rest.stock
        map_in_time = removed is None and map_may_help(after, stock)
        return self._noted(Loss(refutation, too_early, removed or (), stock.allowed, map_in_time=map_in_time), after)

    def _from_there(self, move: Move, after: Position) -> tuple[Sketch | None, Cleared]:
        """The table after the move, with the turns as they then are."""
        plan, removed = Plan.of(self._win[1:] if type(move) is type(self._win[0]) else self._win), self._removed
        if not plan.map:
            attempt = Attempt(after, plan, self._effort)
            return attempt.sketch() if attempt.possible else None, None
        if after.decision is Decision.MAP and isinstance(move, Place) and len(removed or ()) < MAP_REMOVES:
            removed = (*(removed or ()), move)
        attempt = Attempt(after, plan, self._effort)
        return attempt.sketch(removed) if attempt.possible else None, removed

    @cached_property
    def _sketch(self) -> Sketch:
        return self._attempt.sketch(self._removed)

    def _noted(self, loss: Loss, after: Position) -> Loss:
        """A player who sees a card that fits a dead cell must be told why it does not count."""
        found = loss.refutation.obstacle
        if not found or found.cause is not Cause.DEAD_CELL or loss.removed:
            return loss
        left = supply(after)
        out_of_sight = len(after.pile) - depth_in_reach(after, left.placements, exchanges=1)
        in_sight = after.cards_left[: -out_of_sight or None]
        fitting = [
            card for card in in_sight if any(found.cells[0] in each.cells for each in after.table.placements(card))
        ]
        burnt = Counter(fitting) - Counter(left.cards)
        late = [card for card in fitting if card not in burnt]
        return loss._replace(burnt=tuple(burnt), late=tuple(late[:1]))
