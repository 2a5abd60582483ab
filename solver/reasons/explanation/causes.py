"""Why a move loses, in things that a player can see. The shortest argument that holds is taken."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.game.cards import Kind
from solver.game.grid import Cell, surroundings
from solver.game.moves import Exchange, Move, Place, Remove
from solver.game.position import Decision, Position, Status
from solver.game.unseen import RememberedPosition
from solver.reasons.explanation.obstacles import Fault, Obstacle, Trial, obstacle, obstacles
from solver.reasons.explanation.remainder import Remainder
from solver.reasons.explanation.win import Win
from solver.reasons.explanation.words import Remark, card_name, kind_name, listed, marked, player_name, so_many

SEARCH = "search"  # the name of a loss that has no plain cause

# How many placements an argument may ask a player to try.
MOST_FILLINGS = 8  # of one cell
MOST_REPLIES = 24  # of the next player
LARGEST_MAP_TABLE = 16  # cards, among which every choice of a map is tried
TUNNEL_EFFORT = 60
PLAYING_EFFORT = 300
WHOLE_TABLE_EFFORT = 300
MOST_SUSPECTS = 6  # tunnels that are tried one by one
LONGEST_REORDERING = 10  # moves of a win
MOST_TUNNELS = 3  # that one argument closes together

_OUTCOMES = {
    Fault.HOLE: "a cell that no card fits",
    Fault.DEAD_CELL: "a cell that no card fits",
    Fault.GOAL_MISSED: "no place for a goal card",
    Fault.TOO_FEW_CARDS: "too few cards to finish",
    Fault.SHARED_CARD: "cells that compete for one card",
}


@dataclass(frozen=True)
class Cause(Remark):
    """Its text is a clause in lower case, and its cells are on the table after the losing move."""

    name: str = SEARCH


def cause_of_loss(before: Position, move: Move, win: Sequence[Move] = ()) -> Cause | None:
    """The plainest cause why a move loses, or None if none is plain. The caller has proven that it does lose.

    Most causes are a proof by themselves. Those that set aside a map, or the cards that only an exchange would bring,
    say so, and rest on the caller's proof for that part. `win` is a win from `before`: what it overcomes is not
    offered as a cause.
    """
    after = before.play(move)
    if after.status is not Status.PLAYING:
        return _ending(after)
    if isinstance(after, RememberedPosition):
        return None
    return next(_Inquiry(before, move, after, win).causes(), None)


def _ending(lost: Position) -> Cause:
    cells = tuple(sorted(lost.table.open_cells))
    if not cells:
        goals = listed([kind_name(kind) for kind in lost.mode.goals if not lost.table.holds(kind)])
        return Cause(f"it closes the last tunnel without {goals} on the table", name=Fault.GOAL_MISSED)
    if lost.max_cards is not None and lost.placed >= lost.max_cards:
        return Cause(f"it is the last card allowed, and leaves {marked(cells)} open", cells, Fault.TOO_FEW_CARDS)
    if lost.pile or lost.rules.play_out_hands:
        return Cause(f"no card that is left fits {marked(cells)}", cells, Fault.DEAD_CELL)
    return Cause("the turn ends with the pile empty, which loses", name="pile-empty")


class _View(NamedTuple):
    """The cards and the table that an argument looks at, and what must be said of those that it leaves out."""

    rest: Remainder
    wording: str = "{}"  # it takes the argument's text


class _Inquiry:
    """Each argument yields the causes that it can prove. docs/challenges.md lists their names."""

    def __init__(self, before: Position, move: Move, after: Position, win: Sequence[Move]) -> None:
        self.before, self.move, self.after, self.win = before, move, after, win

    def causes(self) -> Iterator[Cause]:
        if self.after.decision is Decision.MAP:
            yield from self._no_good_removal()
            return
        if (cleared := self._cleared_by_the_win()) and (blocked := self._blocks_the_map(cleared)):
            yield blocked
            return
        views = self._views(cleared)
        yield from self._goal_too_deep(views)
        for argument in (self._at_a_glance, self._one_cell):
            yield from self._argued(argument, views)
        yield from self._not_stuck()
        yield from self._short_exchange()
        for argument in (self._forced_card, self._one_tunnel):
            yield from self._argued(argument, views[-1:])
        yield from self._never_stuck()
        yield from self._too_early()
        yield from self._argued(self._whole_table, views[-1:])

    def _argued(self, argument: Callable[[Remainder], Iterator[Cause]], views: list[_View]) -> Iterator[Cause]:
        return (replace(cause, text=wording.format(cause.text)) for rest, wording in views for cause in argument(rest))

    def _views(self, cleared: list[Place]) -> list[_View]:
        """Each leaves out more than the one before, but nothing that the win makes use of."""
        rest, near = Remainder.of(self.after), Remainder.of(self.after, exchanges=False)
        views = [_View(rest)]
        if near.cards != rest.cards and not any(isinstance(move, Exchange) for move in self.win[1:]):
            views.append(_View(near, "with the cards that come in time, {}"))
        for index, (rest, wording) in enumerate(views):
            if not rest.map_may_help:
                continue
            if cleared:
                views[index] = _View(rest.after_map(cleared), f"even once the map has cleared the way, {wording}")
            elif self.win or not obstacle(Remainder.of(self.before)):
                views[index] = _View(rest, f"{wording}; the map does not mend that")
            else:
                return []  # the table needed the map before the move, and we cannot tell what it would have taken
        return views

    def _cleared_by_the_win(self) -> list[Place]:
        """The cards that the win's next map removes."""
        position = self.before
        for move in self.win if self.before.decision is not Decision.MAP else ():
            if isinstance(move, Remove):
                return position.removed_by(move)
            position = position.play(move)
        return []

    def _blocks_the_map(self, cleared: list[Place]) -> Cause | None:
        if not isinstance(self.move, Place) or self.move in self.win:
            return None
        table = self.before.table
        beside = (
            beyond for cell, mouths in self.move.halves for edge, beyond, _ in surroundings(cell) if mouths & edge
        )
        joined = {place for cell in beside if (place := table.card_at(cell))}
        if joined <= set(cleared):
            text = "it builds on the card on the marked cells, which is in the way: the win takes it off with the map"
            return Cause(text, tuple(sorted(min(joined).cells)), "blocks-the-map")
        return None

    def _no_good_removal(self) -> Iterator[Cause]:
        after = self.after
        if len(after.table.cards) > LARGEST_MAP_TABLE or any(card.kind is Kind.MAP for card in after.cards_left):
            return
        if faults := _faults_of_all(Remainder.of(after.play(removal)) for removal in after.legal_moves()):
            yield Cause(f"whichever cards the map then removes, it leaves {_outcomes(faults)}", name="no-good-removal")

    def _goal_too_deep(self, views: list[_View]) -> Iterator[Cause]:
        lacking = [rest.goals - {card.kind for card in rest.cards} for rest, _ in views]
        if lacking and not lacking[0] and lacking[-1]:
            goal = kind_name(max(lacking[-1]))
            yield Cause(
                f"{goal} stays too deep in the pile to be drawn in time; no exchange mends that", name="too-deep"
            )

    def _at_a_glance(self, rest: Remainder) -> Iterator[Cause]:
        for found in obstacles(rest):
            yield Cause(self._described(found, rest), found.cells, found.fault)

    def _one_cell(self, rest: Remainder) -> Iterator[Cause]:
        for cell in self._suspects(rest):
            if len(places := rest.fillings[cell]) > MOST_FILLINGS or not places:
                continue
            if faults := _faults_of_all(map(rest.lay, places)):
                cards = rest.cards_for(cell)
                text = (
                    f"only {card_name(places[0].card)} fits the marked cell, and laying it there leaves"
                    if len(cards) == 1
                    else "whichever card fills the marked cell, it leaves"
                )
                yield Cause(f"{text} {_outcomes(faults)}", (cell,), "no-good-card")

    def _not_stuck(self) -> Iterator[Cause]:
        after = self.after
        if any(isinstance(move, Exchange) for move in self.win[1:2]) and after.decision is Decision.TURN:
            for reply in after.legal_moves()[:1]:
                if isinstance(reply, Place):
                    text = f"{player_name(after)} can then place a card on the marked cells, and so may not exchange"
                    yield Cause(text, tuple(sorted(reply.cells)), "not-stuck")

    def _short_exchange(self) -> Iterator[Cause]:
        if isinstance(self.move, Exchange) and self.win and isinstance(self.win[0], Exchange):
            win, seat = Win(self.before, self.win), self.before.mover
            for card in (win.places[later].card.in_hand for later in win.brings(0)):
                if len(self.move.cards) < len(self.win[0].cards) and card not in self.after.hands[seat]:
                    text = f"it draws too few cards to reach what the win needs: {card_name(card)}"
                    yield Cause(text, name="short-exchange")

    def _too_early(self) -> Iterator[Cause]:
        """The card is right, so the table can be closed as in the win. It is the turns that no longer allow it."""
        if isinstance(self.move, Place) and self.move in self.win and len(self.win) <= LONGEST_REORDERING:
            end = _farthest(self.after, [move for move in self.win if move != self.move])
            if end.status is Status.PLAYING and end.decision is not Decision.MAP:
                later = end.placed - self.after.placed
                when = f"{so_many(later, 'card')} later" if later else "next"
                trouble = f"{when} {player_name(end)} must play, and can lay none of the other cards of the win"
            elif end.status is Status.LOST and not end.pile:
                trouble = "the pile runs out before the other cards of the win are down"
            else:
                return
            yield Cause(f"the card belongs here, but not yet: {trouble}", name="too-early")

    def _never_stuck(self) -> Iterator[Cause]:
        rest, found = Remainder.of(self.after), obstacle(Remainder.of(self.after, exchanges=False))
        if found and not rest.map_may_help and not obstacle(rest) and Trial(PLAYING_EFFORT).fails_in_play(self.after):
            deep = listed(list(map(kind_name, found.goals))) if found.fault is Fault.GOAL_MISSED else "a needed card"
            text = f"only an exchange can bring {deep} in time, and no hand gets stuck while the table can be closed"
            yield Cause(text, name="not-stuck")

    def _forced_card(self, rest: Remainder) -> Iterator[Cause]:
        replies = self.after.legal_moves()
        places = [reply for reply in replies if isinstance(reply, Place)]
        # The replies are not those of a table that the map has cleared, and a map does more than lie there.
        if rest.table is not self.after.table or any(place.card.kind is Kind.MAP for place in places):
            return
        if len(places) == len(replies) <= MOST_REPLIES and (faults := _faults_of_all(map(rest.lay, places))):
            each = "the only way to do so leaves" if len(places) == 1 else "every way to do so leaves"
            what = "the alarm" if self.after.alarm else "a card from the hand"
            cells = tuple(sorted(places[0].cells)) if len(places) == 1 else ()
            where = " on the marked cells" if cells else ""
            text = f"{player_name(self.after)} must then place {what}{where}, and {each} {_outcomes(faults)}"
            yield Cause(text, cells, "forced-card")

    def _one_tunnel(self, rest: Remainder) -> Iterator[Cause]:
        for cell in self._suspects(rest)[:MOST_SUSPECTS]:
            if (trial := Trial(TUNNEL_EFFORT)).fails(rest, [cell]):
                yield _unclosable((cell,), trial)

    def _whole_table(self, rest: Remainder) -> Iterator[Cause]:
        if not (trial := Trial(WHOLE_TABLE_EFFORT)).fails(rest, rest.fillings):
            return
        cells = tuple(sorted(trial.filled & rest.fillings.keys()))
        if len(cells) <= MOST_TUNNELS and trial.tried <= TUNNEL_EFFORT:
            yield _unclosable(cells, trial)
        else:
            goals = "".join(f" and place {kind_name(kind)}" for kind in sorted(rest.goals, reverse=True))
            text = f"no {so_many(rest.allowed, 'card')} can close every tunnel{goals}, in any order"
            tightest = min(rest.fillings, key=lambda cell: len(rest.fillings[cell]))
            yield Cause(f"{text}; the tightest spot is the marked cell", (tightest,), "any-order")

    def _suspects(self, rest: Remainder) -> list[Cell]:
        """The open cells, first those that the move has changed, and among them those that fewest cards fit."""
        was, now = self.before.table, rest.table
        return sorted(rest.fillings, key=lambda cell: (was.edges(cell) == now.edges(cell), len(rest.fillings[cell])))

    def _described(self, found: Obstacle, rest: Remainder) -> str:
        cells, goals = found.cells, listed(list(map(kind_name, found.goals)))
        match found.fault:
            case Fault.HOLE:
                return "a tunnel runs into the marked cell, a hole too small for any card"
            case Fault.DEAD_CELL if self._spent_card_fits(cells[0]):
                return "it uses up the last card that fits the marked cell"
            case Fault.DEAD_CELL:
                return "no card fits the marked cell"
            case Fault.GOAL_MISSED:
                return f"{goals} can no longer be placed"
            case Fault.SHARED_CARD:
                fitting = sum(rest.cards[card] for card in set().union(*map(rest.cards_for, cells)))
                return f"the marked cells need a card each, and only {so_many(fitting, 'card')} can fill any of them"
        limit = f"only {so_many(rest.allowed, 'more card')} may be placed"
        if not cells:
            return f"{goals} must still be placed, and {limit}"
        need = (
            "the marked cell needs a card"
            if len(cells) == 1
            else f"the marked cells need {so_many(len(cells), 'card')}"
        )
        return f"{need}, {goals} must go elsewhere, and {limit}" if goals else f"{need}, and {limit}"

    def _spent_card_fits(self, cell: Cell) -> bool:
        spent = self.move.card.in_hand if isinstance(self.move, Place) else None
        return bool(spent and any(cell in place.cells for place in self.after.table.placements(spent)))


def _farthest(position: Position, moves: Sequence[Move]) -> Position:
    """Where these moves lead when as many of them as possible are made, in whatever order."""
    reached = {frozenset[int](): position}
    while further := {
        made | {index}: before.play(move)
        for made, before in reached.items()
        for index, move in enumerate(moves)
        if index not in made and not before.why_not(move)
    }:
        reached = further
    return next(iter(reached.values()))


def _unclosable(cells: tuple[Cell, ...], trial: Trial) -> Cause:
    tunnels = "the tunnel" if len(cells) == 1 else "the tunnels"
    return Cause(
        f"every way to close {tunnels} at {marked(cells)} leaves {_outcomes(trial.faults)}", cells, "unclosable"
    )


def _faults_of_all(remainders: Iterator[Remainder]) -> set[Fault]:
    """What they run into, or nothing if one of them has no obstacle."""
    faults = set()
    for rest in remainders:
        if not (found := obstacle(rest)):
            return set()
        faults.add(found.fault)
    return faults


def _outcomes(faults: Collection[Fault]) -> str:
    return ", or ".join(dict.fromkeys(text for fault, text in _OUTCOMES.items() if fault in faults))
