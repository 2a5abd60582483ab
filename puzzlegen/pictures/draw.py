"""The pictures of a game, a result and a deck, and `draw`, by which the API gives them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.pictures.layout import LEAST_WIDTH, captioned, flow, framed, line, stack
from puzzlegen.pictures.scene import Scene
from puzzlegen.pictures.svg import to_svg
from puzzlegen.pictures.table import CELL, card_scene, held_scene, table_scene
from solver import BandidaError, Game, Result
from solver.files.game_file import GameLike, as_game
from solver.game.cards import Card, Kind
from solver.game.grid import Cell
from solver.game.history import card_numbers
from solver.game.position import Position, Status
from solver.reasons.in_time import ordinary_reach
from solver.words.english import counted
from solver.words.language import Language, speaking
from solver.words.verdicts import headline, standing


def draw(
    game: GameLike | Result | Challenge, *, move: int | None = None, solution: bool = False, lang: Language = "en"
) -> str:
    """The picture that `bandida show -o` draws: the table, and the hands and the pile while the game is not won.

    Args:
        game: A `Game`, or its file as a dict. A `Result` is drawn with its win laid out, and a `Challenge` as its
            picture to post.
        move: For a game, how many of its moves to show. By default all.
        solution: For a challenge, draw the small picture of its answer instead.
        lang: For a challenge, the language: "en", "de", "fr", "lv" or the path of a .po file.

    Returns:
        An SVG document. It is ASCII, with no scripts, styles or ids, so it can be put into any page.

    Raises:
        BandidaError: The dict is not a game file, `move` is past the end of the game, or there is no such language
            or win.
    """
    if isinstance(game, Challenge):
        from puzzlegen.pictures.poster import poster_scene  # `show` and `cards` start sooner without it

        with speaking(lang):
            return to_svg(poster_scene(game, solution=solution))
    if isinstance(game, Result):
        if game.game is None:
            raise BandidaError("this result did not come from solving a game, so there is nothing to draw")
        return to_svg(result_scene(game.game, game))
    return to_svg(game_scene(shown_part(as_game(game), move)))


def shown_part(game: Game, move: int | None) -> Game:
    """The game with only its first `move` moves."""
    if move is not None and not 0 <= move <= len(game.moves):
        raise BandidaError(f"move {move} is past the end: the game has {counted(len(game.moves), 'move')}")
    return game if move is None else game.after(move)


def game_scene(game: Game, title: str | None = None, marked: Collection[Cell] = ()) -> Scene:
    """The table, with the hands and the pile below it while the game is not won."""
    position = game.position
    title = title or standing(position)
    table = table_scene(position.table, numbers=card_numbers(game), marked=marked)
    parts, width = [line(title, 22), table], max(table.width, LEAST_WIDTH)
    if position.status is not Status.WON:
        parts.append(flow(_hands(position), width, gap=28))
        if game.extra.get("face_down") or not game.pile_known or not position.pile:
            parts.append(line(f"Cards in the pile: {len(position.pile)}"))
        else:
            parts.append(_pile(position, width))
    return framed(stack(parts, gap=14), title)


def result_scene(game: Game, result: Result) -> Scene:
    return game_scene(game.play(*result.solution), headline(result), result.culprits)


def deck_scene(cards: Iterable[Card], title: str) -> Scene:
    """Each different card once, lying as its name is written, with that name and how many there are."""
    counts = Counter(cards)
    named = [
        captioned(card_scene(card), f"{card}  ({counts[card]})" if counts[card] > 1 else str(card), 15)
        for card in sorted(counts, key=deck_order)
    ]
    return framed(stack([line(title, 22), flow(named, 7 * (2 * CELL + 24), gap=24)], gap=14), title)


def deck_order(card: Card) -> tuple[object, ...]:
    """An order in which a card is easy to find: dead ends, then by the number of mouths, and special cards last."""
    return list(Kind).index(card.kind), bool(card.second), card.mouths, str(card)


def _hands(position: Position) -> list[Scene]:
    def held(heading: str, cards: Sequence[Card]) -> Scene:
        shown = [captioned(held_scene(card, 0.75), str(card)) for card in cards] or [line("no cards", 13)]
        return stack([line(heading), flow(shown, LEAST_WIDTH, gap=8)], gap=4)

    moving = position.mover if position.status is Status.PLAYING else None
    hands = [
        held(f"Player {seat + 1}" + (", to move" if seat == moving else ""), hand)
        for seat, hand in enumerate(position.hands)
    ]
    return [*hands, held("Just drawn", [position.alarm])] if position.alarm else hands


def _pile(position: Position, width: float) -> Scene:
    """The cards that only exchanges can reach are drawn smaller."""
    reach = ordinary_reach(position)
    cards = [
        captioned(held_scene(card, 0.55 if depth <= reach else 0.35), str(depth))
        for depth, card in enumerate(position.pile, 1)
    ]
    return stack([line("Pile, top first"), flow(cards, width, gap=6)], gap=4)
