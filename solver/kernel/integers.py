"""What the kernel's integers stand for. All are signed and have 64 bits, unless a record stores them narrower."""

from typing import TypeAlias

CellIndex: TypeAlias = int  # a cell's place in the flat grid; see shapes.py
Shape: TypeAlias = int  # the six outer edges of a card, a bit for each mouth
ShapeSet: TypeAlias = int  # a bit for each of the 64 shapes
Placement: TypeAlias = int  # a shape and where it lies; see shapes.py
Removal: TypeAlias = int  # the cards that a map takes off; see removals.py
MoveCode: TypeAlias = int  # see moves.py
CardNumber: TypeAlias = int  # the distinct cards of one game are numbered from 1, and 0 is no card
Seat: TypeAlias = int  # a player, from 0
Key: TypeAlias = int  # a hash
