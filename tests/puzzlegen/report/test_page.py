from dataclasses import replace

import pytest

from puzzlegen.report.page import report_page
from solver.analysis.review import analyse
from solver.core.budget import Budget
from tests.lost_games import HOLE, whole

pytest_plugins = ["tests.browser"]

TITLE = '</script><img src=x onerror="alert(1)">'


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    review = analyse(replace(whole(HOLE), extra={"title": TITLE}), Budget(positions=4_000_000), fair=True)
    path = tmp_path_factory.mktemp("report") / "report.html"
    path.write_text(report_page(review), encoding="utf-8")
    return path.as_uri()


def visible(page, name):
    return page.locator(f"#board .{name}").filter(visible=True).count()


def test_it_steps_through_the_game_and_the_win(page, address):
    page.goto(address)
    assert page.inner_text("h1") == "Move 4 lost the game."
    assert page.inner_text("#title") == "Move 4, player 2: SW-x 2,0 S"
    assert (visible(page, "card"), visible(page, "marked")) == (5, 1)

    page.click("#back")
    assert (visible(page, "card"), visible(page, "marked")) == (4, 0)
    assert "can be won with 2 more cards" in page.inner_text("#note")

    page.click("#tab-win")
    assert page.inner_text("#title") == "Move 4, player 2: SW-x 2,0 E"
    page.keyboard.press("ArrowRight")
    assert (visible(page, "card"), visible(page, "open")) == (6, 0)
    assert page.inner_text("#note") == "Won, with 5 cards."
    assert page.is_disabled("#next")

    chart = page.locator("#chart svg")
    chart.click(position={"x": chart.bounding_box()["width"] - 20, "y": 100})
    assert page.inner_text("#title").startswith("Move 6,")
    page.click("#luck button:text('Move 4')")
    assert visible(page, "marked") == 1


def test_it_fits_a_phone_and_shows_markup_as_text(phone, address):
    phone.goto(address)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    assert TITLE in phone.inner_text("header")
    assert phone.locator("img").count() == 0
    phone.tap("#next")
    assert phone.inner_text("#title").startswith("Move 5,")
