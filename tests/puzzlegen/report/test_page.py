import json
import re
from dataclasses import replace
from html import escape

import pytest

from puzzlegen.report.page import report_page, win_page
from solver.engines.budget import Budget
from solver.engines.solve import solve
from solver.files.game_file import from_json
from solver.review.analyse import analyse
from tests.lost_games import HOLE, fault, whole
from tests.reference import rows

pytest_plugins = ["tests.browser"]

TITLE = '</script><img src=x onerror="alert(1)"> W-x'
LONG = from_json(rows("lost-games")[0])
NOTATION = re.compile(r"\b[NSWx]+-[NESx]+\b")


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    def write(game, positions, **options):
        path = tmp_path_factory.mktemp("report") / "report.html"
        path.write_text(report_page(analyse(game, budget=Budget(positions=positions), **options)), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="module")
def short(written):
    return written(replace(whole(HOLE), extra={"title": TITLE}), 20_000_000, hands="open")


@pytest.fixture(scope="module")
def long(written):
    return written(LONG, 0)


def count(page, name, pane=0):
    return page.locator("#board figure").nth(pane).locator(f".{name}").count()


def inside(inner, outer):
    return all(
        outer[start] - 1 <= inner[start] and inner[start] + inner[size] <= outer[start] + outer[size] + 1
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_it_opens_on_the_mistake_and_steps_through_the_game_and_the_win(page, short):
    page.goto(short.as_uri())
    assert page.inner_text("h1").startswith("The game cannot be won because move 4")
    assert page.inner_text("#grade") == "blunder"
    assert (count(page, "card"), count(page, "marked")) == (5, 1)
    assert not NOTATION.search(page.inner_text("main"))
    assert page.locator("#title svg").get_attribute("aria-label") == "SW-x"

    page.keyboard.press("ArrowLeft")
    assert (count(page, "card"), count(page, "marked")) == (4, 0)

    assert not page.is_visible("text=Show the win")
    page.click("#hindsight summary")
    page.click("text=Show the win from move 4 on")
    page.keyboard.press("ArrowRight")
    assert (count(page, "card"), count(page, "open")) == (6, 0)
    assert page.inner_text("#note") == "Won, with 5 cards."

    chart = page.locator("#chart svg")
    chart.click(position={"x": chart.bounding_box()["width"] - 20, "y": 100})
    assert page.inner_text("#title").startswith("Move 6,")


def test_the_better_move_can_be_guessed_by_touch(phone, short):
    def tap(x, y):
        phone.tap(f'.target[x="{60 * x + 4}"][y="{60 * y + 4}"]', force=True)

    phone.goto(short.as_uri())
    assert "3,0" not in phone.inner_text("header") + phone.inner_text("#step")
    phone.tap("#guess")
    phone.tap('#hands [aria-label="SW-x"]:enabled')
    assert count(phone, "card") == 4
    tap(2, 1)
    phone.tap("#check")
    assert "Try another" in phone.inner_text("#note")
    tap(3, 0)
    phone.tap("#check")
    assert phone.inner_text("#note").startswith("Yes")
    assert phone.locator("figcaption").all_inner_texts() == ["The move played", "The better move"]
    assert (count(phone, "marked"), count(phone, "marked", pane=1)) == (1, 0)


def test_it_fits_a_phone_and_shows_markup_as_text(phone, short):
    phone.goto(short.as_uri())
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    assert TITLE in phone.inner_text("header")
    assert phone.locator("img").count() == 0


def test_a_large_table_is_readable_on_a_phone_and_follows_the_move(phone, long):
    phone.goto(long.as_uri())
    screen, board = {"x": 0, "y": 0, "width": 360, "height": 640}, phone.locator("#board figure").first
    for number in (1, 30, 55):
        phone.tap(f'#moves [data-number="{number}"]')
        card = phone.locator("#board .outline").first.bounding_box()
        assert inside(card, board.bounding_box()) and inside(card, screen)
        assert min(card["width"], card["height"]) > 32
        assert phone.locator("#board .card").last.locator("text").last.text_content() == str(
            LONG.after(number).position.placed
        )
    phone.tap("#zoom-in")
    assert phone.locator("#board .outline").first.bounding_box()["width"] > 1.3 * card["width"]
    phone.tap("#zoom-fit")
    cards = phone.locator("#board .card").evaluate_all("all => all.map(card => card.getBoundingClientRect().toJSON())")
    frame = board.bounding_box()
    assert len(cards) > 40 and all(inside(each, frame) for each in cards)


def test_inside_another_page_all_is_in_view_and_the_keys_work_at_once(page, long):
    page.set_content(
        "<script>onmessage = (event) => { document.title = event.data; }</script>"
        f'<iframe sandbox="allow-scripts" width="1200" height="700" srcdoc="{escape(long.read_text("utf-8"))}">'
    )
    frame = page.frame_locator("iframe")
    last = int(frame.locator("#moves [aria-current=true]").get_attribute("data-number"))
    for part in ("#board", "#note", "#hands"):
        assert inside(frame.locator(part).bounding_box(), page.locator("iframe").bounding_box())
    page.keyboard.press("ArrowLeft")
    frame.locator("#title", has_text=f"Move {last - 1}").wait_for()
    page.keyboard.press("Escape")
    page.wait_for_function("document.title === 'bandida-review-close'")


def test_a_rescue_shows_before_and_after(page, written):
    game = from_json(rows("final-tables")[0])
    page.goto(written(game, 50_000_000).as_uri())
    assert page.inner_text("h1").startswith(f"Take back {count(page, 'outline')} card")
    assert (count(page, "card"), count(page, "open", pane=1)) == (len(game.table) + 1, 0)
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#title").startswith("Take back")


def test_the_guess_accepts_every_move_that_keeps_the_win(written):
    game = from_json(rows("lost-challenges")[0])
    html = written(game, 50_000_000).read_text(encoding="utf-8")
    steps = json.loads(re.search(r'id="data">(.*?)</script>', html)[1])["lines"][0]["steps"]
    ((number, step),) = ((number, step) for number, step in enumerate(steps) if "better" in step)
    winning = [each for each in solve(game.after(number - 1), each_move=True).each_move if each.solution]
    assert sum(option["verdict"] in ("best", "wins") for option in step["better"]["options"]) == len(winning) > 1


def test_a_win_has_its_own_page_which_ends_at_a_shuffle_that_has_no_seed(page):
    game = fault("shuffle-solvable")
    moves = solve(replace(game, reshuffle_seed=0)).solution
    page.set_content(win_page(game, moves, "<b>A win</b>", ""))
    page.locator("#moves button").last.click()
    assert page.inner_text("h1") == "<b>A win</b>" and "shuffled) Now shuffle the pile." in page.inner_text("#note")
    names = page.locator("#note span").evaluate_all("all => all.map((each) => getComputedStyle(each).whiteSpace)")
    assert names == ["nowrap"] * 5
    assert "Then drawn" not in page.inner_text("#hands") and page.locator("#moves button").count() <= len(moves)
