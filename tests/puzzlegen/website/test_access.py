"""Everyone can play: with a screen reader, in the dark, in their own language, or else they are told why not."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image

from puzzlegen.generator.daily import daily
from puzzlegen.website.build import site
from solver.words.squares import Squares
from tests.browser import missing
from tests.puzzlegen.website.hands import Finger, Keyboard, Mouse, ScreenReader
from tests.puzzlegen.website.sites import SUBFOLDER, TODAY, at, serving, with_few_packs
from tools.translations import pseudo_language

pytest_plugins = ["tests.browser"]

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
# All that is written on the page or read out from it, but for keys, squares, browsers and the page's address.
ALL_WORDS = """() => {
  const copy = document.body.cloneNode(true);
  for (const node of copy.querySelectorAll("kbd, .rulers, #too-old")) node.remove();
  for (const node of copy.querySelectorAll("*")) node.append(" ");
  const labels = [...copy.querySelectorAll("*")].flatMap((node) => [node.title, node.getAttribute("aria-label")]);
  return [document.title, copy.textContent.replace(/http\\S+/g, ""), ...labels].join(" ");
}"""
TOO_WIDE = """() => [...document.querySelectorAll("body, dialog, .scrolls, .panel, .buttons, button, a, h2, li")]
  .filter((node) => node.offsetParent !== null || node.matches("body, dialog"))
  .filter((node) => !node.closest(".unseen, .hand") && node.scrollWidth > node.clientWidth + 1)
  .map((node) => node.outerHTML.slice(0, 200))"""


def screens(player, url):
    """Leads through the page, and stops at each kind of screen."""
    page, solution = at(player.page, TODAY), daily(TODAY).solution
    player.visit(url)
    page.keyboard.press("h")
    page.wait_for_selector(".message.answer")
    page.keyboard.press("h")
    player.aim(solution[0])
    yield "game"
    for button in ("#help", "#statistics"):
        player.press(button)
        yield button
        page.keyboard.press("Escape")
    page.focus(".board")
    page.keyboard.press("Escape")
    ScreenReader(page).play(*solution)
    yield "won"
    page.press("[name=solution]", "Enter")
    page.wait_for_selector("dialog .message.answer")
    yield "solution"
    player.visit(f"{url}#/choose")
    yield "list"


def test_a_daily_is_won_from_the_accessibility_tree_and_the_keyboard(page, url, expect):
    def tab_to(*words):
        for _ in range(60):
            page.keyboard.press("Tab")
            heard = page.locator(":focus").aria_snapshot()
            if heard.strip("-' ").startswith("button") and all(each in heard for each in words):
                return page.keyboard.press("Enter")
        raise AssertionError("the keyboard never gets there")

    def sides(mouths):
        names = [name for side, name in enumerate(["north", "east", "south", "west"]) if mouths >> side & 1]
        return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]])) or "dead end"

    challenge = daily(TODAY)
    squares = Squares.of(challenge.game.opening.table)
    Keyboard(at(page, TODAY)).visit(url)
    for position, move in zip(challenge.game.play(*challenge.solution).positions(), challenge.solution, strict=False):
        tree = page.locator("main").aria_snapshot()
        assert not re.search(r"[NSWx]-[NESx]|\d,-?\d", tree)
        assert all(f"{squares.name(cell)} is open" in tree for cell in position.table.open_cells)
        assert tree.count("Left half") >= len(position.cards_left)
        card = move.card.in_hand
        in_hand = f"Left half: {sides(card.first)}. Right half: {sides(card.second)}."
        halves = [f"{squares.name(cell)} ({sides(mouths)})" for cell, mouths in move.halves]
        tab_to(in_hand)
        tab_to(*halves)
        expect(page.locator(".last-move")).to_contain_text(halves[0])
        assert page.evaluate("document.activeElement.matches('.board, .result')")
    expect(page.get_by_role("heading", name="Won on par!")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(new_page, url, scheme):
    if not AXE.exists():
        missing("axe-core is not installed: run npm install")
    page = new_page(color_scheme=scheme)
    page.add_init_script(path=AXE)
    faults = {screen: page.evaluate(SERIOUS_FAULTS) for screen in screens(Mouse(page), url)}
    assert not any(faults.values()), faults


def test_with_forced_colours_only_the_picked_card_looks_picked(new_page, url):
    page = at(new_page(forced_colors="active", color_scheme="dark"), TODAY)
    Keyboard(page).visit(url)
    page.press(f'.hand [data-card="{daily(TODAY).solution[0].card.in_hand}"] >> nth=0', "Enter")
    borders = page.eval_on_selector_all(".hand button", "all => all.map((node) => getComputedStyle(node).borderColor)")
    assert borders.count(page.evaluate("getComputedStyle(document.body).backgroundColor")) == len(borders) - 1


def test_with_forced_dark_the_tunnels_of_the_pile_stay_dark(phone, url):
    Finger(at(phone, TODAY)).visit(url)
    phone.context.new_cdp_session(phone).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    card = Image.open(io.BytesIO(phone.locator(".pile .face").last.screenshot())).convert("L")
    assert card.getpixel((card.width // 2, card.height // 2)) < 100  # where its two halves meet


def test_a_browser_that_is_too_old_is_told_so(page, url, expect):
    page.add_init_script("delete window.HTMLDialogElement")
    page.goto(url)
    expect(page.get_by_text("This browser is too old")).to_be_visible()
    expect(page.get_by_text("Loading")).to_be_hidden()


def site_in(lang, tmp_path, monkeypatch):
    with_few_packs(monkeypatch)
    site(out=tmp_path / SUBFOLDER, first=TODAY, to=TODAY, title="\N{GREEK CAPITAL LETTER OMEGA}", lang=lang)
    return serving(tmp_path)


def test_with_a_pseudo_language_no_english_is_left(phone, tmp_path, monkeypatch):
    with site_in(pseudo_language(tmp_path / "x.po"), tmp_path, monkeypatch) as url:
        left = {screen: re.findall("[A-Za-z]{2,}", phone.evaluate(ALL_WORDS)) for screen in screens(Finger(phone), url)}
    assert not any(left.values()), left


@pytest.mark.parametrize("lang", ["de", "lv"])
def test_long_words_fit_a_phone(phone, tmp_path, monkeypatch, lang):
    with site_in(lang, tmp_path, monkeypatch) as url:
        too_wide = {screen: phone.evaluate(TOO_WIDE) for screen in screens(Finger(phone), url)}
    assert not any(too_wide.values()), too_wide
