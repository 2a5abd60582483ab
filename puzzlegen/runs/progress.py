"""Moved to puzzlegen.cli.progress."""

from puzzlegen.cli.progress import Progress, note

__all__ = ["Progress", "note"]
