"""How a game was lost, why, and what that teaches. See docs/reviewing.md; the sentences are in solver/words/review/."""
