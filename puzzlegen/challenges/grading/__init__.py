"""How hard a puzzle is for a model of a player. See docs/challenges.md."""
