"""What each move of a win is for. All that is said can be read off the win and the table."""

from collections.abc import Iterator, Sequence
from itertools import islice

from solver.game.cards import ALARMS, GOAL_KINDS, Kind
from solver.game.moves import Discard, Exchange, Place, Remove
from solver.game.position import Decision
from solver.reasons.explanation.obstacles import cells_apart, obstacle
from solver.reasons.explanation.remainder import Remainder
from solver.reasons.explanation.win import Win
from solver.reasons.explanation.words import Remark, kind_name, listed, number, ordinal, player_name, sentence, so_many

MOST_FILLINGS = 12  # of a cell, to be compared with the right one


def purpose(win: Win, index: int) -> Remark:
    """Why this move of the win is right, in sentences. The cells are on the table before the move."""
    match move := win.moves[index]:
        case Place():
            return _placement(win, index)
        case Remove():
            return _removal(win, index)
        case Exchange():
            return _exchange(win, index, move)
        case Discard():
            return Remark(
                f"The alarm costs {player_name(win.positions[index])} a card, and the win can spare this one."
            )
    if win.positions[index].decision is Decision.AFTER_EXCHANGE:
        return Remark("After an exchange one may pass. That keeps the new cards for later, and spends no card.")
    return Remark("There is nothing to place or to exchange, so the turn passes.")


def _placement(win: Win, index: int) -> Remark:
    kind, joined = win.places[index].card.kind, win.joined(index)
    name = kind_name(kind) if kind in GOAL_KINDS | ALARMS else "it"
    if index + 1 == len(win.moves):
        return Remark(sentence(f"{name} closes the last {so_many(joined, 'tunnel') if joined > 1 else 'tunnel'}"))
    choice = _choice(win, index)
    deed = sentence(f"{name} {_deed(win, index)}")
    sentences = [deed, *([choice.text] if choice else []), *islice(_effects(win, index), 1)]
    return Remark(" ".join(sentences), choice.cells if choice else ())


def _deed(win: Win, index: int) -> str:
    joined, opened = win.joined(index), win.opened(index)
    if win.places[index] not in win.positions[-1].table.cards:
        return "will not stay on the table"
    if not opened:
        return f"joins {number(joined)} tunnels and opens none" if joined > 1 else "closes a tunnel"
    deed = "extends a tunnel" if opened == 1 else f"branches a tunnel into {number(opened)}"
    if joined > 1:
        deed = f"joins {number(joined)} tunnels and opens {number(opened)}"
    followers = win.followers(index)
    return f"{deed}, which prepares the place for {_later_cards(win, followers)}" if followers else deed


def _choice(win: Win, index: int) -> Remark | None:
    """What narrows the choice down to this move."""
    position, place = win.positions[index], win.places[index]
    if win.map_to_come(index):
        return None  # the table is yet to change
    if cell := win.only_card_for(index):
        return Remark("No other kind of card that is left fits the marked cell.", (cell,))
    rest = Remainder.of(position)
    if rest.map_may_help:
        return None
    for cell in place.cells:
        others = [other for other in rest.fillings.get(cell, ()) if other != place]
        if 0 < len(others) <= MOST_FILLINGS and all(obstacle(rest.lay(other)) for other in others):
            return Remark("Any other way to fill the marked cell makes a win impossible.", (cell,))
    if len(apart := cells_apart(rest)) == rest.allowed:
        return Remark("No card is to spare: the marked cells need one each.", apart)
    return None


def _effects(win: Win, index: int) -> Iterator[str]:
    """What the move does for the turns that follow, the most telling first."""
    before, after, kind = win.positions[index], win.positions[index + 1], win.places[index].card.kind
    if isinstance(win.moves[index + 1], Exchange):
        yield f"It leaves {player_name(after)} with no card that fits, which allows an exchange."
    if after.decision is Decision.MAP:
        yield "It is the map, so cards come off next."
    if after.decision is Decision.DYNAMITE:
        yield f"It is dynamite, so {player_name(after)} can place the next card at once."
    if kind is Kind.BACKPACK:
        yield "It is a backpack, so this hand soon reaches one card deeper into the pile."
    if kind is Kind.SHOVEL:
        yield "It is a shovel, so this hand soon stops drawing, and the cards stay in the pile."
    if win.holds_ladder(index):
        yield "The ladder would fit already, but is kept for later."
    if after.alarm:
        yield "The draw then brings the alarm, whose place must be ready."
    if len(before.legal_moves()) == 1:
        yield "There is no other legal move."
    if brought := win.brings(index):
        yield f"The draw after it brings {_later_cards(win, brought)}."


def _removal(win: Win, index: int) -> Remark:
    if not (gone := win.cleared(index)):
        return Remark("The map takes itself off the table.")
    map_card = win.positions[index].table.cards[-1]
    itself = "" if map_card in win.positions[index + 1].table.cards else "itself and "
    text = (
        f"The map takes off {itself}the {so_many(len(gone), 'card') if len(gone) > 1 else 'card'} on the marked cells."
    )
    if obstacle(Remainder.of(win.positions[index])):
        text += " As it lies, the table cannot be closed in time."
    return Remark(text, tuple(sorted(cell for place in gone for cell in place.cells)))


def _exchange(win: Win, index: int, move: Exchange) -> Remark:
    brought = _later_cards(win, win.brings(index))
    gain = f"brings {brought}" if brought else "moves the pile on, so that the later draws come right"
    return Remark(f"Nothing in the hand fits. Putting {so_many(len(move.cards), 'card')} under the pile {gain}.")


def _later_cards(win: Win, indexes: Sequence[int]) -> str:
    """Such as `the third and fifth cards and the ladder`."""
    kinds = {index: win.places[index].card.kind for index in indexes}
    plain = [ordinal(win.positions[index + 1].placed) for index in indexes if kinds[index] is Kind.PLAIN]
    numbered = [f"the {listed(plain)} card{'s' * (len(plain) > 1)}"] if plain else []
    return listed([*numbered, *(kind_name(kind) for kind in kinds.values() if kind is not Kind.PLAIN)])
