"""bandida cards"""

from collections import Counter

import click

from puzzlegen.batch.files import write_file
from puzzlegen.cli import options
from puzzlegen.cli.output import print_json, print_text
from puzzlegen.pictures.draw import deck_order, deck_scene
from puzzlegen.pictures.formats import picture_bytes
from puzzlegen.terminal.canvas import Style
from puzzlegen.terminal.game import wrapped
from puzzlegen.terminal.table import draw_cards
from solver.files.deck_file import load_deck
from solver.game.cards import GOAL_KINDS, Kind
from solver.game.decks import Deck
from solver.game.errors import printable
from solver.game.position import Mode
from solver.words.english import counted

NAMING = (
    "To name a card, lay it lengthways. List the tunnel mouths of its left half (N, S, W), a dash, and those of its "
    "right half (N, E, S); x is a half with none. Either way round is the same card."
)


@click.command()
@options.deck
@click.option("--json", "as_json", is_flag=True, help="Print the deck as a deck file, to edit and give to --deck.")
@options.picture
@options.force
def command(deck: str, as_json: bool, picture: str | None, force: bool) -> None:
    """Draw a deck with each card's name."""
    chosen = load_deck(deck)
    if picture is not None:
        scene = deck_scene(chosen.cards_for(Mode.LOVERS), f"Deck {chosen.name}")
        write_file(picture, picture_bytes(scene, picture), force=force)
    if as_json:
        print_json({"about": chosen.about, "cards": chosen.counts()})
    elif picture is None:
        _draw(chosen, Style.of_terminal())


def _draw(chosen: Deck, style: Style) -> None:
    counts = Counter(chosen.cards_for(Mode.LOVERS))
    groups = {
        "Tunnels": [card for card in counts if card.kind is Kind.PLAIN],
        "Objects and alarms": [card for card in counts if card.kind not in (Kind.PLAIN, *GOAL_KINDS)],
        "Goal cards, in the modes that have them": [card for card in counts if card.kind in GOAL_KINDS],
    }
    print_text(wrapped(printable(f"Deck {chosen.name}. {chosen.about}"), style))
    for title, cards in groups.items():
        if cards:
            cards.sort(key=deck_order)
            print_text(f"\n{title} ({counted(sum(counts[card] for card in cards), 'card')}):")
            print_text(draw_cards(cards, style, [f"{card} ({counts[card]})" for card in cards]))
    print_text("\n" + wrapped(NAMING, style))
