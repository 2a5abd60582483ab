"""The recorder in a real Chromium, served by a real `bandida play`."""

import json
import re
import urllib.error
import urllib.request
from collections import Counter

import pytest

from solver.files.deals import deal
from solver.files.deck_file import load_deck
from solver.files.game_file import from_json
from solver.game.cards import parse_card
from solver.game.moves import parse_move
from tests.puzzlegen.server.recorder.onlooker import played_at_random
from tests.puzzlegen.server.recorder.people import Finger, Mouse
from tests.puzzlegen.server.recorder.storm import Storm
from tests.puzzlegen.server.serving import TODAY, playing
from tests.reference import rows

pytest_plugins = ["tests.browser"]

REMEMBERED = {
    "hands": [["W-x", "N-S", "S-x"], ["N-x", "W-E", "NS-x"]],
    "pile": ["N-N", "S-E"],
    "rest_unknown": "bandida",
    "moves": ["W-x 2,0 E", "N-x 0,-1 W"],
}


@pytest.fixture(scope="module")
def url():
    with playing() as (address, _):
        yield address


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


def test_a_final_table_of_50_cards_ends_in_its_rescue(person, record_property):
    game = from_json(rows("final-tables")[0])
    person.choose("We only have the final table")
    person.select(mode=game.mode, start=game.start)
    if isinstance(person, Finger):
        person.follow_tunnels(game.opening.table)
    else:
        for place in sorted(game.table, key=lambda place: abs(place.cell[1])):  # row by row, whatever the tunnels do
            person.lay_anywhere(place)
        person.choose("Table done")
    person.name(*game.hands[0])
    person.choose("Find the rescue")
    record_property("presses a card", round(person.presses / len(game.table), 2))
    assert len(game.table) >= 50
    assert person.presses <= 2.5 * len(game.table)

    report = person.page.frame_locator(".rec-review iframe")
    assert re.search(r"(1|one) card", report.locator("h1").inner_text(), re.IGNORECASE)
    assert person.page.locator(".rec-review h2").bounding_box()["height"] < 30  # one line
    person.choose("Close")
    saved = person.saved()
    assert (set(saved.table), saved.pile, saved.moves) == (set(game.table), game.hands[0], ())


def test_a_whole_game_takes_few_presses_and_its_list_stays_in_view(person, record_property):
    game = from_json(rows("lost-games")[9])  # three players, with maps, exchanges, both alarms and a pass

    def latest_is_in_view():
        assert person.sees(".rec-history [aria-current]")

    person.enter_game(game, after_each=latest_is_in_view)
    record_property("presses a card", round(person.presses / game.position.placed, 2))
    assert person.presses <= (3.5 if isinstance(person, Finger) else 3) * game.position.placed
    assert person.prompt.startswith("Lost.")
    saved = person.saved()
    assert (saved.position.table, saved.position.hands) == (game.position.table, game.position.hands)
    assert (saved.hands, len(saved.moves)) == (game.hands, len(game.moves))


def test_the_box_is_set_up_once_and_serves_the_next_game_a_free_game_and_the_commands(person, url):
    person.choose("My box")
    person.press('[data-kind=map] [data-card="NS-NS:map"]')
    person.press('dialog [data-card="N-N:map"]')
    person.press('[aria-label="One more dynamite"]')
    person.press('dialog [data-card="W-x:dynamite"]')
    person.press('[aria-label="One fewer S-x"]')
    box = load_deck(person.downloaded("Save as a deck file"))
    changed = Counter(map(str, box.cards))
    changed.subtract(map(str, load_deck().cards))
    moved, added = {"NS-NS:map": -1, "NS-NS": 1, "N-N": -1, "N-N:map": 1}, {"W-x": -1, "W-x:dynamite": 1}
    assert {card: by for card, by in changed.items() if by} == moved | added | {"S-x": -1}
    person.choose("Close")
    person.select(players=1)
    person.name("W-x", "N-S", "W-E:shovel")
    person.choose("New record")
    person.reload()

    hand = ["W-x:dynamite", "N-S:dynamite", "NW-N:dynamite"]
    person.name(*hand)
    person.take_offer("W-x:dynamite 2,0 E")
    person.press(".rec-picker [data-move^=N-S]")
    assert not person.page.locator("[data-note=surprise]").count()
    assert load_deck(person.downloaded("Save file")).cards == box.cards

    person.page.goto(f"{url}#/choose")
    person.page.select_option("select[name=deck]", label="My box")
    person.page.fill("[name=seed]", "3")
    person.page.press("[name=seed]", "Enter")
    dealt = deal(3, deck=box).hands[0]
    assert dealt != deal(3).hands[0]
    for card in dealt:
        person.page.wait_for_selector(f'main [data-card="{card}"]')


def test_a_card_that_the_deck_lacks_is_queried_in_view_and_kept_for_the_next_record(finger):
    finger.select(players=1, object="map")
    finger.name("N-N:map")
    assert finger.sees("[data-note=surprise]")
    finger.choose("A slip")
    assert finger.page.get_attribute("[aria-current]", "data-path") == "hands/0/0"
    finger.choose("Cancel")
    finger.choose("New record")
    finger.name("N-N:map")
    assert (finger.entries(), finger.page.locator("[data-note]").count()) == ({"hands/0/0": "N-N:map"}, 0)


def test_a_card_of_a_final_table_is_moved_and_taken_off_and_only_what_can_lie_there_is_offered(mouse):
    game = from_json({"table": ["W-x 2,0 E", "W-x 0,-1 N", "S-N 0,1 W"], "hands": [[]], "pile": ["W-x"]})
    mouse.open_file(game)
    mouse.touch((1, -1))
    offered = mouse.page.eval_on_selector_all(".rec-picker [data-move]", "all => all.map((one) => one.dataset.move)")
    cards = set(load_deck().cards) - {parse_card("W-x"), parse_card("S-N")}  # the deck has no more of these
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
    mouse.choose("Earlier records")
    mouse.choose("Open")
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
    backpack = {"hands": [["SW-S:backpack", "W-x", "N-S"], ["N-x"] * 3], "pile": ["N-N", "S-x"]}
    backpack["rest_unknown"] = load_deck().counts() | {"W-x": 5}
    game = from_json(REMEMBERED | backpack | {"moves": ["SW-S:backpack 2,0 E"], "rules": {"objects_at_once": True}})
    mouse.open_file(game)
    mouse.choose("Set-up")
    for _ in range(2):
        mouse.press("[name=objects_at_once]")
    mouse.select(players=1, deck="bandido")
    mouse.select(players=2, deck="file")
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
    mouse.page.wait_for_selector("dialog >> text=From here it can be won")
    mouse.choose("Close")
    mouse.press(".rec-picker [data-move]")
    assert [mouse.entries()[path] for path in ("steps/0/draws/0", "steps/2/draws/0", "pile/0")] == ["N-N", "W-x", "N-x"]


def test_a_double_click_enters_one_card(person):
    device = person.page.context.new_cdp_session(person.page)
    box = person.page.locator('.rec-picker [data-card="W-x"]').bounding_box()
    point, start = {"x": box["x"] + 20, "y": box["y"] + 10}, person.page.evaluate("Date.now() / 1000")
    for count in (1, 2):  # the presses bring their own times, so a slow machine does not pull them apart
        for offset, by_mouse, by_finger in (0, "mousePressed", "touchStart"), (0.03, "mouseReleased", "touchEnd"):
            when = {"timestamp": start + 0.15 * count + offset}
            if isinstance(person, Finger):
                device.send(
                    "Input.dispatchTouchEvent", when | {"type": by_finger, "touchPoints": [point][bool(offset) :]}
                )
            else:
                press = {"type": by_mouse, "button": "left", "clickCount": count}
                device.send("Input.dispatchMouseEvent", when | point | press)
        person.page.wait_for_selector(".rec[aria-busy=false] [data-path]")
    person.name("NS-ES")
    assert list(person.entries().values()) == ["W-x", "NS-ES"]


def test_the_review_fits_and_takes_the_keys_at_once_and_a_hopeless_game_offers_its_cause(mouse):
    page = mouse.page
    mouse.open_file(rows("lost-challenges")[0]["game"])
    mouse.choose("Review")
    report = page.frame_locator(".rec-review iframe")
    report.locator("#hands svg").first.wait_for()
    frame = page.locator(".rec-review iframe").bounding_box()
    for part in ("#board", "#note", "#hands"):
        box = report.locator(part).bounding_box()
        assert frame["y"] <= box["y"] < box["y"] + box["height"] <= frame["y"] + frame["height"] <= 800
    shown = report.locator("#title").inner_text()
    page.keyboard.press("ArrowRight")
    report.locator("#title").filter(has_not_text=shown).wait_for()
    page.keyboard.press("Escape")
    page.wait_for_selector("dialog", state="detached")

    mouse.open_file({"table": ["NSW-N 2,0 E"], "hands": [["W-x", "W-x"]], "pile": ["W-x"], "max_cards": 2})
    mouse.choose("Why?")
    assert "the marked cells need a card each" in page.text_content("[data-note=hopeless]")
    assert page.locator(".culprit").count() > 2


def test_what_the_first_release_left_in_the_browser_opens_with_its_steps_to_undo(page, url):
    # As that release stored them: a deck file was loaded into one record, then a game file was opened and played on.
    blank = {"mode": "escape", "start": "6", "deck": {"W-x": 9, "N-S": 9}, "rules": {"play_out_hands": True}}
    first = blank | {"hands": [["W-x"], []], "steps": [], "rest": []}
    file = {"table": ["W-x 0,1 S"], "hands": [["W-x", "N-S"]], "pile": [], "rest_unknown": "bandida", "max_cards": 9}
    last = {"mode": "catch", "start": 5, "deck": "bandida", "rules": {}, "hands": file["hands"], "rest": ["S-x"]}
    last |= {"steps": [{"move": "W-x 2,0 E", "draws": ["N-N", "N-x"]}], "file": json.dumps(file)}
    page.goto(f"{url}icon.svg")
    stored = {"bandida/recording": json.dumps(last), "bandida/recording/earlier": json.dumps([first])}
    page.evaluate("(stored) => Object.assign(localStorage, stored) && null", stored)
    (mouse := Mouse(page)).visit(f"{url}#/record")
    assert mouse.saved() == from_json(file | {"pile": ["N-N", "N-x", "S-x"], "moves": ["W-x 2,0 E"]})
    mouse.choose("Undo")
    mouse.name("N-S", "W-x", "N-S", "W-x", "N-S")
    saved = mouse.saved()
    assert (saved.mode, saved.start, saved.rules.names) == ("escape", 6, ("play_out_hands",))
    assert Counter(map(str, saved.rest_unknown.cards)) == blank["deck"] | {"W-x:ladder": 1}


def test_a_week_prints_with_and_without_its_answers_and_a_bad_address_gets_a_page(page, url):
    page.goto(f"{url}#/daily/{TODAY}")
    page.get_by_role("button", name="Print").click()
    links = page.eval_on_selector_all("dialog a", "all => all.map((link) => link.href)")
    day, bare_day, week, bare_week = (urllib.request.urlopen(link).read().decode() for link in links)
    assert sorted(set(re.findall(r"2027-03-\d\d", week))) == ["2027-03-08", "2027-03-09", TODAY]
    assert ["Answer" in sheets for sheets in (day, bare_day, week, bare_week)] == [True, False, True, False]
    for address in ("week/2027-03-15", "week/soon", "pack/nothing", "daily/2027-03-10?answers=maybe", "nothing"):
        with pytest.raises(urllib.error.HTTPError) as refusal:
            urllib.request.urlopen(f"{url}sheets/{address}")
        with refusal.value as answer:
            assert (answer.code, answer.headers.get_content_type()) == (400, "text/html")


def test_random_edits_reloads_tabs_and_failures_lose_nothing_and_undo_brings_back_every_step(page, url):
    storm = Storm(page, url, seed=1)
    storm.blow(36)
    storm.press_any("text=New record")
    storm.press_any("[name=table]")
    storm.blow(14)
    assert len(storm.done) == 8
    assert len(storm.steps) > 40
    assert {"hands/1/2", "steps/2/draws/0", "table/1"} <= {path for entries, _ in storm.steps for path in entries}
    for entries, desk in storm.steps[-2:0:-1]:
        storm.person.page.keyboard.press("u")
        storm.person.settle()
        assert storm.state() == (entries, desk)
    storm.person.choose("Undo")
    assert storm.person.entries() == {}
    storm.person.page.eval_on_selector(
        "[name=redo]", "(redo, times) => { while (times--) redo.click(); }", len(storm.steps)
    )
    storm.person.settle()
    assert storm.state() == storm.steps[-1]
