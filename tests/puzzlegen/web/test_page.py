"""The page in a real Chromium, served by the real command."""

import datetime
import json
import re

import pytest

from puzzlegen.challenges.shipped import calendar_challenge, pack
from solver.game.deals import deal
from solver.game.file import from_json, load
from solver.game.position import Status
from tests.puzzlegen.web.hands import HELD, Finger, Keyboard, Mouse
from tests.puzzlegen.web.moments import DECISIONS, moment
from tests.puzzlegen.web.serving import TODAY, playing
from tests.reference import rows

pytest_plugins = ["tests.browser"]

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
START_CLOSERS = ["W-x 0,-1 N", "W-x 1,-1 N", "W-x 0,1 S", "W-x 1,1 S", "W-x 2,0 E"]


@pytest.fixture(scope="module")
def url(chromium):
    with playing() as (address, _):
        yield address


@pytest.fixture
def expect(chromium):
    from playwright.sync_api import expect

    return expect


def daily(date):
    return calendar_challenge(datetime.date.fromisoformat(date))


def one_tunnel_left(**keys):
    """Won on par by the dead end, or with one card more by the straight tunnel first."""
    game = {"hands": [["W-E", "W-x", "NW-E"]], "pile": ["N-S", "S-N", "N-N", "S-E"], "table": START_CLOSERS[:4]}
    claims = {"id": "short", "kind": "endgame", "par": 1, "max_cards": 2, "difficulty": "easy", "rating": 1}
    return game | claims | {"solution": ["W-x 2,0 E"]} | keys


def pile_on_show(page):
    return page.eval_on_selector_all("#pile svg", "all => all.map((svg) => svg.ariaLabel)")


def saved_game(page, button="#save"):
    with page.expect_download() as download:
        page.click(button)
    return load(download.value.path())


def test_a_daily_is_won_by_clicks(page, url, expect):
    challenge, mouse = daily(TODAY), Mouse(page)
    mouse.visit(url)
    expect(page.locator("#title")).to_contain_text(TODAY)
    expect(page.locator("#par")).to_have_text(f"par {challenge.par}")
    expect(page.locator("#left")).to_contain_text(f"{challenge.game.max_cards} cards left")
    assert pile_on_show(page) == list(map(str, challenge.game.pile))
    assert page.locator("#hand svg, #others svg").count() == sum(map(len, challenge.game.hands))
    mouse.play(*challenge.solution)
    expect(page.locator("#share")).to_have_text(
        f"Bandida Daily {TODAY} ({challenge.difficulty}): won with {challenge.par} cards, on par, no hints"
    )
    mouse.press("text=More puzzles")
    expect(page.locator("#calendar .solved")).to_have_attribute("href", f"#/daily/{TODAY}")


def test_a_daily_from_the_calendar_is_won_by_keyboard(page, url, expect):
    keyboard = Keyboard(page)
    keyboard.visit(f"{url}#/choose")
    expect(page.locator("#packs h2").first).to_contain_text("Tutorial")
    expect(page.locator("#calendar a").last).to_have_attribute("href", f"#/daily/{TODAY}")
    page.press("#month-back", "Enter")
    page.press("#calendar a >> nth=6", "Enter")
    expect(page.locator("#game")).to_be_visible()
    keyboard.play(*daily("2027-02-07").solution)
    expect(page.locator("#result")).to_contain_text("Won on par")


def test_the_first_lesson_is_won_by_touch_on_a_phone(phone, url, expect):
    finger = Finger(phone)
    finger.visit(url)
    finger.press("text=Start with the tutorial")
    lesson = pack("tutorial").challenges[0]
    expect(phone.locator("#goal")).to_contain_text(lesson.lesson)
    for part in ("#board", "#hand", "#confirm", "#score"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
    finger.play(*lesson.solution)
    finger.press("text=Next puzzle")
    expect(phone.locator("#title")).to_contain_text("Tutorial 2")
    for address in ("pack/expert/1", "choose", "record", "free/1/lovers/4/6/bandida"):
        finger.visit(f"{url}#/{address}")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360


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
        assert saved_game(page).position == after, decision
        assert pile_on_show(page) == list(map(str, after.pile))


def test_a_map_that_would_cut_a_card_off_is_refused_with_the_reason(page, url, expect):
    table = ["W-E 2,0 E", "W-E 4,0 E", *START_CLOSERS[:2]]
    game = {"hands": [["W-E:map"]], "pile": ["W-x", "N-S", "S-N", "N-N"], "table": table, "moves": ["W-E:map 0,1 S"]}
    mouse = Mouse(page)
    mouse.open_file(url, game)
    mouse.play("remove 2,0 0,-1 1,-1")
    expect(page.locator("#message.error")).to_contain_text("would cut W-E 4,0 E off")
    mouse.play("remove 0,-1 4,0")  # the first click takes a card back
    expect(page.locator("#open")).to_have_text("4 open tunnels")


def test_undo_restart_and_reload(page, url, expect):
    mouse, placed = Mouse(page), page.locator("#placed")
    mouse.open_file(url, one_tunnel_left(max_cards=5))
    mouse.play("W-E 2,0 E", "N-S 4,0 N")
    page.reload()
    expect(placed).to_have_text("2 placed")
    mouse.press("#undo")
    page.reload()
    expect(placed).to_have_text("1 placed")
    mouse.press("#restart")
    expect(placed).to_have_text("0 placed")
    mouse.press("#undo")
    mouse.play("W-x 4,0 E")
    expect(page.locator("#final-score")).to_contain_text("2 cards, 1 over par 1")


def test_hints_come_in_steps_and_the_solution_leaves_the_game_alone(page, url, expect):
    mouse = Mouse(page)
    mouse.open_file(url, one_tunnel_left())
    mouse.play("W-E 2,0 E")  # off the challenge's own solution, so the solver is asked
    mouse.press("#hint")
    expect(page.locator("#hand [aria-pressed=true]")).to_have_attribute("data-card", "W-x")
    assert page.evaluate(HELD) is None
    mouse.press("#hint")
    assert page.evaluate(HELD) == "W-x 4,0 E"
    mouse.press("#solution")
    mouse.press("text=Show the solution")
    expect(page.locator("#ghost")).to_have_attribute("data-move", "W-x 2,0 E")
    mouse.press("#solution-next")
    expect(page.locator("#open")).to_have_text("0 open tunnels")
    mouse.press("#solution-close")
    mouse.play("W-x 4,0 E")
    expect(page.locator("#share")).to_contain_text("1 over par 1, after seeing the solution")


def test_a_lost_game_opens_its_analysis(page, url, expect):
    mouse = Mouse(page)
    mouse.open_file(url, one_tunnel_left())
    mouse.play("NW-E 2,0 E")
    mouse.press("#can-win")
    expect(page.locator("#offers")).to_contain_text("See what went wrong")
    mouse.play("W-x 4,0 E")
    expect(page.locator("#result")).to_contain_text("limit of 2 cards")
    mouse.press("#analyse")
    report = page.frame_locator("#analysis iframe")
    expect(report.locator("body")).to_contain_text(re.compile("move 1", re.IGNORECASE))
    expect(report.locator("svg:visible").first).to_be_visible()


def test_a_free_game_hides_its_pile_and_a_card_can_be_dragged(page, url, expect):
    mouse, game = Mouse(page), deal(7, players=2)
    mouse.visit(f"{url}#/choose")
    page.fill("#free [name=seed]", "7")
    page.select_option("#free [name=players]", "2")
    mouse.press("#free button")
    expect(page.locator("#pile-title")).to_contain_text(f"{len(game.pile)} cards, face down")
    assert not page.locator("#pile li").count()
    page.hover("#hand button >> nth=0")
    page.mouse.down()
    page.mouse.move(*mouse.on_screen((2, 0)), steps=3)
    page.mouse.up()
    mouse.settle()
    played = saved_game(page)
    assert (played.hands, played.pile, played.moves[0].card) == (game.hands, game.pile, game.hands[0][0])


def test_a_large_table_pans_and_zooms(page, url):
    mouse = Mouse(page)
    mouse.open_file(url, from_json(rows("lost-games")[0]).after(40))
    size, (x, y) = mouse.cell_size(), mouse.on_screen((0, 0))
    page.mouse.move(x, y)
    page.mouse.wheel(0, -300)
    page.wait_for_selector("#zoom-fit")
    assert mouse.cell_size() > 1.5 * size
    page.mouse.down()
    page.mouse.move(x + 40, y + 20)
    page.mouse.up()
    assert mouse.on_screen((0, 0)) == pytest.approx([x + 40, y + 20], abs=2)
    mouse.press("#zoom-fit")
    assert mouse.on_screen((0, 0)) == pytest.approx([x, y], abs=1)


def test_two_fingers_zoom_and_one_drags_a_card(phone, url):
    finger, device = Finger(phone), phone.context.new_cdp_session(phone)

    def swipe(*frames):
        for kind, points in (
            ("touchStart", frames[0]),
            *(("touchMove", each) for each in frames[1:]),
            ("touchEnd", []),
        ):
            touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    finger.open_file(url, one_tunnel_left())
    card = phone.locator('#hand [data-card="W-x"]').bounding_box()
    x, y = card["x"] + 30, card["y"] + 20
    swipe([(x, y)], [(x, y - 40)], [finger.on_screen((2.4, 0))])
    phone.wait_for_selector('#ghost[data-move="W-x 2,0 E"]')
    size = finger.cell_size()
    swipe([(150, 250), (200, 250)], [(125, 250), (225, 250)])
    phone.wait_for_selector("#zoom-fit")
    assert finger.cell_size() > 1.4 * size


def test_markup_in_a_file_stays_text(page, url, expect):
    mouse = Mouse(page)
    mouse.open_file(url, one_tunnel_left(id=MARKUP, title=MARKUP, lesson=MARKUP))
    mouse.play("W-x 2,0 E")
    for part in ("#title span", "#title small", "#goal", "#share"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    mouse.visit(f"{url}#/choose")
    broken = json.dumps({"hands": [[MARKUP]], "pile": []}).encode()
    page.set_input_files("#game-file", {"name": "<i>.json", "mimeType": "application/json", "buffer": broken})
    expect(page.locator("#problem")).to_contain_text(f'<i>.json: Hand 1, card 1: "{MARKUP}" is not a card')
    assert not page.locator("img[src=x]").count()


def click_cards(mouse, *names):
    for name in names:
        mouse.press(f'#deck [data-card="{name}"]')


def test_a_game_is_recorded_corrected_solved_and_saved(page, url, expect):
    mouse, message = Mouse(page), page.locator("#message")
    mouse.visit(f"{url}#/record")
    page.select_option("#setup [name=players]", "1")
    mouse.settle()
    click_cards(mouse, "W-x", "W-x", "S-x")
    mouse.play("W-x 2,0 E")
    click_cards(mouse, "N-x")
    mouse.play("W-x 0,-1 N")
    click_cards(mouse, "S-x")
    page.reload()

    # The second card was really another one, so its move must be mended; the draw after it stays.
    mouse.press('#history [data-hand="1"] button >> nth=1')
    click_cards(mouse, "N-x")
    expect(message).to_contain_text("Move 2 no longer works: W-x is not in the hand")
    mouse.play("N-x 0,-1 W")

    mouse.press("#record-solve")
    mouse.press("text=Enter the rest of the pile")
    click_cards(mouse, "N-N", "N-S")
    mouse.press("text=That is all I know")
    mouse.press("#record-solve")
    expect(message).to_contain_text("From here it can be won, with 4 cards")
    for _ in range(2):
        mouse.press("#solution-next")
    expect(page.locator("#open")).to_have_text("0 open tunnels")
    mouse.press("#solution-close")
    game = saved_game(page, "#record-save")
    assert [str(card) for card in (*game.hands[0], *game.pile)] == ["W-x", "N-x", "S-x", "N-x", "S-x", "N-N", "N-S"]
    assert (len(game.moves), game.pile_known, game.position.status) == (2, False, Status.PLAYING)


def test_a_remembered_game_opens_in_the_recorder_and_takes_a_card_of_another_box(page, url, expect):
    mouse = Mouse(page)
    game = {"hands": [["W-x", "N-S", "S-x"]], "pile": ["N-N"], "rest_unknown": "bandida", "moves": ["W-x 2,0 E"]}
    mouse.open_file(url, game | {"max_cards": 2})
    mouse.press('#history [data-step="1"] [data-card]')
    page.select_option("#object", "map")
    click_cards(mouse, "N-N:map")
    expect(page.locator("#surprises")).to_contain_text("N-N:map")
    mouse.play("S-x 0,1 W")
    mouse.press("text=Analyse the game")
    expect(page.frame_locator("#analysis iframe").locator("svg:visible").first).to_be_visible()
    mouse.press("text=Back to the game")
    assert str(saved_game(page, "#record-save").pile[0]) == "N-N:map"
