"""Endgames, made backwards: a closed table is designed, and then cards are taken back from it."""
