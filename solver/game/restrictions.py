"""Ways of playing that a solver can be told to do without. A puzzle that then has no win has them as its themes."""

from collections.abc import Iterable
from enum import Flag, auto

from solver.game.cards import ALARMS, Kind
from solver.game.errors import BandidaError, quote
from solver.game.moves import Exchange, Move, Pass, Place
from solver.game.position import Position


class Without(Flag):
    """A line is dropped at its first such move. The rules stay as they are: a forced move is still forced."""

    NOTHING = 0
    EXCHANGE = auto()
    MAP = auto()  # placing a card of this kind, as for the next four
    DYNAMITE = auto()
    BACKPACK = auto()
    SHOVEL = auto()
    ALARM = auto()
    LOOP = auto()  # placing a card that meets two or more mouths
    HOLD_LADDER = auto()  # placing another card from the hand, or passing, while a ladder in that hand fits

    @staticmethod
    def of(themes: "Without | str | Iterable[str]") -> "Without":
        """From the names of themes, in any letter case."""
        if isinstance(themes, Without):
            return themes
        without = Without.NOTHING
        for theme in [themes] if isinstance(themes, str) else themes:
            if (name := str(theme).lower().replace("_", "-")) not in THEMES:
                raise BandidaError(f"unknown theme {quote(str(theme))}: the themes are {', '.join(THEMES)}")
            without |= THEMES[name]
        return without

    @property
    def themes(self) -> tuple[str, ...]:
        return tuple(name for name, theme in THEMES.items() if theme in self)

    def bans(self, kind: Kind) -> bool:
        """Whether no card of this kind may be placed."""
        return bool(self & THEME_OF_KIND.get(kind, Without.NOTHING))

    def broken_by(self, position: Position, move: Move) -> "Without":
        """Those of these themes that a legal move shows. The engines' own copies of this are judged by it."""
        shown = Without.EXCHANGE if isinstance(move, Exchange) else Without.NOTHING
        if isinstance(move, Place):
            shown |= THEME_OF_KIND.get(move.card.kind, Without.NOTHING)
            if sum(position.table.open_cells.get(cell, 0).bit_count() for cell in move.cells) > 1:
                shown |= Without.LOOP
        other_choice = isinstance(move, Pass) or (isinstance(move, Place) and move.card.kind is not Kind.LADDER)
        if other_choice and any(card.kind is Kind.LADDER and position.table.fits(card) for card in position.playable):
            shown |= Without.HOLD_LADDER
        return self & shown


THEMES = {
    "exchange": Without.EXCHANGE,
    "map": Without.MAP,
    "dynamite": Without.DYNAMITE,
    "backpack": Without.BACKPACK,
    "shovel": Without.SHOVEL,
    "alarm": Without.ALARM,
    "loop": Without.LOOP,
    "hold-the-ladder": Without.HOLD_LADDER,
}
THEME_OF_KIND = {
    Kind.MAP: Without.MAP,
    Kind.DYNAMITE: Without.DYNAMITE,
    Kind.BACKPACK: Without.BACKPACK,
    Kind.SHOVEL: Without.SHOVEL,
    **dict.fromkeys(ALARMS, Without.ALARM),
}
