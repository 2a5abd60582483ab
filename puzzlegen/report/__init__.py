"""The review of a game for people: in words, for a terminal, and as a page."""
