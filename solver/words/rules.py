"""The game in a newcomer's words, for the page, the pictures and the sheets."""

from solver.game.cards import ALARMS, Kind
from solver.game.moves import Discard, Exchange, Move, Pass, Place, Remove
from solver.game.position import Mode, Position
from solver.game.record import Game
from solver.words.language import Sentence, joined, kind_name, say, say_count
from solver.words.squares import Squares

DECKS = {
    "bandida": "The cards of the real box, with its objects and alarms.",
    "bandido": "The 69 tunnel cards of Bandido, the earlier game, with no objects or alarms.",
    "bandido-mini": "The 32 tunnel cards of the print-and-play Bandido, for a short game.",
}


def mode_goal(mode: Mode) -> str:
    return {
        Mode.CATCH: say("Close every tunnel."),
        Mode.ESCAPE: say("Place the ladder and close every tunnel."),
        Mode.LOVERS: say("Place the ladder and Bandido's card, and close every tunnel."),
    }[mode]


def goal(game: Game) -> str:
    if not (limit := game.max_cards):
        return mode_goal(game.mode)
    return {
        Mode.CATCH: say_count(
            "Close every tunnel, with at most {count} card.", "Close every tunnel, with at most {count} cards.", limit
        ),
        Mode.ESCAPE: say_count(
            "Place the ladder and close every tunnel, with at most {count} card.",
            "Place the ladder and close every tunnel, with at most {count} cards.",
            limit,
        ),
        Mode.LOVERS: say_count(
            "Place the ladder and Bandido's card, and close every tunnel, with at most {count} card.",
            "Place the ladder and Bandido's card, and close every tunnel, with at most {count} cards.",
            limit,
        ),
    }[game.mode]


def how_to_play(game: Game) -> list[str]:
    """The rules of a turn. They do not depend on the solution, so they give nothing away. Some may be empty."""
    off = [name for name in ("exchange_whole_hand", "play_out_hands") if name not in game.rules.names]
    easy_to_miscount = game.max_cards and any(card.kind in (Kind.MAP, *ALARMS) for card in game.opening.cards_left)
    return [
        say("Players take turns, from player 1 on.") if len(game.hands) > 1 else "",
        say("A card fits if, turned as you like, it continues a tunnel and matches every card that it touches."),
        say("If a card in your hand fits, you must place one. Then draw until you hold 3."),
        *map(usual_rule, off),
        say("Every card placed counts, also an alarm or one that a map removes.") if easy_to_miscount else "",
        *house_rules(game),
    ]


def usual_rule(name: str) -> str:
    """What holds while this house rule is off."""
    return {
        "play_out_hands": say("The game is lost when a turn ends with the pile empty."),
        "objects_at_once": say("A backpack or shovel takes hold only on its player's next turn."),
        "exchange_whole_hand": say(
            "If none of your cards fits, put one or more under the pile and draw as many. You may then place one."
        ),
    }[name]


def house_rule(name: str) -> str:
    return {
        "play_out_hands": say("House rule: play goes on when the pile is empty."),
        "objects_at_once": say("House rule: a backpack or shovel takes hold in the turn it is placed."),
        "exchange_whole_hand": say(
            "House rule: if none of your cards fits, put them all under the pile and draw as many. "
            "You may then place one."
        ),
    }[name]


def house_rules(game: Game) -> list[str]:
    return list(map(house_rule, game.rules.names))


def effect(kind: Kind) -> str:
    """What a special card does."""
    return {
        Kind.BACKPACK: say("From your next turn on, you hold one more card."),
        Kind.DYNAMITE: say("Place another card before you draw, if one fits."),
        Kind.SHOVEL: say("From your next turn on, you draw nothing until your hand is empty; then you draw 3."),
        Kind.MAP: say(
            "Remove 3 cards from the table, the map too if you like. The rest must stay joined to the start card."
        ),
        Kind.BOTTLE: say("Nobody may talk for a round. It changes no move."),
        Kind.ALARM1: say("Place it when drawn, if it fits. Either way, everyone discards a card and holds one fewer."),
        Kind.ALARM5: say("Place it when drawn, if it fits. Either way, the top 5 cards of the pile are set aside."),
        Kind.LADDER: say("It must lie on the table when the last tunnel closes."),
        Kind.BANDIDO: say("It must lie on the table when the last tunnel closes. Either side may be up."),
    }[kind]


def about(kind: Kind) -> str:
    """A special card's name and effect; nothing for a plain one."""
    return "" if kind is Kind.PLAIN else say("{name}: {effect}", name=kind_name(kind), effect=effect(kind))


def difficulty_name(difficulty: str) -> str:
    return {"easy": say("Easy"), "medium": say("Medium"), "hard": say("Hard"), "expert": say("Expert")}[difficulty]


def theme_name(theme: str) -> str:
    """A publisher's own theme keeps its name."""
    objects = {str(kind): kind_name(kind) for kind in (Kind.MAP, Kind.DYNAMITE, Kind.BACKPACK, Kind.SHOVEL)}
    others = {
        "loop": say("Loop"),
        "exchange": say("Exchange"),
        "hold-the-ladder": say("Hold the ladder"),
        "alarm": say("Alarm"),
    }
    return {**objects, **others}.get(theme, theme)


def tell_move(position: Position, move: Move, squares: Squares) -> Sentence:
    """The move that is made in this position. If a card fits its squares both ways round, it says which."""
    player = position.mover + 1
    match move:
        case Place():
            cells = squares.names(move.cells)
            told = say("Player {player} places {card} on {squares}.", player=player, card=move.card, squares=cells)
            other_way = Place.of(move.card.half_turned(), move.cell, move.direction)
            if other_way == move or position.table.why_not(other_way):
                return told
            return joined([told, say("Its left half goes on {square}.", square=squares.name(move.cell))])
        case Remove():
            return say_count(
                "Player {player} removes the card on {squares}.",
                "Player {player} removes the cards on {squares}.",
                len(move.cells),
                player=player,
                squares=squares.names(move.cells),
            )
        case Discard():
            return say("Player {player} discards {card}.", player=player, card=move.card)
        case Exchange():
            return say("Player {player} puts {cards} under the pile.", player=player, cards=move.cards)
        case Pass():
            return say("Player {player} passes.", player=player)


def sentence(text: str) -> str:
    """An English message of the rules, with a capital and a full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
