"""What each move of a win is for. All that is said can be read off the win and the table."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from solver.analysis.explanation.obstacles import obstacle
from solver.analysis.explanation.remainder import Remainder
from solver.analysis.explanation.words import (
    Remark,
    card_name,
    counted,
    kind_name,
    listed,
    nth_card,
    number,
    player_name,
    sentence,
)
from solver.game.cards import ALARMS, GOAL_KINDS, Card, Kind
from solver.game.grid import Cell
from solver.game.moves import Discard, Exchange, Move, Place, Remove
from solver.game.position import Decision, Position

MOST_FILLINGS = 12  # of a cell, to be compared with the right one


class Win:
    """A winning line, with the position before each move and after the last."""

    def __init__(self, opening: Position, moves: Sequence[Move]) -> None:
        self.moves, self.positions = tuple(moves), [opening]
        for move in moves:
            self.positions.append(self.positions[-1].play(move))

    @cached_property
    def places(self) -> dict[int, Place]:
        """The placements, by the index of their move."""
        return {index: move for index, move in enumerate(self.moves) if isinstance(move, Place)}

    def card(self, index: int) -> str:
        """Such as `the third card`."""
        return nth_card(self.positions[index + 1].placed)

    def joined(self, index: int) -> int:
        """How many open tunnels the card of this move meets."""
        open_cells = self.positions[index].table.open_cells
        return sum(open_cells.get(cell, 0).bit_count() for cell in self.places[index].cells)

    def opened(self, index: int) -> int:
        return self.places[index].card.mouths - self.joined(index)

    def uses(self, card: Card, index: int) -> int | None:
        """The next move after this one in which the same player places such a card."""
        mover = self.positions[index].mover
        for later, place in self.places.items():
            if later > index and place.card.in_hand == card and self.positions[later].mover == mover:
                return later
        return None

    def prepares(self, index: int) -> int | None:
        """The first later move whose card has nothing to join until this move is made."""
        before, after = (self.positions[each].table.open_cells for each in (index, index + 1))
        for later, place in self.places.items():
            if later > index and before.keys().isdisjoint(place.cells) and not after.keys().isdisjoint(place.cells):
                return later
        return None

    def only_card_for(self, index: int) -> Cell | None:
        """An open cell that this move fills, and that no other kind of card that is left fits."""
        rest, place = Remainder.of(self.positions[index]), self.places[index]
        return next((cell for cell in place.cells if cell in rest.fillings and len(rest.cards_for(cell)) == 1), None)

    def holds_ladder(self, index: int) -> bool:
        """Whether this move places another card while the ladder is in the hand and fits."""
        position, move = self.positions[index], self.moves[index]
        ladders = (card for card in position.playable if card.kind is Kind.LADDER)
        return isinstance(move, Place) and move.card.kind is not Kind.LADDER and any(map(position.table.fits, ladders))


def purpose(win: Win, index: int) -> Remark:
    """Why this move of the win is right, in sentences. The cells are on the table before the move."""
    match move := win.moves[index]:
        case Place():
            return _placement(win, index)
        case Remove():
            return _removal(win, index, move)
        case Exchange():
            return _exchange(win, index, move)
        case Discard():
            kept = ", and keeps the cards that the win needs" if len(win.positions[index].playable) > 1 else ""
            return Remark(f"The alarm costs {player_name(win.positions[index])} a card. This one can be spared{kept}.")
    if win.positions[index].decision is Decision.AFTER_EXCHANGE:
        return Remark("After an exchange one may pass. That keeps the new cards for later, and spends no card.")
    return Remark("There is nothing to place or to exchange, so the turn passes.")


def _placement(win: Win, index: int) -> Remark:
    place, joined, opened = win.places[index], win.joined(index), win.opened(index)
    name = kind_name(place.card.kind) if place.card.kind in GOAL_KINDS | ALARMS else "it"
    if index + 1 == len(win.moves):
        return Remark(sentence(f"{name} closes the last {counted(joined, 'tunnel') if joined > 1 else 'tunnel'}"))
    deed = f"joins {number(joined)} tunnels" if joined > 1 else "carries a tunnel on" if opened else "closes a tunnel"
    if joined > 1:
        deed += f" and opens {number(opened) if opened else 'none'}"
    elif opened > 1:
        deed = f"branches a tunnel into {number(opened)}"
    if (later := win.prepares(index)) is not None:
        follower = win.places[later].card
        deed += f", making the place for {card_name(follower) if follower.kind in GOAL_KINDS else win.card(later)}"
    choice = _choice(win, index)
    sentences = [sentence(f"{name} {deed}"), *([choice.text] if choice else []), *islice(_effects(win, index), 1)]
    return Remark(" ".join(sentences), choice.cells if choice else ())


def _choice(win: Win, index: int) -> Remark | None:
    """Why this card, and no other, fills one of its cells."""
    position, place = win.positions[index], win.places[index]
    if any(isinstance(move, Remove) for move in win.moves[index:]):
        return None  # the table is yet to change
    if cell := win.only_card_for(index):
        return Remark("No other kind of card that is left fits the marked cell.", (cell,))
    rest = Remainder.of(position)
    for cell in place.cells:
        others = [other for other in rest.fillings.get(cell, ()) if other != place]
        if 0 < len(others) <= MOST_FILLINGS and all(obstacle(rest.lay(other)) for other in others):
            return Remark(
                "Any other way to fill the marked cell leaves a table that these cards cannot close.", (cell,)
            )
    return None


def _effects(win: Win, index: int) -> Iterator[str]:
    """What the move does for the turns that follow, the most telling first."""
    before, after, kind = win.positions[index], win.positions[index + 1], win.places[index].card.kind
    if isinstance(win.moves[index + 1], Exchange):
        yield f"It leaves {player_name(after)} with no card that fits, which allows an exchange."
    if after.decision is Decision.MAP:
        yield "It is a map, so cards come off the table next."
    if after.decision is Decision.DYNAMITE:
        yield f"It is dynamite, so {player_name(after)} places the next card at once."
    if kind is Kind.BACKPACK:
        yield "It is a backpack, so this hand soon reaches one card deeper into the pile."
    if kind is Kind.SHOVEL:
        yield "It is a shovel, so this hand soon stops drawing, and the cards stay in the pile."
    if win.holds_ladder(index):
        yield "The ladder would fit already, but is kept for later."
    if after.alarm:
        yield "The draw then brings the alarm, whose place must be ready."
    if len(before.legal_moves()) == 1:
        yield "There is no other legal move."
    for card in _drawn(win, index):
        if (later := win.uses(card, index)) is not None:
            yield f"The draw brings {_later_card(win, later)}."


def _removal(win: Win, index: int, move: Remove) -> Remark:
    before = win.positions[index]
    gone = [place for place in before.removed_by(move) if place.card.kind is not Kind.MAP]
    itself = "itself and " if len(gone) < len(move.cells) else ""
    found = obstacle(Remainder.of(before))
    need = " With them there, the table cannot be closed in time." if found else ""
    cells = tuple(sorted(cell for place in gone for cell in place.cells))
    if not cells:
        return Remark("The map takes itself off the table.")
    return Remark(f"The map takes off {itself}the {counted(len(gone), 'card')} on the marked cells.{need}", cells)


def _exchange(win: Win, index: int, move: Exchange) -> Remark:
    position = win.positions[index]
    text = f"No card of {player_name(position)} fits, so {counted(len(move.cards), 'card')} can go under the pile."
    if uses := sorted({later for card in _drawn(win, index) if (later := win.uses(card, index)) is not None}):
        return Remark(f"{text} That brings {listed([_later_card(win, later) for later in uses])}.")
    return Remark(f"{text} That moves the pile on, so that the later draws come right.")


def _drawn(win: Win, index: int) -> list[Card]:
    """The cards that the move brings into its player's hand, of kinds that were not there before."""
    before, after = win.positions[index : index + 2]
    return [card for card in after.hands[before.mover] if card not in before.hands[before.mover]]


def _later_card(win: Win, index: int) -> str:
    card = win.places[index].card
    return f"{win.card(index)} of the win" if card.kind is Kind.PLAIN else kind_name(card.kind)
