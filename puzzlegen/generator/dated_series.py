"""Goes when the site imports this from its new place."""

from puzzlegen.challenges.ids import REPLACEMENT

__all__ = ["REPLACEMENT"]
