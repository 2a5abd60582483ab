"""Ways of playing that a search can be told to do without. A puzzle that then has no win needs them."""

from enum import Flag, auto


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
