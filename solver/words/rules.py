"""The game in a newcomer's words, for the page and the sheets."""

from solver.game.cards import Kind
from solver.game.grid import cell_name
from solver.game.moves import Discard, Exchange, Move, Pass, Place, Remove
from solver.game.position import Mode
from solver.game.record import Game
from solver.words.english import counted

GOALS = {
    Mode.CATCH: "Close every tunnel",
    Mode.ESCAPE: "Place the ladder and close every tunnel",
    Mode.LOVERS: "Place the ladder and Bandido's card, and close every tunnel",
}

NAMES = {kind: kind.title() for kind in Kind} | {Kind.ALARM1: "Alarm 1", Kind.ALARM5: "Alarm 5"}

EFFECTS = {
    Kind.BACKPACK: "from your next turn on, you hold one more card.",
    Kind.DYNAMITE: "place another card at once, if one fits.",
    Kind.SHOVEL: "from your next turn on, you draw nothing until your hand is empty; then you draw 3.",
    Kind.MAP: "remove 3 cards from the table. The rest must stay joined to the start card.",
    Kind.BOTTLE: "nobody may talk for a round. It changes no move.",
    Kind.ALARM1: "played when drawn. Everyone discards a card, and holds one fewer from then on.",
    Kind.ALARM5: "played when drawn. The top 5 cards of the pile are set aside.",
    Kind.LADDER: "a goal card. It must lie on the table when the last tunnel closes.",
    Kind.BANDIDO: "a goal card with two sides. It must lie on the table when the last tunnel closes.",
}

DECKS = {
    "bandida": "Bandida's tunnels with its objects and alarms. Which shapes carry them is partly assumed.",
    "bandido": "The 69 tunnel cards of Bandido, the earlier game, with no objects or alarms.",
    "bandido-mini": "The 32 tunnel cards of the print-and-play Bandido, for a short game.",
}

HOUSE_RULES = {
    "play_out_hands": "play goes on when the pile is empty",
    "objects_at_once": "a backpack or shovel takes hold in the turn it is placed",
    "exchange_whole_hand": "an exchange puts the whole hand under the pile",
}


def about(kind: Kind) -> str:
    """What a special card does; nothing for a plain one."""
    return f"{NAMES[kind]}: {EFFECTS[kind]}" if kind in EFFECTS else ""


def goal(game: Game) -> str:
    limit = f", with at most {counted(game.max_cards, 'card')}" if game.max_cards else ""
    return f"{GOALS[game.mode]}{limit}."


def house_rules(game: Game) -> list[str]:
    return [f"House rule: {HOUSE_RULES[name]}." for name in game.rules.names]


def deed(move: Move) -> tuple[str, str]:
    """What a player does: the words before the pictures of the cards that the move names, and those after."""
    match move:
        case Place():
            return "places", "on " + " and ".join(map(cell_name, sorted(move.cells)))
        case Remove():
            return "removes", "the cards on " + " and ".join(map(cell_name, move.cells))
        case Discard():
            return "discards", ""
        case Exchange():
            return "puts", "under the pile"
        case Pass():
            return "passes", ""


def sentence(text: str) -> str:
    """A message of the rules, with a capital and a full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
