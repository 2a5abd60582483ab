"""Rebuilding the shipped puzzles: `python -m tools.puzzles --help`."""
