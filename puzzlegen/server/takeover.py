"""Moving into the store what releases 1.0 and 1.1 kept in a browser. The browser's own copy is left as it is."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable
from functools import partial

from puzzlegen.server.games import Games, free_game
from puzzlegen.server.recorder.pile import pile_of_draws
from puzzlegen.server.recorder.record import BLANK, Record, is_blank, names
from puzzlegen.server.recorder.replay import replay
from puzzlegen.server.store import BOX, Store
from puzzlegen.website.page import Json
from puzzlegen.website.puzzle import Puzzle
from solver.files.game_file import from_json, loads
from solver.files.migration import default_deck_for
from solver.game.cards import parse_card
from solver.game.decks import ASSUMED_DECK, DEFAULT_DECK, built_in_decks
from solver.game.errors import BandidaError


def take_over(games: Games, held: Json) -> int:
    """`held` is the browser's storage, without the prefix of its keys. Gives how many things could not be read."""
    store, desk = games.store, held.get("recorder", {}).get("desk")
    tasks: list[Callable[[], object]] = []
    if desk:  # 1.1, which had itself taken over the record of 1.0
        tasks.append(partial(_box, store, desk.get("box")))
        tasks += [partial(_record_1_1, store, old, desk.get("box")) for old in (*desk["earlier"], desk["record"])]
    elif "recording" in held:
        tasks.append(partial(_record_1_0, store, [*held.get("recording/earlier", ()), held["recording"]]))
    for key, value in held.items():
        kind, _, name = key.partition("/")
        if kind == "game":  # a key does not tell which game it is, so this waits until that game is opened
            tasks.append(partial(_progress, store, name, value))
        elif kind == "dealt":
            tasks.append(partial(_dealt, games, name, value))
    addresses = {*held.get("unfinished", ()), *held.get("solved", ())}
    tasks += [partial(_free_game, games, address) for address in sorted(addresses) if address.startswith("free/")]
    if "file" in held:
        tasks.append(lambda: games.keep(Puzzle.of_file(loads(held["file"]), "Your game")))

    unread = 0
    for task in tasks:
        try:
            task()
        except (BandidaError, LookupError, TypeError, ValueError, AttributeError):
            unread += 1
    return unread


def _progress(store: Store, key: str, saved: Json) -> None:
    if saved["moves"] or saved.get("abandoned"):
        store.add(f"progress/{key}", {"saved": saved})


def _dealt(games: Games, key: str, file: Json) -> None:
    games.keep(Puzzle.of_file(from_json(file), "Free game"), key)


def _free_game(games: Games, address: str) -> None:
    _, seed, mode, players, start, deck, *rules = address.split("/")
    games.keep(free_game(seed, mode, players, start, ASSUMED_DECK if deck == DEFAULT_DECK else deck, rules))


def _box(store: Store, box: Json | None) -> None:
    """The store's own box stays. Another one is listed as a record, from which the box's editor can take it."""
    if box:
        store.add(BOX, box)
        if store.read(BOX).value != box:
            _add(store, [BLANK | {"deck": box, "file": json.dumps({"title": "The box of another browser"})}])


def _record_1_1(store: Store, old: Json, box: Json | None) -> None:
    deck = {"own": box, "file": old["fileDeck"]}.get(old["deck"]) or old["deck"]
    _add(store, [_renewed({key: old[key] for key in BLANK} | {"deck": deck})])


def _record_1_0(store: Store, versions: list[Json]) -> None:
    """Its steps to undo come along, since they alone hold the records that an opened file had replaced."""
    records = []
    for old in versions:
        file = json.loads(old.get("file") or "{}")
        record = BLANK | {key: old[key] for key in ("mode", "rules", "deck", "hands", "steps")}
        record |= {"start": int(old["start"]), "players": len(old["hands"]), "pile": old["rest"]}
        record |= {"sizes": list(map(len, file.get("hands", ()))), "table": file.get("table", [])}
        records.append(_renewed(record | {"file": old.get("file") or ""}))
    if own_decks := [record["deck"] for record in records if isinstance(record["deck"], dict) and not record["file"]]:
        _box(store, own_decks[-1])  # a deck file that was loaded
    _add(store, records)


def _add(store: Store, versions: list[Json]) -> None:
    if not all(map(is_blank, versions)):
        store.add(f"record/{hashlib.sha256(json.dumps(versions[-1]).encode()).hexdigest()[:16]}", *versions)


def _renewed(old: Json) -> Json:
    """Then `bandida` was the assumed deck, a pile began after the last move, and a file with no seed was given 0."""
    steps = [step | {"draws": step["draws"] or []} for step in old["steps"]]
    record: Json = old | {"steps": steps}
    if record["deck"] == DEFAULT_DECK:
        entered = [*(card for step in steps for card in step["draws"]), *(card for card in old["pile"] if card != "?")]
        cards = Counter([*Record.from_json(record).setup.listed_cards, *map(parse_card, entered)])
        # A slip, or an exchanged card that came again, fits neither deck and must not decide between them.
        real, assumed = (Counter(built_in_decks()[name].cards) for name in (DEFAULT_DECK, ASSUMED_DECK))
        record["deck"] = default_deck_for((cards & (real | assumed)).elements())
    if old["pile"] and not old["whole"] and old["kind"] == "game":
        played = replay(Record.from_json(record | {"pile": []})).played  # it passes over the draws not needed
        draws = [card for step in played for card in step.draws]
        draws += [parse_card(card) for step in steps[len(played) :] for card in step["draws"]]
        top, *rest = old["pile"]
        record["pile"] = [*names(pile_of_draws([*draws, parse_card(top)])), *rest]
    file = json.loads(record["file"] or "{}")
    position = replay(Record.from_json(record)).position
    if file.get("reshuffle_seed") == 0 and not (position and position.reshuffled):
        record["file"] = json.dumps(file | {"reshuffle_seed": None})
    return record
