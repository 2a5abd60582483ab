"""Learning the players' weights."""
