"""What all engines share: the budget, the result, restrictions, the replay, and reasons for a loss."""
