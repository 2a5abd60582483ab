"""One picture for each thing that the API gives: a game, a result and a challenge."""

from puzzlegen.challenges.challenge import Challenge
from puzzlegen.pictures.layouts import position_scene
from puzzlegen.pictures.poster import poster_scene
from puzzlegen.pictures.scene import Scene
from puzzlegen.pictures.svg import to_svg
from puzzlegen.terminal.game import card_numbers, standing
from puzzlegen.terminal.result import headline
from solver import BandidaError, Game, Result
from solver.files.game_file import GameLike, as_game
from solver.words.english import counted


def draw(game: GameLike | Result | Challenge, *, move: int | None = None) -> str:
    """The picture that `bandida show -o` draws: the table, and the hands and the pile while the game is not won.

    Args:
        game: A `Game`, or its file as a dict. A `Result` is drawn with its win laid out, and a `Challenge` as its
            picture to post.
        move: For a game, how many of its moves to show. By default all.

    Returns:
        An SVG document. It is ASCII, with no scripts, styles or ids, so it can be put into any page.

    Raises:
        BandidaError: The dict is not a game file, or `move` is past the end of the game.
    """
    if isinstance(game, Challenge):
        return to_svg(poster_scene(game))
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


def game_scene(game: Game) -> Scene:
    return position_scene(game.position, title=standing(game.position), numbers=card_numbers(game))


def result_scene(game: Game, result: Result) -> Scene:
    end = game.play(*result.solution)
    return position_scene(end.position, title=headline(result), numbers=card_numbers(end), marked=result.culprits)
