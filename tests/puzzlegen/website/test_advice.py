"""Hints, verdicts and the solution on a static site, which has no solver to ask."""

import json

import pytest

from puzzlegen.challenges.explain import explain
from puzzlegen.generator.daily import daily
from puzzlegen.website.answers import masked, unsealed
from tests.puzzlegen.website.hands import HELD, Finger, ScreenReader
from tests.puzzlegen.website.sites import SUBFOLDER, TODAY, TUTORIAL, at, open_game

pytest_plugins = ["tests.browser"]

ANSWERS = f"answers/daily/{TODAY}.json"


@pytest.fixture(scope="module")
def answers(built):
    file = json.loads((built / SUBFOLDER / ANSWERS).read_text(encoding="utf-8"))
    return unsealed(file, file["key"])


def words(sentence):
    """As the page has them, beside the pictures of the cards."""
    return "".join(part for part in sentence if isinstance(part, str))


def goes_on(game):
    return bool(game.legal_moves())


def ask(player, key):
    player.key(key)
    player.page.wait_for_selector(".message:is(.answer, .error)")
    return player.page.text_content(".message")


def test_hints_say_where_then_why_then_the_move_and_count_once_a_position(page, url, expect, answers):
    player, hint = ScreenReader(at(page, TODAY)), answers["told"][answers["graph"][0]["hint"]]
    player.visit(url)
    for step in ("look", "why"):
        assert words(hint[step]) in ask(player, "h")
        assert (page.locator(".noted").count(), page.evaluate(HELD)) == (len(hint["cells"]), None)
    assert "Yes" in ask(player, "c") + ask(player, "c")
    player.reload()
    for _ in daily(TODAY).solution:
        while "Ask again" in ask(player, "h"):
            pass
        player.key("Enter")
    expect(page.locator(".share")).to_contain_text(f"{len(daily(TODAY).solution) + 1} hints")
    expect(page.locator(".share")).to_contain_text(f"{url}days/{TODAY}.html")


def test_a_loss_has_its_cause_also_some_moves_later_and_undo_goes_back_from_it(page, url, expect, answers):
    player, game = ScreenReader(at(page, TODAY)), daily(TODAY).game
    causes = answers["graph"][0]["causes"]
    move = next(move for move in causes if any(map(goes_on, map(game.play(move).play, game.play(move).legal_moves()))))
    told = answers["told"][causes[move]]
    lost, cause = game.play(move), words(told["why"])
    while moves := lost.legal_moves():
        lost = max(map(lost.play, moves), key=goes_on)
    player.visit(url)
    player.play(*lost.moves[:2])
    assert ask(player, "c").startswith("No. Move 1 lost the game.") and cause in page.text_content(".message")
    player.play(*lost.moves[2:])
    player.button("See what went wrong")
    expect(page.locator(".message")).to_contain_text(f"This move lost the game. {cause}")
    expect(page.locator(".culprit")).to_have_count(len(told["cells"]))
    player.key("u")
    expect(page.locator(".score")).to_contain_text(f"{game.max_cards} cards left")


def test_the_solution_reasons_first_and_its_button_never_moves(phone, url, expect, answers):
    finger, explanation, places = Finger(at(phone, TODAY)), answers["explanation"], set()
    finger.visit(url)
    finger.button("Solution")
    finger.pause()
    finger.button("Show the solution")
    finger.pause()
    for step in (*explanation["deduction"]["steps"], *explanation["steps"]):
        expect(phone.locator("dialog .message")).to_contain_text(words(step["why"]))
        assert phone.locator("dialog .noted").count() == len(step["cells"])
        assert not phone.locator("dialog g:has(> .noted) ~ g .card").count()  # no card lies on top of a mark
        for trap in step.get("traps", ())[:1]:
            finger.press(".traps button >> nth=0")
            expect(phone.locator("dialog .message")).to_contain_text(words(trap["why"]))
            finger.button("Back to the right move")
            expect(phone.locator("dialog .message")).to_contain_text(words(step["why"]))
        places.add(tuple(phone.locator("[name=next]").bounding_box().values()))
        finger.press("[name=next]")
    expect(phone.locator("dialog .score")).to_contain_text("0 open tunnels")
    assert len(places) == 1


def test_the_cards_that_a_map_takes_stay_in_view_while_it_is_argued_for(page, url, built, expect):
    player, challenge = ScreenReader(page), TUTORIAL.challenges[17]
    key, explanation = open_game(player, url, challenge.game).key, explain(challenge).to_json(parts=True)
    text = masked(json.dumps({"explanation": explanation}))
    file = json.loads((built / SUBFOLDER / ANSWERS).read_text(encoding="utf-8")) | {"key": key, "masked": text}
    page.route("**/answers/pack/tutorial/1.json", lambda route: route.fulfill(json=file))
    player.button("Solution")
    player.button("Show the solution")
    cards = len(challenge.game.opening.table.cards)
    for said, count in (("come in time", cards), ("Use the map", cards), ("goes on", cards - 2 + 1)):
        expect(page.locator("dialog .message")).to_contain_text(said)
        assert page.locator('dialog [aria-label="Cards on the table"] li').count() == count
        player.press("[name=next]")


def test_a_hint_that_cannot_be_had_says_so_and_can_be_asked_for_again(page, url):
    player = ScreenReader(at(page, TODAY))
    player.visit(url)
    rebuilt = {"key": "another", "masked": ""}
    for status, body, said in ((503, {}, "could not be loaded"), (200, rebuilt, "Please reload")):
        page.route(f"**/{ANSWERS}", lambda route, _, s=status, b=body: route.fulfill(status=s, json=b))
        assert said in ask(player, "h")
    page.unroute(f"**/{ANSWERS}")
    assert "Ask again" in ask(player, "h")


def test_after_a_shuffle_with_no_seed_the_page_cannot_tell_and_counts_no_hint(page, url, built):
    player, moves = ScreenReader(page), ["W-x 2,0 E", "W-x:alarm5 0,1 S"]
    game = {"mode": "escape", "hands": [["W-x"]], "pile": ["W-x:alarm5", "W-x:ladder", *["N-S"] * 12]}
    key = open_game(player, url, game).key
    graph = [{"wins": {moves[0]: 1}}, {"wins": {}, "undecided": []}]
    text = masked(json.dumps({"graph": graph, "told": []}))
    file = json.loads((built / SUBFOLDER / ANSWERS).read_text(encoding="utf-8")) | {"key": key, "masked": text}
    page.route("**/answers/pack/tutorial/1.json", lambda route: route.fulfill(json=file))
    player.play(*moves)
    assert "Real cards would fall differently" in page.text_content(".message")
    assert "cannot tell" in ask(player, "c") + ask(player, "h")
    assert page.evaluate(f"JSON.parse(localStorage['bandida/{SUBFOLDER}/game/{key}']).hints") == 0
