"""A daily that people can keep up: their own midnight, no network, an upgrade and another device."""

import json
import shutil

import pytest

from puzzlegen.generator.daily import daily
from puzzlegen.website.build import site
from tests.puzzlegen.website.hands import ScreenReader
from tests.puzzlegen.website.sites import RELEASES, SUBFOLDER, TODAY, WEEK, at, serving, stored_site, with_few_packs

pytest_plugins = ["tests.browser"]

LOS_ANGELES, AUCKLAND = "America/Los_Angeles", "Pacific/Auckland"
STORED = "async (path) => Boolean(navigator.serviceWorker.controller && await caches.match(path))"
CACHED = "async (path) => Boolean(await caches.match(path))"
FIGURES = """() => {
  document.getElementById("statistics").click();
  return [...document.querySelectorAll("dialog[open] .figures b")].map((figure) => Number(figure.textContent));
}"""


def win(player, url, day, time="12:00", zone="UTC"):
    at(player.page, day, time, zone)
    player.visit(url)
    player.play(*daily(day).solution)


def figures(player):
    """Played, won, the streak and the best one. Read at once, for the turn of the day may close the dialog."""
    found = player.page.evaluate(FIGURES)
    player.key("Escape")
    return found


def until_stored(page, path, check=STORED):
    while not page.evaluate(check, path):
        page.wait_for_timeout(100)


@pytest.fixture
def own_copy(built, tmp_path, monkeypatch):
    """A site that the test may build again, and its address."""
    with_few_packs(monkeypatch)
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    with serving(tmp_path) as address:
        yield tmp_path / SUBFOLDER, address


@pytest.mark.parametrize("zone", [LOS_ANGELES, AUCKLAND])
def test_a_streak_follows_the_players_own_days(new_page, url, expect, zone):
    player = ScreenReader(new_page(timezone_id=zone))
    for day, time in zip(WEEK, ["08:00", "22:00", "00:10", "23:50", "07:00"], strict=False):
        win(player, url, day, time, zone)
    expect(player.page.locator(".result")).to_contain_text("Streak: 5 days")
    player.visit(f"{url}#/daily/{WEEK[5]}")
    expect(player.page.locator("#banners")).to_contain_text("12 December 2026 is not out yet")
    at(player.page, "2026-12-13", "00:01", zone)
    assert figures(player) == [5, 5, 0, 5]


def test_a_game_across_midnight_stays_on_the_table_and_counts(new_page, url, expect):
    page, (first, *rest) = new_page(timezone_id=LOS_ANGELES), daily(WEEK[0]).solution
    player, banners = ScreenReader(at(page, WEEK[0], "23:59:30", LOS_ANGELES)), page.locator("#banners")
    player.visit(url)
    at(page, TODAY, "00:00:10", LOS_ANGELES)  # the player was still thinking
    expect(banners).to_contain_text("This is the puzzle of 7 December")
    player.play(first)
    page.goto(url)  # as when a phone loads its home screen's address again
    player.settle()
    player.button("Solution")
    expect(page.locator("dialog")).to_contain_text("It ends your streak")
    player.key("Escape")
    player.play(*rest)
    expect(page.locator(".result")).to_contain_text("Streak: 1 day")
    player.button("Today\u2019s puzzle")
    expect(page.locator("#title")).to_contain_text("#8")
    player.play(*daily(TODAY).solution)
    at(page, WEEK[2], "08:00", LOS_ANGELES)  # the tab is looked at again the next morning
    expect(page.locator("#title")).to_contain_text("#9")
    assert figures(player) == [2, 2, 2, 2]


def test_a_day_that_was_put_up_late_breaks_no_streak(page, own_copy, expect):
    (folder, url), player = own_copy, ScreenReader(page)
    listing = json.loads((folder / "catalogue.json").read_text(encoding="utf-8"))
    win(player, url, WEEK[0])
    page.route("**/catalogue.json", lambda route: route.fulfill(json=listing | {"days": [WEEK[:1] * 2]}))
    at(page, WEEK[1])
    player.reload()
    expect(page.locator("#banners")).to_contain_text("Today has no puzzle yet")
    page.unroute("**/catalogue.json")  # only now, since the page may also ask when it sees the date change
    late = [[WEEK[2], WEEK[2], f"{WEEK[3]}T01:00+00:00"]]  # on this day the player did not even look
    (folder / "catalogue.json").write_text(json.dumps(listing | {"late": late}))
    win(player, url, WEEK[3])
    expect(page.locator(".result")).to_contain_text("Streak: 2 days")


def test_it_plays_with_no_network_and_an_upgrade_arrives_whole(new_page, built, tmp_path, monkeypatch, expect):
    page, folder = at(new_page(service_workers="allow"), TODAY), tmp_path / SUBFOLDER
    player, asked = ScreenReader(page), []
    with_few_packs(monkeypatch)
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    with serving(tmp_path) as url:
        player.visit(url)
        until_stored(page, f"answers/daily/{TODAY}.json")
        player.play(daily(TODAY).solution[0])
        until_stored(page, f"answers/daily/{WEEK[0]}.json")
        old = page.evaluate("caches.keys()")
        monkeypatch.setattr("puzzlegen.website.page.version", lambda _: "99")
        site([], out=folder, remove=WEEK[3:])
        page.on("request", lambda request: asked.append(request.url))
        page.goto("about:blank")
        player.visit(url)
        (new,) = (folder / "page").iterdir()
        assert {address.split("/page/")[1].split("/")[0] for address in asked if "/page/" in address} == {new.name}
        while old[0] in page.evaluate("caches.keys()"):
            page.wait_for_timeout(100)
        until_stored(page, f"answers/daily/{WEEK[2]}.json")
    page.context.set_offline(True)
    player.reload()
    player.key("h")
    page.wait_for_selector(".message.answer")
    player.play(*daily(TODAY).solution[1:])
    win(player, f"{url}days/{WEEK[2]}.html", WEEK[2])
    expect(page.locator(".result")).to_contain_text("Streak: 2 days")


def test_answers_too_large_for_the_first_view_are_stored_at_the_first_move(page, own_copy):
    (folder, url), player = own_copy, ScreenReader(at(page, TODAY))
    large = f"answers/daily/{TODAY}.json"
    with open(folder / large, "a") as file:
        file.write(" " * 70_000)
    with page.expect_response(f"**/{large}") as first:
        player.visit(url)
    page.wait_for_load_state("networkidle")
    assert (first.value.request.method, page.evaluate(CACHED, large)) == ("HEAD", False)
    player.play(daily(TODAY).solution[0])
    until_stored(page, large, CACHED)


def test_progress_moves_to_another_device_and_merges_without_loss(new_page, url, expect):
    old, new, begun = ScreenReader(new_page()), ScreenReader(new_page()), daily(WEEK[2])
    other_move = next(move for move in begun.game.legal_moves() if move != begun.solution[0])
    for player, day, move in ((old, WEEK[0], begun.solution[0]), (new, WEEK[1], other_move)):
        win(player, url, day)
        at(player.page, WEEK[2])
        player.reload()
        player.play(move)
    old.press("#statistics")
    with old.page.expect_download() as download:
        old.button("Save progress")
    new.press("#statistics")
    wrong = {"name": "x.json", "mimeType": "application/json", "buffer": b"[1"}
    for file, outcome in ((wrong, "not a file of progress"), *[(download.value.path(), "has been added")] * 2):
        new.page.get_by_label("Add progress").set_input_files(file)
        expect(new.page.locator("dialog [role=status]")).to_contain_text(outcome)
    new.reload()
    assert figures(new) == [3, 2, 2, 2]
    new.button("Earlier attempt")
    new.page.focus(".board")
    new.play(*begun.solution[1:])
    expect(new.page.locator(".result")).to_contain_text("Streak: 3 days")


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    host = tmp_path_factory.mktemp("upgraded")
    with pytest.MonkeyPatch.context() as patch:
        with_few_packs(patch)
        site([], out=stored_site("1.1", host / SUBFOLDER))
    with serving(host) as address:
        yield address


def restore(page, release):
    kept = json.loads((RELEASES / release / "browser-storage.json").read_text(encoding="utf-8"))
    here = {key.replace("bandida/", f"bandida/{SUBFOLDER}/"): value for key, value in kept.items()}
    page.add_init_script(f"if (location.host && !localStorage.length) Object.assign(localStorage, {json.dumps(here)})")


@pytest.mark.parametrize(("release", "streak", "moves"), [("1.0", 0, 2), ("1.1", 2, 1), ("1.2", 2, 1)])
def test_what_a_release_left_in_the_browser_opens_whole(page, upgraded, expect, release, streak, moves):
    player = ScreenReader(at(page, TODAY))
    restore(page, release)
    player.visit(f"{upgraded}#/daily/2026-12-01")
    expect(page.locator(".share")).to_contain_text("1 hint" if streak else "no hints")
    player.visit(f"{upgraded}#/")
    if page.get_by_text("Earlier attempt").is_visible():
        player.button("Earlier attempt")
        player.key("u")
    page.focus(".board")
    player.play(*daily(TODAY).solution[moves:])
    assert figures(player) == [3, 3, streak + 1, streak + 1]
    player.press("#statistics")
    expect(page.locator("dialog[open]")).to_contain_text("Puzzles won in the packs: 1")


def test_a_streak_that_was_counted_in_utc_survives_the_change_in_auckland(new_page, url):
    page = at(new_page(timezone_id=AUCKLAND), WEEK[2], "09:00", AUCKLAND)  # in UTC it is still the day before
    restore(page, "1.1")
    player = ScreenReader(page)
    win(player, url, WEEK[2], "09:00", AUCKLAND)
    at(page, WEEK[3], "09:00", AUCKLAND)
    assert figures(player)[2] == 2


def test_a_tab_that_missed_a_win_does_not_overwrite_it(page, url, expect):
    player, solution = ScreenReader(at(page, TODAY)), daily(TODAY).solution
    page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")  # as if frozen
    player.visit(url)
    win(ScreenReader(page.context.new_page()), url, TODAY)
    page.wait_for_function(f"localStorage['bandida/{SUBFOLDER}/solved']")
    player.play(solution[0])
    expect(page.locator(".result")).to_contain_text("Won on par")


def test_a_failed_request_and_blocked_storage_are_said_and_the_game_goes_on(page, url, expect):
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw Error() } })")
    page.route("**/*.json", lambda route: route.abort())
    at(page, TODAY).goto(url)
    expect(page.locator("#banners")).to_contain_text("cannot be reached")
    page.unroute("**/*.json")
    page.wait_for_selector(".hand button")
    ScreenReader(page).play(*daily(TODAY).solution)
    expect(page.locator(".result")).to_contain_text("Won on par")
    expect(page.locator("#banners")).to_contain_text("storage is full or blocked")
