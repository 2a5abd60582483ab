"""A table that comes with no record of its moves: the cards that are left for it, and its worst gaps."""

from dataclasses import replace
from typing import NamedTuple

from solver.files.deck_file import deck_of
from solver.files.deck_list import embedded_deck
from solver.files.migration import default_deck_for
from solver.game.decks import Deck, built_in_decks
from solver.game.grid import Cell
from solver.game.position import Status
from solver.game.record import Game
from solver.game.unseen import RestUnknown
from solver.reasons.obstacles import gaps

MOST_GAPS = 3


class BadGap(NamedTuple):
    cell: Cell
    fits: int  # cards of the box
    box: int  # all its cards
    left: int  # of the cards left, those that fit
    tunnels: int  # that run into it
    sides: int  # on which a card lies


def is_final_table(game: Game) -> bool:
    return bool(game.table) and not game.moves and game.position.status is not Status.WON


def box_of(game: Game) -> Deck:
    """A file may leave out cards that were set aside, so unless it names its deck, it is taken for the usual one."""
    if box := game.extra.get("box"):
        return embedded_deck(box, "box")
    return deck_of(game, "box") if game.rest_unknown else built_in_decks()[default_deck_for(game.listed_cards)]


def with_leftovers(game: Game) -> Game:
    """A final table that lists no card beside it has the rest of its box: a real game always leaves some."""
    if not is_final_table(game):
        return game
    box = RestUnknown(tuple(sorted(box_of(game).cards_for(game.mode))))  # so a bad `box` is refused before any work
    return game if game.position.cards_left else replace(game, hands=((),), rest_unknown=box)


def worst_gaps(game: Game) -> tuple[BadGap, ...]:
    table, box = game.position.table, box_of(game).cards
    left = {gap.cell: gap.fits for gap in gaps(table, game.position.cards_left)}
    return tuple(
        BadGap(cell, fits, len(box), left[cell], table.open_cells[cell].bit_count(), table.touched[cell].bit_count())
        for cell, fits, _ in gaps(table, box)[:MOST_GAPS]
    )


def unfillable(game: Game) -> list[Cell]:
    """The open cells that no card fits: of the box, or of the game if it has others."""
    table = game.position.table
    cards = {*box_of(game).cards, *game.listed_cards}
    return sorted(gap.cell for gap in gaps(table, cards) if not gap.fits)
