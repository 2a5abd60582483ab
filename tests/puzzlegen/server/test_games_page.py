"""Playing in a real Chromium, served by a real `bandida play`: what a static site does not have."""

import json
import re

from puzzlegen.generator.daily import daily
from puzzlegen.website.puzzle import Puzzle
from solver.files.deals import deal
from solver.files.game_file import from_json, load
from tests.puzzlegen.server.serving import TODAY
from tests.puzzlegen.server.test_store import RELEASES
from tests.puzzlegen.website.hands import HELD, Mouse

pytest_plugins = ["tests.browser"]

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def one_tunnel_left(**keys):
    """Won on par by the dead end, or with one card more by the straight tunnel first."""
    table = ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S", "W-x 1,1 S"]
    game = {"hands": [["W-E", "W-x", "NW-E"]], "pile": ["N-S", "S-N", "N-N", "S-E"], "table": table}
    claims = {"id": "short", "kind": "endgame", "par": 1, "max_cards": 2, "difficulty": "easy", "rating": 1}
    return game | claims | {"solution": ["W-x 2,0 E"]} | keys


def choose_file(page, url, document, name="a.json"):
    page.goto(f"{url}#/choose")
    file = {"name": name, "mimeType": "text/plain", "buffer": json.dumps(document).encode()}
    page.get_by_label("Play a file").set_input_files(file)


def play_file(page, url, document):
    choose_file(page, url, document)
    page.wait_for_selector("body[aria-busy=false] .hand")
    return Mouse(page)


def saved_file(page):
    with page.expect_download() as download:
        page.get_by_text("Save file").press("Enter")
    return load(download.value.path())


def press(page, label):
    page.get_by_role("button", name=label, exact=True).last.press("Enter")


def test_todays_puzzle_has_the_hints_the_causes_and_the_explanation_of_a_site(page, url, expect):
    page.clock.set_fixed_time(f"{TODAY}T12:00:00")
    Mouse(page).visit(url)
    for words in ("Ask again to hear why", "Ask again for the move", "Place the card where"):
        press(page, "Hint")
        expect(page.locator(".message")).to_contain_text(words)
    assert page.evaluate(HELD) in map(str, daily(TODAY).solution)
    press(page, "Solution")
    press(page, "Show the solution")
    expect(page.locator("dialog .message")).to_contain_text("Reasoning, step 1")

    play_file(page, url, one_tunnel_left()).play("NW-E 2,0 E")
    press(page, "Can I still win?")
    expect(page.locator(".message")).to_contain_text("Your last move lost the game")
    press(page, "See what went wrong")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text(re.compile("move 1", re.IGNORECASE))


def test_the_review_of_todays_lost_puzzle_says_first_that_it_ends_the_streak(page, url, expect):
    page.clock.set_fixed_time(f"{TODAY}T12:00:00")
    lost_daily = Puzzle.of_file(from_json(one_tunnel_left(moves=["NW-E 2,0 E"], max_cards=1)), "").to_json()
    page.route(f"**/games/daily/{TODAY}.json", lambda route: route.fulfill(json=lost_daily))
    page.route("**/api/analyse", lambda route: None)
    Mouse(page).visit(url)
    for answer in ("Not yet", "Show the review"):
        press(page, "See what went wrong")
        expect(page.locator("dialog[open]")).to_contain_text("it ends your streak")
        press(page, answer)
    page.wait_for_selector(".meanwhile")


def test_a_move_that_another_device_has_overtaken_is_said_not_to_be_made(page, url, store, expect):
    page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")  # so it looks for no changes
    mouse = play_file(page, url, one_tunnel_left())
    store.add(f"progress/{page.url.rpartition('/')[2]}", {"saved": {"moves": ["W-E 2,0 E"]}})
    mouse.play("NW-E 2,0 E")
    expect(page.locator(".message")).to_contain_text("on another device")
    assert list(map(str, saved_file(page).moves)) == ["W-E 2,0 E"]


def test_a_free_game_keeps_its_pile_hidden_and_goes_on_in_another_browser(page, phone, url, expect):
    mouse, game = Mouse(page), deal(7, players=2, rule="exchange_whole_hand")
    mouse.visit(f"{url}#/choose")
    page.click("text=Deal a free game")
    page.fill(".free [name=seed]", "7")
    page.select_option(".free [name=players]", "2")
    page.click("text=House rules")
    page.check("[value=exchange_whole_hand]")
    mouse.button("Deal")
    expect(page.locator(".pile")).to_contain_text("face down")
    mouse.play(first := game.legal_moves()[0])
    assert not page.locator(".pile [data-card]").count()
    played = saved_file(page)
    assert (played.hands, played.pile, played.rules, played.moves) == (game.hands, game.pile, game.rules, (first,))

    Mouse(phone).visit(f"{url}#/choose")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.tap("text=Free game 7: catch, 2 players, 1 placed, in play")
    expect(phone.locator(".score")).to_contain_text("1 card placed")
    page.keyboard.press("u")
    expect(phone.locator(".score")).to_contain_text("0 cards placed")


def test_a_hopeless_free_game_offers_its_cause_and_can_be_given_up(page, url, expect):
    hands, pile = [["NS-NE", "N-N", "SW-x"], ["SW-x", "N-E", "S-E"]], ["NS-N", "S-N", "SW-x", "NW-x", "SW-E", "W-x"]
    moves = ["N-N 1,-1 W", "S-E 0,2 N", "SW-x 1,2 S", "SW-x 2,0 S"]
    play_file(page, url, {"hands": hands, "pile": pile, "moves": moves, "face_down": True})
    press(page, "Why not?")
    expect(page.locator(".message")).to_contain_text("a hole too small for any card")
    assert not page.get_by_text("See what went wrong").count()
    page.route("**/api/analyse", lambda route: None)
    press(page, "Give up")
    press(page, "Give up")
    page.wait_for_selector(".meanwhile .card")
    page.reload()
    expect(page.locator(".result")).to_contain_text("Given up")
    page.goto(f"{url}#/games")
    expect(page.locator(".lines a")).to_contain_text("4 placed, given up")


def test_what_release_1_1_left_in_the_browser_is_taken_over_once(page, url, store, expect):
    sample = json.loads((RELEASES / "1.1/play-storage.json").read_text())
    page.goto(f"{url}icon.svg")
    page.evaluate("(held) => Object.assign(localStorage, held) && null", sample["storage"])
    page.goto(f"{url}#/free/7/escape/2/5/bandida")
    expect(page.locator(".score")).to_contain_text("1 card placed")
    assert saved_file(page).position == from_json(sample["saved"]["free"]).position
    store.delete(page.url.partition("#/")[2])
    page.goto(f"{url}?again#/games")
    expect(page.locator(".lines a")).to_have_count(6)


def test_markup_in_a_file_stays_text(page, url, expect):
    play_file(page, url, one_tunnel_left(id=MARKUP, title=MARKUP, lesson=MARKUP)).play("W-x 2,0 E")
    for part in ("#title", ".goal", ".share"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    choose_file(page, url, {"hands": [[MARKUP]], "pile": []}, "<i>.json")
    expect(page.locator(".lines a")).to_contain_text(MARKUP)
    expect(page.locator("#banners")).to_contain_text(f'<i>.json: Hand 1, card 1: "{MARKUP}" is not a card')
    assert not page.locator("img[src=x]").count()
