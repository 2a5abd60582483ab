"""The recorder in a real Chromium, served by a real `bandida play`."""

import re
from collections import Counter
from pathlib import Path

import pytest

from solver.files.deals import deal
from solver.files.deck_file import load_deck
from solver.files.game_file import from_json, load, loads
from solver.game.cards import parse_card
from solver.game.moves import parse_move
from solver.game.position import Mode
from tests.puzzlegen.server.recorder.onlooker import played_at_random, record_of_play
from tests.puzzlegen.server.recorder.people import Finger, Mouse
from tests.puzzlegen.server.recorder.storm import Storm
from tests.reference import rows

pytest_plugins = ["tests.browser"]

FAULTS = Path(__file__).parents[3] / "cases/faults"
REMEMBERED = {
    "hands": [["W-x", "N-S", "S-x"], ["N-x", "W-E", "NS-x"]],
    "pile": ["N-N", "S-E"],
    "rest_unknown": "bandida",
    "moves": ["W-x 2,0 E", "N-x 0,-1 W"],
}


@pytest.fixture
def mouse(page, url):
    (person := Mouse(page)).visit(f"{url}#/record")
    return person


@pytest.fixture
def finger(phone, url):
    (person := Finger(phone)).visit(f"{url}#/record")
    return person


@pytest.fixture(params=["mouse", "finger"])
def person(request):
    return request.getfixturevalue(request.param)


def test_a_final_table_is_copied_with_few_taps_and_rescued_with_the_rest_of_the_box(finger):
    game = load(FAULTS / "table-alone.json")
    finger.choose("We only have the final table")
    finger.set_up(mode=game.mode, start=game.start, deck="bandida-assumed")
    finger.presses = 0
    finger.follow_tunnels(game.opening.table)
    assert finger.presses <= 2.5 * len(game.table)
    finger.choose("Review")
    finger.page.frame_locator(".review iframe").get_by_text("Take back 1 card").first.wait_for()
    assert finger.page.locator(".review h2").bounding_box()["height"] < 30  # one line
    finger.choose("Close")
    assert (set(finger.saved().table), finger.saved().pile_known) == (set(game.table), False)
    finger.name("N-N")
    assert finger.saved().pile == (parse_card("N-N"),)


def test_a_whole_game_takes_few_presses_and_its_list_stays_in_view(mouse, store, url):
    game = from_json(rows("lost-games")[9])  # three players

    def latest_is_in_view():
        assert mouse.sees(".rec-history [aria-current]")

    mouse.set_up(deck="bandida-assumed")
    mouse.enter_game(game.after(0))
    mouse.presses, stretches = 0, [(0, 6), (12, 16), (28, 30), (34, 37), (60, len(game.moves))]
    for first, last in stretches:  # both alarms, exchanges, a pass, a map and the end; between them nothing is new
        if first:
            store.add(f"record/{first}", record_of_play(game.after(first)) | {"deck": "bandida-assumed"})
            mouse.visit(f"{url}#/record/{first}")
        mouse.enter_moves(game.after(last), first, latest_is_in_view)
        assert len(store.read(mouse.page.url.partition("#/")[2]).value["steps"]) == last
        assert not mouse.page.locator("[data-note=surprise], .fault").count()
    assert mouse.presses <= 2.5 * sum(last - first for first, last in stretches)
    assert mouse.prompt.startswith("Lost.")
    saved = mouse.saved()
    assert (saved.position.table, saved.position.hands) == (game.position.table, game.position.hands)
    assert (saved.hands, len(saved.moves)) == (game.hands, len(game.moves))


def test_the_box_is_set_up_once_and_serves_the_next_game_a_free_game_and_the_commands(finger, url):
    finger.choose("My box")
    finger.press('[data-kind=map] [data-card="NW-N:map"]')
    finger.press('dialog [data-card="N-N:map"]')
    finger.press('[aria-label="One more dynamite"]')
    finger.press('dialog [data-card="W-x:dynamite"]')
    finger.press('[aria-label="One fewer S-x"]')
    box = load_deck(finger.downloaded("Save as a deck file"))
    changed = Counter(map(str, box.cards))
    changed.subtract(map(str, load_deck().cards))
    moved, added = {"NW-N:map": -1, "NW-N": 1, "N-N": -1, "N-N:map": 1}, {"W-x": -1, "W-x:dynamite": 1}
    assert {card: by for card, by in changed.items() if by} == moved | added | {"S-x": -1}
    finger.choose("Close")
    finger.select(players=1)
    finger.name("W-x", "N-S", "W-E:shovel")
    finger.go("New record")
    finger.reload()

    hand = ["W-x:dynamite", "NS-ES:dynamite", "NW-ES:dynamite"]
    finger.name(*hand)
    finger.take_offer("W-x:dynamite 2,0 E")
    finger.press(".rec-picker [data-move^=NS-ES]")
    assert not finger.page.locator("[data-note=surprise]").count()
    assert load_deck(finger.downloaded("Save file")).cards == box.cards

    finger.page.goto(f"{url}#/choose")
    finger.page.get_by_text("Deal a free game").press("Enter")
    finger.page.fill("[name=seed]", "3")
    finger.page.press("[name=seed]", "Enter")
    dealt = deal(3, deck=box).hands[0]
    assert dealt != deal(3).hands[0]
    for card in dealt:
        finger.page.wait_for_selector(f'main [data-card="{card}"]')


def test_the_box_opened_from_the_list_leaves_the_latest_record_alone(mouse, url, store):
    mouse.name("W-x")
    before = store.listed("record")
    mouse.visit(f"{url}#/record/deck")
    mouse.press('[aria-label="One fewer W-x"]')
    assert (store.read("box").value["W-x"], store.listed("record")) == (load_deck().counts()["W-x"] - 1, before)


def test_a_card_that_the_deck_lacks_is_queried_in_view_and_joins_the_box_only_when_asked(finger, store):
    finger.select(players=1, object="map")
    finger.name("N-N:map")
    assert finger.sees("[data-note=surprise]")
    finger.choose("A slip")
    assert finger.page.get_attribute("[aria-current]", "data-path") == "hands/0/0"
    finger.choose("Cancel")
    finger.go("New record")
    assert store.read("box").value is None
    finger.select(object="map")
    finger.name("N-N:map")
    finger.choose("Our box has it")
    finger.choose("Undo")
    finger.choose("Undo")
    finger.name("W-x")
    finger.go("New record")
    finger.name("N-N:map")
    assert (finger.entries(), finger.page.locator("[data-note]").count()) == ({"hands/0/0": "N-N:map"}, 0)


def test_the_question_shows_every_card_that_its_answer_adds_to_the_box(finger, store):
    finger.select(players=1, object="map")
    finger.name("N-N:map")
    finger.select(object="dynamite")
    finger.name("W-x:dynamite")
    assert finger.page.locator("[data-note=surprise] .face").count() == 2
    finger.choose("Our box has them")
    assert {"N-N:map", "W-x:dynamite"} <= store.read("box").value.keys()


def test_a_card_of_a_final_table_is_moved_and_taken_off_and_only_what_can_lie_there_is_offered(mouse):
    game = from_json({"table": ["W-x 2,0 E", "W-x 0,-1 N", "S-N 0,1 W"], "hands": [[]], "pile": ["W-x"]})
    mouse.open_file(game)
    mouse.touch((1, -1))
    offered = mouse.page.eval_on_selector_all(".rec-picker [data-move]", "all => all.map((one) => one.dataset.move)")
    cards = set(load_deck().cards_for(Mode.LOVERS)) - {
        parse_card("W-x"),
        parse_card("S-N"),
    }  # the deck has no more of these
    fitting = {place for card in cards for place in game.opening.table.placements(card) if (1, -1) in place.cells}
    assert sorted(map(parse_move, offered)) == sorted(fitting)

    mouse.touch((3, 0))
    mouse.choose("Move or turn it")
    mouse.touch((3, 2))
    mouse.take_offer("W-x 3,2 S")
    mouse.choose("Table done")
    assert "No tunnel leads" in mouse.prompt
    mouse.touch((3, 2))
    mouse.choose("Take it off")
    assert mouse.saved().table == game.table[1:]


def test_a_file_opens_as_it_is_whatever_became_of_it_and_whatever_its_pile(mouse):
    game = from_json(REMEMBERED)
    mouse.open_file(game)
    as_opened = mouse.entries()
    mouse.press('[data-path="hands/1/2"]')
    mouse.choose("Delete it")
    assert "Player 2 was dealt" in mouse.prompt
    mouse.name("SW-x")
    mouse.set_up(players=3)
    mouse.name("NW-x", "NW-x", "NW-x")
    edited = mouse.entries()
    mouse.open_file(game)
    assert (mouse.entries(), mouse.saved()) == (as_opened, game)
    with mouse.page.expect_response("**/api/record/view"):
        mouse.page.go_back()
    mouse.settle()
    assert mouse.entries() == edited

    whole = played_at_random(deal(4, players=2), 6)
    mouse.open_file(whole)
    assert mouse.saved() == whole
    mouse.press('.rec-one [data-path="pile/30"]')
    assert mouse.page.text_content('.rec-one [data-path="pile/30"]') == "31"
    mouse.choose("Insert before it")
    mouse.name("N-N")
    assert mouse.saved().pile == (*whole.pile[:30], parse_card("N-N"), *whole.pile[30:])


def test_the_set_up_deletes_nothing_and_takes_every_house_rule(mouse):
    backpack = {"hands": [["NSW-E:backpack", "W-x", "N-S"], ["N-x"] * 3], "pile": ["N-N", "S-x"]}
    backpack["rest_unknown"] = load_deck().counts() | {"W-x": 5}
    game = from_json(REMEMBERED | backpack | {"moves": ["NSW-E:backpack 2,0 E"], "rules": {"objects_at_once": True}})
    mouse.open_file(game)
    mouse.choose("Set-up")
    for _ in range(2):
        mouse.press("[name=objects_at_once]")
    mouse.select(players=1, deck="bandido")
    mouse.select(players=2, deck="that of this record")
    mouse.choose("Close")
    assert mouse.saved() == game

    stuck = {"hands": [["x-x", "x-x:map"]], "pile": ["W-x", "W-x", "N-x", "S-x"]}
    mouse.open_file(stuck)
    mouse.choose("Set-up")
    mouse.press("[name=exchange_whole_hand]")
    mouse.choose("Close")
    assert not mouse.page.get_by_text("Exchange these").count()
    mouse.name("x-x:map", "x-x")
    saved = mouse.saved()
    assert (saved.rules.names, str(saved.moves[0])) == (("exchange_whole_hand",), "exchange x-x:map x-x")


def test_a_move_is_corrected_where_it_lay_and_an_entered_pile_is_solved(mouse):
    mouse.open_file(REMEMBERED | {"hands": [["W-x", "N-x", "S-x"]]})
    mouse.press('[data-path="steps/0"]')
    assert mouse.page.get_attribute(".rec-was[data-move]", "data-move") == "W-x 2,0 E"
    mouse.take_offer("W-x 0,-1 N")
    assert "Move 2 no longer works: cell 0,-1 is already covered" in mouse.prompt
    mouse.take_offer("S-x 2,0 S")
    mouse.choose("Enter the pile")
    mouse.name("W-x", "N-x", "S-x", "NS-x")
    mouse.choose("That is all we know")
    mouse.choose("Solve")
    mouse.page.frame_locator("iframe").get_by_text("From here: Solvable").wait_for()
    mouse.choose("Close")
    mouse.press(".rec-picker [data-move]")
    assert [mouse.entries()[path] for path in ("pile/0", "pile/2", "pile/3")] == ["N-N", "W-x", "N-x"]
    pile = mouse.saved().pile
    mouse.press('[data-path="steps/2"]')
    mouse.choose("Delete it")
    assert mouse.saved().pile == pile


def test_a_double_click_enters_one_card_and_a_later_click_another(person):
    device = person.page.context.new_cdp_session(person.page)
    box = person.page.locator('.rec-picker [data-card="W-x"]').bounding_box()
    point, start = {"x": box["x"] + 20, "y": box["y"] + 10}, person.page.evaluate("Date.now() / 1000")
    for count, second in (1, 0), (2, 0.15), (1, 0.7):  # with their own times, a slow machine does not pull them apart
        for offset, by_mouse, by_finger in (0, "mousePressed", "touchStart"), (0.03, "mouseReleased", "touchEnd"):
            when = {"timestamp": start + second + offset}
            if isinstance(person, Finger):
                device.send(
                    "Input.dispatchTouchEvent", when | {"type": by_finger, "touchPoints": [point][bool(offset) :]}
                )
            else:
                press = {"type": by_mouse, "button": "left", "clickCount": count}
                device.send("Input.dispatchMouseEvent", when | point | press)
        person.page.wait_for_selector(".rec[aria-busy=false] [data-path]")
    person.page.wait_for_selector('.rec[aria-busy=false] [data-path="hands/0/1"]')
    person.settle()
    person.name("NS-ES")
    assert list(person.entries().values()) == ["W-x", "W-x", "NS-ES"]


def test_the_review_fits_and_takes_the_keys_at_once_and_a_hopeless_game_offers_its_cause(mouse):
    page = mouse.page
    mouse.open_file(rows("lost-challenges")[0]["game"])
    mouse.choose("Review")
    report = page.frame_locator(".review iframe")
    report.locator("#hands svg").first.wait_for()
    frame = page.locator(".review iframe").bounding_box()
    for part in ("#board", "#note", "#hands"):
        box = report.locator(part).bounding_box()
        assert frame["y"] <= box["y"] < box["y"] + box["height"] <= frame["y"] + frame["height"] <= 800
    shown = report.locator("#title").inner_text()
    page.keyboard.press("ArrowRight")
    report.locator("#title").filter(has_not_text=shown).wait_for()
    page.keyboard.press("Escape")
    page.wait_for_selector("dialog", state="detached")
    mouse.settle()

    mouse.open_file({"table": ["NSW-N 2,0 E"], "hands": [["W-x", "W-x"]], "pile": ["W-x"], "max_cards": 2})
    mouse.choose("Why?")
    assert "the marked squares need a card each" in page.text_content("[data-note=hopeless]")
    assert page.locator(".culprit").count() > 2


def test_a_double_click_on_review_opens_one_which_shows_the_ending_at_once_and_back_closes_it(mouse):
    page = mouse.page
    mouse.open_file(load(FAULTS / "forced-into-a-hole.json"))
    entries, asked = mouse.entries(), []
    page.route("**/api/analyse", lambda route: asked.append(route))  # the ratings never end
    page.eval_on_selector("[name=next]", "(review) => [review.click(), review.click()]")
    page.wait_for_selector(".meanwhile .culprit")
    assert "marked square" in page.text_content(".meanwhile h3")
    assert (page.locator("dialog").count(), len(asked)) == (1, 1)
    page.go_back()
    page.wait_for_selector("dialog", state="detached")
    assert mouse.entries() == entries


def test_a_forgotten_draw_is_named_when_it_is_played_and_till_then_the_record_is_saved_and_reviewed(finger):
    finger.open_file(REMEMBERED)
    finger.take_offer("S-x 0,1 W")
    assert len(finger.saved().moves) == 2
    finger.choose("We don't remember")
    finger.press(".rec-picker [data-move]")
    finger.name("NW-x")
    finger.page.route("**/api/analyse", lambda route: None)
    address, places = finger.page.url, finger.page.evaluate("navigation.currentEntry.index")
    finger.choose("Review")
    finger.page.go_back()
    finger.settle()
    assert (finger.page.url, finger.page.locator("dialog").count()) == (address, 0)
    finger.choose("Review")
    with finger.page.expect_request("**/api/analyse") as asked:
        finger.choose("The table")
    assert len(loads(asked.value.post_data_json["text"]).table) == 4
    finger.choose("Close")
    assert finger.page.evaluate("navigation.currentEntry.index") == places  # so no later Back is spent on a dialog
    finger.choose("Name the forgotten card")
    finger.name("SW-x")
    assert list(map(str, finger.saved().pile)) == ["N-N", "S-E", "SW-x", "NW-x"]


def test_the_ladder_is_offered_in_the_mode_catch_and_changes_it(mouse):
    mouse.choose("We only have the final table")
    mouse.press('.rec-picker [data-move^="W-x:ladder"]')
    assert "the mode is now escape" in mouse.page.text_content("[data-note=notice]")
    assert (mouse.saved().mode, mouse.saved().pile_known) == ("escape", False)


def test_a_face_down_pile_stays_down_and_a_closed_table_is_won(mouse):
    game = load(FAULTS / "face-down.json")
    mouse.open_file(game)
    mouse.press(".rec-picker [data-move]")
    assert [path for path in mouse.entries() if path.startswith("pile")] == ["pile/0"]  # which was drawn
    assert not mouse.page.get_by_text("Enter the pile").is_enabled()
    assert (mouse.saved().pile, mouse.saved().extra) == (game.pile, game.extra)
    mouse.open_file(load(FAULTS / "closed-table.json"))
    assert mouse.prompt.startswith("Won.")


def test_two_files_in_two_tabs_stay_apart_and_both_are_listed(mouse, url):
    (other := Mouse(mouse.page.context.new_page())).visit(f"{url}#/record")
    games = from_json(REMEMBERED), played_at_random(deal(4), 3)
    for person, game in zip((mouse, other), games, strict=True):
        person.open_file(game)
    mouse.reload()
    assert (mouse.saved(), other.saved()) == games
    mouse.page.get_by_text("Your games").press("Enter")
    mouse.page.wait_for_selector(".own-games")
    assert re.findall(r"\d moves", mouse.page.inner_text("main")) == ["3 moves", "2 moves"]
    mouse.page.get_by_text("Delete").first.press("Enter")
    mouse.page.locator("dialog .primary").press("Enter")
    mouse.page.wait_for_selector("text=3 moves", state="detached")


def test_random_edits_tabs_failures_and_kills_lose_nothing_and_change_neither_the_pile_nor_the_box(new_page, tmp_path):
    with Storm(new_page(viewport={"width": 1080, "height": 480}), tmp_path, seed=1) as storm:
        storm.blow(16, storm.kill_the_server)
        storm.enter_some_of_the_pile()
        storm.blow(8)
        assert storm.done["stale click"]
        assert {"hands/1/2", "steps/1", "pile/3"} <= {path for entries, _ in storm.steps for path in entries}
        for state in storm.steps[-2::-1]:
            storm.person.page.keyboard.press("u")
            storm.person.settle()
            assert storm.state() == state
        storm.person.page.keyboard.press("u")  # one too many
        storm.person.settle()
        assert storm.state() == storm.steps[0]
        for _ in storm.steps:
            storm.person.page.keyboard.press("r")
        storm.person.settle()
        assert storm.state() == storm.steps[-1]
