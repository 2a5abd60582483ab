"""A winning line, and the facts that can be read off it. Moves are known by their index in the line."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from solver.game.cards import Card, Kind
from solver.game.grid import Cell, surroundings
from solver.game.moves import Move, Place, Remove
from solver.game.position import Position
from solver.reasons.explanation.remainder import Remainder
from solver.reasons.explanation.words import ordinal


class Win:
    def __init__(self, opening: Position, moves: Sequence[Move]) -> None:
        self.moves = tuple(moves)
        self.places = {index: move for index, move in enumerate(moves) if isinstance(move, Place)}
        self.positions = [opening]  # before each move, and after the last
        for move in moves:
            self.positions.append(self.positions[-1].play(move))

    def card(self, index: int) -> str:
        """Such as `the third card`."""
        return f"the {ordinal(self.positions[index + 1].placed)} card"

    def joined(self, index: int) -> int:
        """How many open tunnels the card of this move meets."""
        open_cells = self.positions[index].table.open_cells
        return sum(open_cells.get(cell, 0).bit_count() for cell in self.places[index].cells)

    def opened(self, index: int) -> int:
        return self.places[index].card.mouths - self.joined(index)

    def followers(self, index: int) -> list[int]:
        """The later moves whose cards meet a tunnel that this move opens."""
        place = self.places[index]
        ends = {beyond for cell, mouths in place.halves for edge, beyond, _ in surroundings(cell) if mouths & edge}
        return [
            later
            for later, other in self.places.items()
            if later > index and not ends.isdisjoint(other.cells) and place in self.positions[later].table.cards
        ]

    def uses(self, card: Card, index: int) -> int | None:
        """The next move after this one in which the same player places such a card."""
        mover = self.positions[index].mover
        for later, place in self.places.items():
            if later > index and place.card.in_hand == card and self.positions[later].mover == mover:
                return later
        return None

    def brings(self, index: int) -> list[int]:
        """The later moves that place a card which this move brings into a hand that had none like it."""
        before, after = self.positions[index : index + 2]
        drawn = set(after.hands[before.mover]) - set(before.hands[before.mover])
        return sorted(later for card in drawn if (later := self.uses(card, index)) is not None)

    def cleared(self, index: int) -> list[Place]:
        """The cards that this move removes, but for the map that has just been placed."""
        move, position = self.moves[index], self.positions[index]
        gone = position.removed_by(move) if isinstance(move, Remove) else []
        return [place for place in gone if place != position.table.cards[-1]]

    def map_to_come(self, index: int) -> bool:
        return any(isinstance(move, Remove) for move in self.moves[index:])

    def only_card_for(self, index: int) -> Cell | None:
        """An open cell that this move fills, and that no other kind of card that is left fits."""
        rest, place = Remainder.of(self.positions[index]), self.places[index]
        return next((cell for cell in place.cells if cell in rest.fillings and len(rest.cards_for(cell)) == 1), None)

    def holds_ladder(self, index: int) -> bool:
        """Whether this move places another card while the ladder is in the hand and fits."""
        position = self.positions[index]
        ladders = (card for card in position.playable if card.kind is Kind.LADDER)
        return self.places[index].card.kind is not Kind.LADDER and any(map(position.table.fits, ladders))

    def fails_without(self, kind: Kind) -> tuple[int, Position]:
        """The first move that cannot be made if the cards of this kind are plain ones, and the position before it."""

        def plain(cards: Iterable[Card]) -> tuple[Card, ...]:
            return tuple(card._replace(kind=Kind.PLAIN) if card.kind is kind else card for card in cards)

        opening = self.positions[0]
        players = tuple(player._replace(hand=plain(player.hand)) for player in opening.players)
        position = replace(opening, players=players, pile=plain(opening.pile))
        for index, move in enumerate(self.moves):
            if isinstance(move, Place):
                move = replace(move, card=plain([move.card])[0])
            if position.why_not(move):
                return index, position
            position = position.play(move)
        return len(self.moves), position
