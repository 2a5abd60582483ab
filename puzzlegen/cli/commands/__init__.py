"""One file for each command, which defines `command`.

Each imports what is slow (numba, ortools, a web framework) inside its function, so that its help and its refusals of
bad options come at once.
"""

# `bandida --help` lists these, so that it need not import every command.
SUMMARIES = {
    "analyse": "Review a game: its costliest mistake, the luck and lessons.",
    "autoplay": "Play games on without seeing the pile.",
    "cards": "Draw a deck with each card's name.",
    "challenge": "Make a challenge of a game of your own.",
    "check": "Replay a game's moves, and list the legal ones that follow.",
    "daily": "Give the challenge for a date, by default today's in UTC.",
    "deal": "Shuffle a deck and print the game file.",
    "explain": "Show how to reason a challenge out.",
    "generate": "Make new challenges, one file each.",
    "hint": "Say whether a game can still be won, and hint at a next move.",
    "packs": "List the packs of puzzles, or draw one puzzle.",
    "play": "Play in the browser, or record a game played with real cards.",
    "prepare": "Compile all that any command will need, on all cores.",
    "score": "Judge a player's answer to a challenge.",
    "sheet": "Make a page to print, for playing with a real box.",
    "show": "Draw a position, in the terminal or as a picture.",
    "site": "Write a static web site of daily challenges.",
    "solve": "Find a win, or prove that there is none.",
    "stats": "Count the deals that can be won, or that players win.",
    "verify": "Prove a challenge's claims afresh.",
}
