"""Entering moves, and taking them back, in a real browser."""

import datetime

import pytest

from puzzlegen.generator.daily import daily
from solver.files.game_file import from_json, load
from tests.firefox import firefox_page
from tests.puzzlegen.website.hands import HELD, PICKED, Finger, Keyboard, Mouse
from tests.puzzlegen.website.moments import DECISIONS, moment
from tests.puzzlegen.website.sites import TITLE, TODAY, TUTORIAL, at, open_game
from tests.reference import rows

pytest_plugins = ["tests.browser"]

FIRST_VIEW_BYTES = 250_000
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
CAPS = ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S", "W-x 1,1 S"]
ONE_TUNNEL_LEFT = {"hands": [["W-E", "W-x", "NW-E"]], "pile": ["N-S", "S-N", "N-N", "S-E"], "table": CAPS}


def moves_kept(page):
    return page.evaluate("JSON.parse(Object.entries(localStorage).find(([key]) => key.includes('/game/'))[1]).moves")


def test_the_first_view_is_small_fits_a_phone_and_keeps_text_as_text(phone, url, expect):
    sizes, finger = {}, Finger(at(phone, TODAY))
    phone.on("response", lambda got: sizes.setdefault(got.url, int(got.headers.get("content-length", 0))))
    finger.visit(url)
    phone.wait_for_load_state("networkidle")  # the days that are stored for play with no network count too
    assert FIRST_VIEW_BYTES / 10 < sum(sizes.values()) < FIRST_VIEW_BYTES
    for part in (".board", ".hand", "[name=confirm]", ".score"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
    assert phone.title() == f"#8 · {TITLE}"
    claims = {"id": MARKUP, "kind": "endgame", "par": 1, "difficulty": "easy", "rating": 1, "lesson": MARKUP}
    open_game(finger, url, ONE_TUNNEL_LEFT | claims)
    finger.play("W-x 2,0 E")
    for part in ("#title", ".goal", ".share"):
        expect(phone.locator(part)).to_contain_text(MARKUP)
    assert not phone.locator("img[src=x]").count()


def test_the_tutorial_leads_a_newcomer_to_todays_puzzle(phone, url, expect):
    finger = Finger(at(phone, TODAY))
    finger.visit(url)
    finger.button("New here? Start with the tutorial")
    for lesson, onward in zip(TUTORIAL.challenges, ["Next puzzle", "Today\u2019s puzzle"], strict=False):
        expect(phone.locator(".goal")).to_contain_text(lesson.lesson)
        finger.play(*lesson.solution)
        finger.pause()
        finger.button(onward)
    expect(phone.locator("#title")).to_contain_text("#8")
    finger.button("Puzzles")
    expect(phone.locator(".named .solved")).to_have_count(2)


@pytest.mark.parametrize(("hand", "decisions"), [(Mouse, DECISIONS), (Keyboard, ["exchange", "map"])])
def test_each_special_decision_has_a_control(page, url, hand, decisions):
    player = hand(page)
    for decision in decisions:
        game, move = moment(decision)
        open_game(player, url, game)
        player.play(move)
        with page.expect_download() as download:
            page.get_by_text("Save file").press("Enter")
        after = game.play(move).position
        assert load(download.value.path()).position == after, decision
        pile = page.eval_on_selector_all(".pile [data-card]", "all => all.map((item) => item.dataset.card)")
        assert pile == list(map(str, after.pile))


def test_a_map_that_would_cut_a_card_off_marks_that_card(page, url, expect):
    table, mouse = ["W-E 2,0 E", "W-E 4,0 E", *CAPS[:2]], Mouse(page)
    game = {"hands": [["W-E:map"]], "pile": ["W-x", "N-S", "S-N", "N-N"], "table": table, "moves": ["W-E:map 0,1 S"]}
    open_game(mouse, url, game)
    for cell in ((2, 0), (0, -1), (1, -1)):
        mouse.touch(cell)
    expect(page.locator("[name=confirm]")).to_be_disabled()
    marked, (x, _) = page.locator(".stranded").bounding_box(), mouse.on_screen((4.5, 0))
    assert marked["x"] + marked["width"] / 2 == pytest.approx(x, abs=3)


def test_undo_only_goes_back_and_no_attempt_is_lost(page, url):
    keyboard = Keyboard(page)
    open_game(keyboard, url, ONE_TUNNEL_LEFT)
    keyboard.play("W-E 2,0 E", "NW-E 4,0 E")
    first = moves_kept(page)
    keyboard.button("Restart")
    keyboard.reload()
    for key, moves in [("u", []), ("y", first), ("u", first[:1]), ("Control+z", []), ("Control+Shift+Z", first[:1])]:
        keyboard.key(key)
        assert moves_kept(page) == moves
    keyboard.button("Restart")
    keyboard.play("NW-E 2,0 E")
    for key in "uuuuyyy":
        keyboard.key(key)
    assert moves_kept(page) == ["NW-E 2,0 E"]
    for moves in (first[:1], first, ["NW-E 2,0 E"]):
        keyboard.button("Earlier attempt")
        assert moves_kept(page) == moves


def test_shortcuts_work_on_russian_and_french_keyboards(page, url, expect):
    def press(key, code):
        page.dispatch_event(".board", "keydown", {"key": key, "code": code})

    open_game(Mouse(page), url, ONE_TUNNEL_LEFT)
    press("&", "Digit1")
    press("Enter", "Enter")
    assert moves_kept(page) == ["W-E 2,0 E"]
    press("g", "KeyU")  # Dvorak has a U of its own
    assert moves_kept(page)
    press("\N{CYRILLIC SMALL LETTER GHE}", "KeyU")
    assert not moves_kept(page)


def test_a_deal_folds_the_rest_of_its_pile_away(page, url, expect):
    mouse, numbers, deal = Mouse(page), page.locator(".pile li small"), daily("2026-12-02")
    pile = open_game(mouse, url, deal.to_json()).game.pile
    assert 0 < numbers.count() < len(pile)
    mouse.press(".pile button")
    expect(numbers).to_have_count(len(pile))


def test_a_large_table_pans_and_zooms(page, url):
    mouse = Mouse(page)
    open_game(mouse, url, from_json(rows("lost-games")[0]).after(40))
    page.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))")
    size, (x, y) = mouse.cell_size(), mouse.on_screen((0, 0))
    page.mouse.move(x, y)
    page.mouse.wheel(0, -300)
    page.wait_for_selector("[name=fit]")
    assert mouse.cell_size() > 1.5 * size
    page.mouse.down()
    page.mouse.move(x + 40, y + 20)
    page.mouse.up()
    assert mouse.on_screen((0, 0)) == pytest.approx([x + 40, y + 20], abs=2)
    mouse.press("[name=fit]")
    assert mouse.on_screen((0, 0)) == pytest.approx([x, y], abs=1)


def test_two_fingers_zoom_and_one_drags_a_card(phone, url):
    finger, device = Finger(phone), phone.context.new_cdp_session(phone)

    def swipe(first, *later):
        for kind, points in (("touchStart", first), *(("touchMove", each) for each in later), ("touchEnd", [])):
            touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    open_game(finger, url, ONE_TUNNEL_LEFT)
    card = phone.locator('.hand [data-card="W-x"]').bounding_box()
    x, y = card["x"] + 30, card["y"] + 20
    swipe([(x, y)], [(x, y - 40)], [finger.on_screen((2.4, 0))])
    phone.wait_for_selector('.ghost[data-move="W-x 2,0 E"]')
    size = finger.cell_size()
    swipe([(150, 250), (200, 250)], [(125, 250), (225, 250)])
    phone.wait_for_selector("[name=fit]")
    assert finger.cell_size() > 1.4 * size


def test_a_double_press_does_not_place_a_drawn_alarm(page, url, expect):
    mouse, device, now = Mouse(page), page.context.new_cdp_session(page), datetime.datetime.now().timestamp()
    open_game(mouse, url, ONE_TUNNEL_LEFT | {"pile": ["W-E:alarm1", "N-S", "S-N"]})
    mouse.press('.hand [data-card="W-E"]')
    x, y = mouse.on_screen((3.4, 0))
    page.mouse.move(x, y)
    for number, kind in enumerate(["mousePressed", "mouseReleased"] * 2):  # as quick as a hand, on any machine
        press = {"x": x, "y": y, "button": "left", "clickCount": 1 + number // 2, "timestamp": now + number / 20}
        device.send("Input.dispatchMouseEvent", {"type": kind, **press})
    expect(page.locator(PICKED)).to_have_attribute("data-card", "W-E:alarm1")
    assert (page.evaluate(HELD), moves_kept(page)) == (None, ["W-E 2,0 E"])


def test_a_daily_is_won_in_firefox(url, tmp_path):
    with firefox_page(tmp_path) as page:
        page.add_init_script(f"Date.now = () => Date.parse('{TODAY}T12:00')")
        page.goto(url)
        page.wait_for_selector(".hand button")
        page.click("[name=hint]")
        page.wait_for_selector(".message.answer")
        Mouse(page).play(*daily(TODAY).solution)
        assert page.text_content(".share").split("\n")[0].endswith("1 hint")
