"""The server's side of the recorder, with which a game of real cards is entered."""
