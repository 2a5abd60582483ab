"""The complete search, which proves that there is no win, or none shorter."""
