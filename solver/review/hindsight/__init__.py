"""What can be proven of a game with the pile in view."""
