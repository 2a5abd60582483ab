"""From a game file to a record, and back. Saved unchanged, a record is the same game again."""

import json
from collections import Counter
from contextlib import suppress
from itertools import pairwise

from puzzlegen.server.recorder.box import Box
from puzzlegen.server.recorder.pile import pile_of_draws
from puzzlegen.server.recorder.record import BLANK, Record, names
from puzzlegen.server.recorder.replay import Replay, replay
from puzzlegen.website.page import Json
from puzzlegen.website.puzzle import FACE_DOWN
from solver.files.deck_list import embedded_deck
from solver.game.cards import Card
from solver.game.decks import DEFAULT_DECK, built_in_decks
from solver.game.errors import BandidaError
from solver.game.grid import cell_name
from solver.game.position import Mode
from solver.game.record import Game
from solver.game.unseen import RememberedPosition

BOX_KEY = "box"  # of a game file whose own cards are not the whole deck
ENTERED_KEY = "entered"  # the steps and the pile of a record that holds more than a game file can


def record_of(game: Game) -> Json:
    document = game.to_json()
    draws, pile = [list[Card]() for _ in game.moves], names(game.pile)
    if not game.pile_known:
        coming = [position.coming for position in game.positions() if isinstance(position, RememberedPosition)]
        pile = names(pile_of_draws(game.pile)) if coming[-1] else []
        if not pile:
            draws = [list(before[: len(before) - len(after)]) for before, after in pairwise(coming)]
    just_lies = game.table and not (game.moves or game.max_cards or game.extra.get(FACE_DOWN))
    final_table = just_lies and (game.pile_known or not any([*game.hands, game.pile]))
    record = BLANK | {key: document[key] for key in ("mode", "start", "rules", "hands", "table") if key in document}
    record |= {
        "kind": "table" if final_table else "game",
        "deck": document.pop("rest_unknown", None) or _deck_of(game),
        "players": len(game.hands),
        "sizes": list(map(len, game.hands)),
        "open": list(map(cell_name, game.opening.table.open_cells)),
        "steps": [{"move": str(move), "draws": names(drawn)} for move, drawn in zip(game.moves, draws, strict=True)],
        "pile": pile,
        "whole": game.pile_known,
    }
    own_keys = ("mode", "start", "rules", "hands", "table", "pile", "moves", ENTERED_KEY)
    record["file"] = json.dumps({key: value for key, value in document.items() if key not in own_keys})
    with suppress(BandidaError, KeyError, TypeError):
        fuller = record | {key: document[ENTERED_KEY][key] for key in ("steps", "pile", "whole")}
        again = replay(Record.from_json(fuller)).game()
        if (again.moves, again.pile) == (game.moves, game.pile):  # else the file was edited since
            return fuller
    return record


def file_of(run: Replay, document: Json) -> str:
    """The game file of a record that is dealt. `document` is that record's JSON."""
    game = run.game()
    file = game.to_json()
    if run.record.final_table:
        file[BOX_KEY] = run.box.counts()
        if not any([*game.hands, game.pile]):  # nobody said which cards were left, so they are the rest of the box
            del file["hands"], file["pile"]
    if len(game.moves) < len(run.record.steps) or len(game.pile) < sum(map(bool, run.record.pile)):
        file[ENTERED_KEY] = {key: document[key] for key in ("steps", "pile", "whole")}
    return json.dumps(file, indent=2) + "\n"


def _deck_of(game: Game) -> str | dict[str, int]:
    """The file's own word, or else a built-in deck that holds its cards, or else the default corrected."""
    with suppress(BandidaError):  # there may be none, or the key may be a publisher's own
        return embedded_deck(game.extra.get(BOX_KEY), BOX_KEY).counts()
    cards, decks = game.listed_cards, built_in_decks()
    holding = [name for name, deck in decks.items() if Counter(cards) <= Counter(deck.cards_for(Mode.LOVERS))]
    if holding:
        return next((name for name in holding if len(decks[name].cards_for(game.mode)) == len(cards)), holding[0])
    box = Box(decks[DEFAULT_DECK], Mode.LOVERS, cards)
    for card in cards:
        box.see(card)
    return box.counts()
