"""Challenges: their file, the shipped calendar and packs, and the proof of their claims."""
