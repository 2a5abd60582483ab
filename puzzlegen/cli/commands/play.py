"""bandida play"""

import sys
import threading
from io import StringIO
from ipaddress import IPv4Address
from itertools import islice

import click

from puzzlegen.batch.sources import sources
from puzzlegen.challenges.challenge import challenge_of, is_challenge
from puzzlegen.cli.output import print_text
from solver.game.errors import BandidaError
from solver.game.record import Game

PORT = 8642  # fixed, because a browser keeps the streak for each port apart
MOST_GAMES = 1000


@click.command()
@click.argument("file", required=False)
@click.option("--phone", is_flag=True, help="Also serve the local network, to whoever scans the QR code.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=PORT, metavar="P", show_default=True, help="0 takes any free one."
)
@click.option("--address", type=IPv4Address, metavar="IP", help="Like --phone, at this address of the machine alone.")
def command(file: str | None, phone: bool, no_browser: bool, port: int, address: IPv4Address | None) -> None:
    """Play in the browser, or record a game played with real cards.

    The page opens with today's challenge, or with the game in FILE. Without --phone, only this machine can reach it.
    Your box, records and free games are kept in your data folder, or in BANDIDA_DATA_DIR.
    """
    import webbrowser

    from puzzlegen.server.listen import serve

    def announce(url: str, *phone_urls: str) -> None:
        print_text(f"Bandida is at {url} (Ctrl-C stops it)")
        if phone_urls:
            print_text(f"On a phone in the same network, scan this code or open {' or '.join(phone_urls)}")
            print_text(_qr_code(f"{phone_urls[0]}#/record"))
        elif phone:
            print_text("No phone can reach it: this machine is on no private network. Join one, or give --address.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()  # some browsers never return

    if address and address.is_unspecified:
        raise BandidaError(f"{address} is no address that a phone could open; --phone finds this machine's own")
    serve([] if file is None else _games(file), port, announce, phone=phone, address=str(address) if address else None)


def _qr_code(url: str) -> str:
    """The blocks are its light parts, so the colours are set: on a light terminal it would be a negative."""
    import segno

    segno.make_qr(url).terminal(code := StringIO(), compact=True)
    if not sys.stdout.isatty():
        return code.getvalue()
    return "\n".join(click.style(line, fg="bright_white", bg="black") for line in code.getvalue().splitlines())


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
