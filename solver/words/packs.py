"""What the shipped packs are called. The tutorial's titles and lessons are stored with its puzzles."""

from solver.words.language import say


def pack_words(name: str) -> tuple[str, str]:
    """A pack's title, and a sentence about it."""
    return {
        "tutorial": (say("Tutorial"), say("First the rules, and then one way of reasoning at a time.")),
        "starter": (say("Starter"), say("Keep few tunnels open, and you will win in a try or three.")),
        "easy": (say("Easy"), say("Find the tightest gap, and the card that fits it.")),
        "medium": (say("Medium"), say("Try a card in your head before you lay it.")),
        "hard": (say("Hard"), say("Plan the whole win before the first card.")),
        "expert": (say("Expert"), say("Many ways look good, and you must rule them out one by one.")),
    }[name]
