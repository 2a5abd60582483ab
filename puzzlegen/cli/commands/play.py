"""bandida play"""

import threading
from itertools import islice

import click

from puzzlegen.batch.sources import sources
from puzzlegen.challenges.challenge import challenge_of, is_challenge
from puzzlegen.cli.output import say
from solver.game.errors import BandidaError
from solver.game.record import Game

PORT = 8642  # fixed, because a browser keeps progress for each port apart
MOST_GAMES = 1000


@click.command()
@click.argument("file", required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=PORT, metavar="P", show_default=True, help="0 takes any free one."
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def command(file: str | None, port: int, no_browser: bool) -> None:
    """Play in the browser, or record a game played with real cards.

    The page opens with today's challenge, or with the game in FILE. Only this machine can reach it.
    """
    import webbrowser

    from puzzlegen.server.listen import serve

    def announce(url: str) -> None:
        say(f"Bandida is at {url} (Ctrl-C stops it)")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()  # some browsers never return

    serve([] if file is None else _games(file), port, announce)


def _games(file: str) -> list[Game]:
    games = []
    for source in islice(sources([file]), MOST_GAMES + 1):
        with source.named():
            games.append(game := source.game())
            if is_challenge(game):
                challenge_of(game)  # a broken claim is named here, with its file
            if len(games) > MOST_GAMES:
                raise BandidaError(f"the page lists at most {MOST_GAMES} games")
    return games
