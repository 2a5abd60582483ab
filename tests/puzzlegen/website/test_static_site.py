"""A built site in real browsers, served by a plain file server from a subfolder."""

import datetime
from functools import cache

import pytest

from puzzlegen.challenges import shipped
from puzzlegen.challenges.explain import explain
from puzzlegen.generator.daily import daily
from puzzlegen.website.build import site
from puzzlegen.website.winning_moves import EFFORTS, Effort, winning_moves
from tests.firefox import firefox_page
from tests.puzzlegen.server.serving import serving
from tests.puzzlegen.website.hands import HELD, PICKED, Finger, Keyboard, Mouse

pytest_plugins = ["tests.browser"]

TITLE = "Dig <img src=x onerror=alert(1)></title>"
YESTERDAY, TODAY, TOMORROW = "2026-12-07", "2026-12-08", "2026-12-09"
DEAL = "2026-12-02"
FIRST_VIEW_BYTES = 250_000


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shipped, "PACKS", (shipped.pack("tutorial"),))
        patch.setitem(EFFORTS, daily(DEAL).kind, Effort(positions_a_search=10_000, searches=0, positions=0))
        site(out=folder / "games" / "dig", first=YESTERDAY, to=TOMORROW, title=TITLE)
        site(out=folder / "games" / "dig", first=DEAL, to=DEAL)
    with serving(folder) as host:
        yield f"{host}games/dig/"


def at(page, day, time="12:00:00"):
    page.clock.set_fixed_time(datetime.datetime.fromisoformat(f"{day}T{time}+00:00"))
    return page


@cache
def first_trap():
    """Today's solution up to a tempting move that loses for a plain cause, and that trap."""
    steps = explain(daily(TODAY)).steps
    count = next(count for count, step in enumerate(steps) if step.traps and step.traps[0].cause.name != "search")
    return daily(TODAY).solution[:count], steps[count].traps[0]


def cards_left(page):
    return page.locator(".score li >> nth=1").last


@pytest.mark.parametrize(("hand", "device"), [(Finger, "phone"), (Keyboard, "page")])
def test_a_daily_is_won_with_a_hint_a_reload_and_a_second_tab_and_then_explained(request, url, expect, hand, device):
    page, challenge = at(request.getfixturevalue(device), TODAY), daily(TODAY)
    explanation, player, message = explain(challenge), hand(page), page.locator("main .message")
    player.visit(url)
    for part in (".board", ".hand", "[name=confirm]", ".score"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    player.button("Hint")
    expect(message).to_contain_text(explanation.hint)
    assert not page.locator(PICKED).count()
    player.play(challenge.solution[0])
    player.reload()
    second = hand(page.context.new_page())
    second.visit(url)
    second.play(challenge.solution[1])
    expect(cards_left(page)).to_contain_text(f"{challenge.par - 2} card")
    page.bring_to_front()
    player.play(*challenge.solution[2:])

    line = f"{TITLE} #8 ({challenge.difficulty}): won with {challenge.par} cards, on par, 1 hint\n{url}#/daily/{TODAY}"
    expect(second.page.locator(".share")).to_have_text(line)
    expect(page.locator(".result")).to_contain_text("Streak: 1 day")
    player.pause()
    player.button("Why it works")
    expect(page.locator("dialog .goal")).to_have_text(explanation.idea)
    before, trap = first_trap()
    player.pause()
    for _ in before:
        player.button("Next move")
    expect(page.locator("dialog .message")).to_contain_text(explanation.to_json()["steps"][len(before)]["why"])
    player.press("dialog .traps button >> nth=0")
    expect(page.locator("dialog .message")).to_contain_text(trap.why)
    expect(page.locator("dialog .culprit")).to_have_count(len(trap.cause.cells))
    player.button("Close")
    player.reload()
    expect(page.locator(".share")).to_have_text(line)  # looking afterwards does not spoil the win


def test_a_daily_is_won_in_firefox(url, tmp_path):
    with firefox_page(tmp_path) as page:
        page.add_init_script(f"Date.now = () => Date.parse('{TODAY}')")
        page.goto(url)
        page.wait_for_selector(".hand button")
        page.click(".actions button:nth-child(2)")
        page.wait_for_selector(".message.answer")
        assert explain(daily(TODAY)).hint in page.text_content(".message")
        Mouse(page).play(*daily(TODAY).solution)
        assert "on par, 1 hint" in page.text_content(".share")


def test_the_first_view_is_small_and_a_title_stays_text(phone, url, expect):
    sizes = []
    at(phone, TODAY).on("response", lambda response: sizes.append(int(response.headers["content-length"])))
    Finger(phone).visit(url)
    assert FIRST_VIEW_BYTES / 10 < sum(sizes) < FIRST_VIEW_BYTES
    expect(phone.locator("#site-title")).to_have_text(TITLE)
    assert (phone.title(), phone.locator("img[src=x]").count()) == (f"#8 · {TITLE}", 0)
    for address in (f"daily/{DEAL}", "choose", "pack/tutorial/12"):
        Finger(phone).visit(f"{url}#/{address}")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_hints_and_verdicts_need_no_server(page, url, expect):
    mouse, message, (before, trap) = Mouse(at(page, TODAY)), page.locator(".message"), first_trap()
    mouse.visit(url)
    mouse.play(*before, trap.move)
    mouse.button("Can I still win?")
    expect(message).to_contain_text(f"No. The game was lost with your last move. {trap.why}")
    mouse.button("Go back to before it")
    mouse.button("Can I still win?")
    expect(message).to_contain_text("Yes, this can still be won")

    mouse.visit(f"{url}#/pack/tutorial/10")  # with a map, whose choice has many spellings
    while not page.locator(".share").count():
        page.keyboard.press("h")
        page.wait_for_selector(".message.answer")
        if "Ask again" not in message.text_content():
            page.keyboard.press("Enter")
    expect(page.locator(".result")).to_contain_text("Won on par")


def test_after_a_loss_the_table_goes_back_to_the_move_that_lost(page, url, expect):
    mouse, (before, trap) = Mouse(at(page, TODAY)), first_trap()
    lost = daily(TODAY).game.play(*before, trap.move)
    while moves := lost.legal_moves():
        lost = lost.play(moves[0])
    mouse.visit(url)
    mouse.play(*lost.moves)
    mouse.pause()
    mouse.button("See what went wrong")
    expect(page.locator(".message")).to_contain_text(f"This move lost the game. {trap.why}")
    expect(cards_left(page)).to_contain_text(f"{lost.max_cards - lost.after(len(before) + 1).position.placed} card")


def test_beyond_what_was_proven_the_page_says_so(page, url, expect):
    challenge, mouse = daily(DEAL), Mouse(at(page, TODAY))
    graph = winning_moves(challenge.game.opening, challenge.solution, Effort(10_000, 0, 0))
    count, aside = next(
        (node["step"], move) for node in graph for move, to in node["wins"].items() if "unexamined" in graph[to]
    )
    there = challenge.game.play(*challenge.solution[:count], aside)
    known = graph[graph[count]["wins"][aside]]["wins"]
    unknown = next(move for move in there.legal_moves() if str(move) not in known and there.play(move).legal_moves())
    mouse.visit(f"{url}#/daily/{DEAL}")
    mouse.play(*there.moves, unknown)
    mouse.button("Can I still win?")
    expect(page.locator(".message")).to_contain_text("Cannot tell")


def test_a_deal_shows_the_cards_in_reach_and_folds_the_rest(page, url, expect):
    challenge, mouse, numbers = daily(DEAL), Mouse(at(page, TODAY)), page.locator(".pile li small")
    mouse.visit(f"{url}#/daily/{DEAL}")
    expect(numbers).to_have_count(challenge.game.max_cards - 1)
    mouse.play(challenge.solution[0])
    mouse.press(".pile button")
    pile = challenge.game.play(challenge.solution[0]).position.pile
    expect(numbers).to_have_text([str(number) for number in range(1, len(pile) + 1)])


def test_a_day_stays_closed_until_the_open_page_turns_over_and_the_streak_goes_on(page, url, expect):
    mouse, title = Mouse(at(page, YESTERDAY, "23:59:00")), page.locator("#title")
    mouse.visit(f"{url}#/daily/{TODAY}")
    expect(page.locator("#banners")).to_contain_text("8 December 2026 is not out yet")
    expect(page.locator(".calendar a")).to_have_text(["2", "7"])
    mouse.visit(f"{url}#/")
    mouse.play(*daily(YESTERDAY).solution)
    at(page, TODAY, "00:00:01")
    expect(title).to_contain_text("#8")
    mouse.play(*daily(TODAY).solution)
    expect(page.locator(".result")).to_contain_text("Streak: 2 days")
    at(page, "2026-12-10")
    expect(title).to_contain_text("#9")
    mouse.press("#statistics")
    expect(page.locator(".figures li")).to_have_text(["2 played", "2 won", "0 streak", "2 best streak"])


def test_restart_survives_a_reload_and_undo_does_not_go_round(page, url, expect):
    mouse, challenge = Mouse(at(page, TODAY)), daily(TODAY)
    mouse.visit(url)
    mouse.play(*challenge.solution[:2])
    mouse.button("Restart")
    mouse.reload()
    for placed in (2, 1, 0):
        mouse.button("Undo")
        expect(cards_left(page)).to_contain_text(f"{challenge.par - placed} card")
    expect(page.get_by_text("Undo")).to_be_disabled()


def test_a_failed_request_at_a_reload_loses_nothing_and_the_page_comes_back_by_itself(page, url, expect):
    mouse, challenge = Mouse(at(page, TODAY)), daily(TODAY)
    mouse.visit(url)
    mouse.play(challenge.solution[0])
    page.route("**/games/daily/*", lambda route: route.abort(), times=1)
    page.reload()
    expect(page.locator("#banners")).to_contain_text("cannot be reached")
    expect(cards_left(page)).to_contain_text(f"{challenge.par - 1} card")
    expect(page.locator("#banners")).not_to_contain_text("cannot be reached")


def test_a_tab_that_missed_a_win_does_not_overwrite_it(page, url, expect):
    mouse, challenge = Mouse(at(page, TODAY)), daily(TODAY)
    page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")  # as if frozen
    mouse.visit(url)
    second = Mouse(page.context.new_page())
    second.visit(url)
    second.play(*challenge.solution)
    page.wait_for_function("localStorage['bandida/games/dig/solved']")
    mouse.play(challenge.solution[0])
    expect(page.locator(".result")).to_contain_text("Won on par")


def test_blocked_storage_is_said_and_the_game_goes_on(page, url, expect):
    at(page, TODAY).add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw Error() } })")
    Mouse(page).visit(url)
    Mouse(page).play(*daily(TODAY).solution)
    expect(page.locator(".result")).to_contain_text("Won on par")
    expect(page.locator("#banners")).to_contain_text("storage is full or blocked")


def double_press(page, x, y):
    """With the times of a quick hand, however slow this machine is."""
    device, now = page.context.new_cdp_session(page), datetime.datetime.now().timestamp()
    for number, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
        press = {"x": x, "y": y, "button": "left", "clickCount": 1 + number // 2, "timestamp": now + number / 20}
        device.send("Input.dispatchMouseEvent", {"type": kind, **press})


def test_a_double_press_places_no_drawn_alarm_and_does_not_skip_the_result(phone, url, expect):
    lesson, mouse = shipped.find("tutorial-11"), Mouse(phone)
    count = next(
        count for count, position in enumerate(lesson.game.play(*lesson.solution).positions()) if position.alarm
    )
    mouse.visit(f"{url}#/pack/tutorial/11")
    mouse.play(*lesson.solution[: count - 1])
    mouse.aim(lesson.solution[count - 1])
    double_press(phone, *mouse.on_screen(mouse.ring))
    expect(phone.locator(PICKED)).to_have_attribute("data-card", str(lesson.solution[count].card))
    assert phone.evaluate(HELD) is None
    mouse.play(*lesson.solution[count:-1])
    mouse.aim(lesson.solution[-1])
    box = phone.locator("[name=confirm]").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    double_press(phone, *spot)
    assert phone.evaluate("([x, y]) => document.elementFromPoint(x, y).matches('a, button')", spot)
    expect(phone.locator(".result")).to_contain_text("Won on par")
    assert phone.url.endswith("/11") and not phone.locator("dialog").count()
