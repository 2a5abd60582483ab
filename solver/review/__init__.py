"""Where a game was lost, why, and whether it was luck. See docs/analysis.md."""
