"""The page in a real Chromium, served by the real `bandida play`. test_static_site.py has what needs no server."""

import json
import re

import pytest

from puzzlegen.challenges.shipped import pack
from puzzlegen.generator.daily import daily
from solver.files.deals import deal
from solver.files.game_file import from_json, load
from tests.puzzlegen.server.serving import TODAY, playing
from tests.puzzlegen.website.hands import HELD, PICKED, Finger, Keyboard, Mouse
from tests.puzzlegen.website.moments import DECISIONS, moment
from tests.reference import rows

pytest_plugins = ["tests.browser"]

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
START_CLOSERS = ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S", "W-x 1,1 S", "W-x 2,0 E"]


@pytest.fixture(scope="module")
def url(chromium):
    with playing() as (address, _):
        yield address


def one_tunnel_left(**keys):
    """Won on par by the dead end, or with one card more by the straight tunnel first."""
    game = {"hands": [["W-E", "W-x", "NW-E"]], "pile": ["N-S", "S-N", "N-N", "S-E"], "table": START_CLOSERS[:4]}
    claims = {"id": "short", "kind": "endgame", "par": 1, "max_cards": 2, "difficulty": "easy", "rating": 1}
    return game | claims | {"solution": ["W-x 2,0 E"]} | keys


def pile_on_show(page):
    return page.eval_on_selector_all(".pile [data-card]", "all => all.map((item) => item.dataset.card)")


def saved_file(page):
    with page.expect_download() as download:
        page.get_by_text("Save file").press("Enter")
    return download.value.path()


def test_todays_puzzle_is_won_by_clicks_and_ticked_in_the_calendar(page, url, expect):
    challenge, mouse = daily(TODAY), Mouse(page)
    mouse.visit(url)
    assert pile_on_show(page) == list(map(str, challenge.game.pile))
    assert page.locator(".hand svg, .others svg").count() == sum(map(len, challenge.game.hands))
    mouse.play(*challenge.solution)
    line = f"Bandida #100 ({challenge.difficulty}): won with {challenge.par} cards, on par, no hints"
    expect(page.locator(".share")).to_have_text(line)
    assert "solution" not in load(saved_file(page)).extra
    mouse.button("More puzzles")
    expect(page.locator(".calendar .solved")).to_have_attribute("href", f"#/daily/{TODAY}")


def test_what_release_1_0_left_in_the_browser_still_opens(page, url, expect):
    kept = {
        "game/58989a55cacd4543e65b": {"moves": ["SW-N 0,1 S", "NW-E 1,2 N"], "hints": 2, "peeked": False},
        "game/f509f8c0e5060eabca20": {"moves": ["N-x 0,-1 W"], "hints": 0, "peeked": False},
        "solved": {"pack/tutorial/2": "par", "daily/2027-03-09": "won"},
        "file": json.dumps(one_tunnel_left()),
        "welcomed": True,
    }
    mouse = Mouse(page)
    mouse.visit(f"{url}#/choose")
    page.evaluate(
        "(kept) => Object.entries(kept).map(([k, v]) => localStorage[`bandida/${k}`] = JSON.stringify(v))", kept
    )
    mouse.reload()
    expect(page.locator(".solved")).to_have_text(["9✓", "2. Make a loop★"])
    mouse.visit(f"{url}#/daily/2026-12-01")
    mouse.play("W-x:ladder 1,3 S")
    expect(page.locator(".share")).to_contain_text("3 cards, on par, 2 hints")
    mouse.visit(f"{url}#/free/7/escape/2/5/bandida")
    expect(page.locator(".score")).to_contain_text("1 placed")
    mouse.visit(f"{url}#/file")
    expect(page.locator("#title")).to_contain_text("short")


def test_a_newcomer_is_led_through_the_tutorial_on_a_phone(phone, url, expect):
    finger, lesson = Finger(phone), pack("tutorial").challenges[0]
    finger.visit(url)
    finger.button("Start with the tutorial")
    expect(phone.locator(".goal")).to_contain_text(lesson.lesson)
    finger.play(*lesson.solution)
    finger.button("Next puzzle")
    expect(phone.locator("#title")).to_contain_text("Tutorial 2")
    for address in ("choose", "free/1/lovers/4/6/bandida"):
        finger.visit(f"{url}#/{address}")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert phone.locator(".others .face").last.bounding_box()["width"] >= 60


@pytest.mark.parametrize(
    ("hand", "decisions"), [(Mouse, DECISIONS), (Keyboard, ["exchange", "pass", "map", "bandido-5"])]
)
def test_each_special_decision_has_a_control(page, url, hand, decisions):
    player = hand(page)
    for decision in decisions:
        game, move = moment(decision)
        player.open_file(url, game)
        player.play(move)
        after = game.play(move).position
        assert load(saved_file(page)).position == after, decision
        assert pile_on_show(page) == list(map(str, after.pile))


def test_flip_shows_the_other_side_in_the_hand(page, url, expect):
    mouse, face = Mouse(page), page.locator(f"{PICKED} .face")
    mouse.open_file(url, {"hands": [["NSW-NES:bandido"]], "pile": ["W-x"]})
    mouse.press(".hand button")
    before = face.inner_html()
    mouse.button("Flip")
    expect(face).to_have_attribute("aria-label", "NS-NES:bandido")
    assert face.inner_html() != before


def test_a_map_that_would_cut_a_card_off_marks_that_card(page, url, expect):
    table = ["W-E 2,0 E", "W-E 4,0 E", *START_CLOSERS[:2]]
    game = {"hands": [["W-E:map"]], "pile": ["W-x", "N-S", "S-N", "N-N"], "table": table, "moves": ["W-E:map 0,1 S"]}
    mouse = Mouse(page)
    mouse.open_file(url, game)
    for cell in ((2, 0), (0, -1), (1, -1)):
        mouse.touch(cell)
    expect(page.locator(".message")).to_contain_text("would cut the card marked")
    expect(page.locator("[name=confirm]")).to_be_disabled()
    marked, (x, _) = page.locator(".stranded").bounding_box(), mouse.on_screen((4.5, 0))
    assert marked["x"] + marked["width"] / 2 == pytest.approx(x, abs=3)
    mouse.play("remove 0,-1 4,0")  # the first click takes a card back
    expect(page.locator(".score")).to_contain_text("4 open tunnels")


def test_hints_come_in_steps_and_the_solution_counts_against_the_next_win_only(page, url, expect):
    mouse, share = Mouse(page), page.locator(".share")
    mouse.open_file(url, one_tunnel_left())
    mouse.play("W-E 2,0 E")  # off the challenge's own solution, so the solver is asked
    mouse.button("Hint")
    expect(page.locator(".message")).to_contain_text("Ask again for a card")
    mouse.button("Hint")
    expect(page.locator(PICKED)).to_have_attribute("data-card", "W-x")
    assert page.evaluate(HELD) is None
    mouse.button("Hint")
    assert page.evaluate(HELD) == "W-x 4,0 E"
    page.keyboard.press("Enter")
    mouse.button("Solution")
    expect(page.locator("dialog .ghost")).to_have_attribute("data-move", "W-x 2,0 E")
    page.keyboard.press("ArrowRight")
    expect(page.locator("dialog .score")).to_contain_text("0 open tunnels")
    page.keyboard.press("Escape")
    expect(share).to_contain_text("2 cards, 1 over par, 2 hints")
    mouse.button("Try for par")
    mouse.play("W-x 2,0 E")
    expect(share).to_contain_text("on par, after seeing the solution")


def test_a_lost_game_opens_its_analysis_and_the_share_line_says_so(page, url, expect):
    mouse = Mouse(page)
    mouse.open_file(url, one_tunnel_left())
    mouse.play("NW-E 2,0 E", "W-x 4,0 E")
    expect(page.locator(".result")).to_contain_text("limit of 2 cards")
    mouse.button("See what went wrong")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text(re.compile("move 1", re.IGNORECASE))
    mouse.reload()
    mouse.button("Try again")
    mouse.play("W-x 2,0 E")
    expect(page.locator(".share")).to_contain_text("after seeing the solution")


def test_leaving_a_solution_that_is_being_sought_drops_the_question(page, url, expect):
    mouse = Mouse(page)
    mouse.visit(f"{url}#/free/3/catch/1/5/bandida")
    page.route("**/api/solution", lambda route: None)  # it never answers
    mouse.button("Solution")
    with page.expect_request("**/api/solution"):
        page.get_by_role("button", name="Show the solution").press("Enter")
    with page.expect_event("requestfailed"):
        page.keyboard.press("Escape")
    assert not page.evaluate("Object.values(localStorage).some((kept) => kept.includes('\"peeked\":true'))")


def test_a_free_game_keeps_its_pile_hidden_and_is_found_again(page, url, expect):
    mouse, game = Mouse(page), deal(7, players=2, rule="exchange_whole_hand")
    mouse.visit(f"{url}#/choose")
    page.select_option(".free [name=mode]", "lovers")
    expect(page.locator(".free")).to_contain_text("Place the ladder and Bandido's card")
    page.select_option(".free [name=mode]", "catch")
    page.fill(".free [name=seed]", "7")
    page.select_option(".free [name=players]", "2")
    mouse.press(".free summary")
    page.check("[value=exchange_whole_hand]")
    mouse.button("Deal")
    expect(page.locator(".goal")).to_contain_text("an exchange puts the whole hand under the pile")
    page.hover(".hand button >> nth=0")
    page.mouse.down()
    page.mouse.move(*mouse.on_screen((2, 0)), steps=3)
    page.mouse.up()
    played = load(saved_file(page))
    assert (played.hands, played.pile, played.rules) == (game.hands, game.pile, game.rules)
    assert played.moves[0].card == game.hands[0][0]
    mouse.open_file(url, played)
    expect(page.locator(".pile")).to_contain_text("face down")
    assert not pile_on_show(page) and not page.get_by_text("Open in recorder").is_visible()
    mouse.button("Puzzles")
    mouse.button("Free game 7: catch, 2 players, 1 placed")
    expect(page.locator(".score")).to_contain_text("1 placed")


def test_a_hopeless_free_game_offers_the_cause_but_no_analysis(page, url, expect):
    hands, pile = [["NS-NE", "N-N", "SW-x"], ["SW-x", "N-E", "S-E"]], ["NS-N", "S-N", "SW-x", "NW-x", "SW-E", "W-x"]
    mouse, moves = Mouse(page), ["N-N 1,-1 W", "S-E 0,2 N", "SW-x 1,2 S", "SW-x 2,0 S"]
    mouse.open_file(url, {"hands": hands, "pile": pile, "moves": moves, "face_down": True})
    mouse.button("Why not?")
    expect(page.locator(".message")).to_contain_text("a hole too small for any card")
    expect(page.locator(".culprit")).to_have_count(1)
    assert not page.get_by_text("See what went wrong").count()


def test_when_the_server_is_back_its_banner_goes_and_the_puzzle_comes(page, url, expect):
    mouse = Mouse(page)
    mouse.visit(f"{url}#/choose")
    page.route("**/*", lambda route: route.abort())
    mouse.press(".calendar a >> nth=0")
    expect(page.locator("#banners")).to_contain_text("The server does not answer")
    page.unroute("**/*")
    expect(page.locator(".hand")).to_be_visible()
    expect(page.locator("#banners")).not_to_contain_text("The server does not answer")
    mouse.button("Puzzles")
    expect(page.locator(".calendar")).to_be_visible()


def test_a_large_table_pans_and_zooms(page, url):
    mouse = Mouse(page)
    mouse.open_file(url, from_json(rows("lost-games")[0]).after(40))
    page.evaluate("new Promise((painted) => requestAnimationFrame(painted))")
    size, (x, y) = mouse.cell_size(), mouse.on_screen((0, 0))
    page.mouse.move(x, y)
    page.mouse.wheel(0, -300)
    page.wait_for_selector(":text-is('Fit')")
    assert mouse.cell_size() > 1.5 * size
    page.mouse.down()
    page.mouse.move(x + 40, y + 20)
    page.mouse.up()
    assert mouse.on_screen((0, 0)) == pytest.approx([x + 40, y + 20], abs=2)
    mouse.button("Fit")
    assert mouse.on_screen((0, 0)) == pytest.approx([x, y], abs=1)


def test_two_fingers_zoom_and_one_drags_a_card(phone, url):
    finger, device = Finger(phone), phone.context.new_cdp_session(phone)

    def swipe(first, *later):
        for kind, points in (("touchStart", first), *(("touchMove", each) for each in later), ("touchEnd", [])):
            touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    finger.open_file(url, one_tunnel_left())
    card = phone.locator('.hand [data-card="W-x"]').bounding_box()
    x, y = card["x"] + 30, card["y"] + 20
    swipe([(x, y)], [(x, y - 40)], [finger.on_screen((2.4, 0))])
    phone.wait_for_selector('.ghost[data-move="W-x 2,0 E"]')
    size = finger.cell_size()
    swipe([(150, 250), (200, 250)], [(125, 250), (225, 250)])
    phone.wait_for_selector(":text-is('Fit')")
    assert finger.cell_size() > 1.4 * size


def test_markup_in_a_file_stays_text(page, url, expect):
    mouse = Mouse(page)
    mouse.open_file(url, one_tunnel_left(id=MARKUP, title=MARKUP, lesson=MARKUP))
    mouse.play("W-x 2,0 E")
    for part in ("#title", ".goal", ".share"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    mouse.visit(f"{url}#/choose")
    broken = json.dumps({"hands": [[MARKUP]], "pile": []}).encode()
    page.get_by_label("Play a file").set_input_files({"name": "<i>.json", "mimeType": "text/plain", "buffer": broken})
    expect(page.locator("#banners")).to_contain_text(f'<i>.json: Hand 1, card 1: "{MARKUP}" is not a card')
    assert not page.locator("img[src=x]").count()
