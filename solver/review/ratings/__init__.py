"""The moves of a game, rated by what their players could see."""
