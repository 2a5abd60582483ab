"""Random work in the recorder, with all that happens by accident."""

import random
from collections import Counter
from contextlib import ExitStack
from urllib.parse import urlsplit

from puzzlegen.server.store import Store
from solver.files.deck_file import load_deck
from tests.puzzlegen.server.recorder.people import Mouse
from tests.puzzlegen.server.serving import playing

BOX = load_deck().counts() | {"W-x": 4}


class Storm(ExitStack):
    """It works in two tabs, under reloads, failing requests and kills of the server, and notes each step's state."""

    # Neither tab looks for the other's changes by itself, as if it slept in the background.
    ASLEEP = "Object.defineProperty(document, 'hidden', { get: () => !window.awake })"
    WAKE = "() => { window.awake = true; dispatchEvent(new Event('focus')); window.awake = false; }"
    PRESS = "(all, share) => all.length > 0 && !all[Math.floor(share * all.length)].click()"

    def __init__(self, page, folder, seed):
        super().__init__()
        self.chance, self.failure, self.done = random.Random(seed), None, Counter()
        self.store = Store(folder)
        self.store.add("box", BOX)
        self.url, self.server = self.enter_context(playing(folder))
        page.context.add_init_script(self.ASLEEP)
        self.tabs = [Mouse(page), Mouse(page.context.new_page())]
        for tab in self.tabs:
            tab.visit(f"{self.url}#/record")
        self.person, self.address = self.tabs[0], page.url.partition("#/")[2]
        self.steps = [self.state()]

    def lose(self, part):
        self.failure = part
        self.person.page.evaluate("(part) => { window.failure = part; }", part)

    def state(self):
        assert self.store.read("box").value == BOX
        return self.person.entries(), self.store.read(self.address).value

    def note(self):
        if (state := self.state())[1] != self.steps[-1][1]:
            self.steps.append(state)

    def press_any(self, selector):
        if pressed := self.person.page.eval_on_selector_all(selector, self.PRESS, self.chance.random()):
            self.person.settle()
            if not self.failure:
                self.note()
        return pressed

    def enter(self):
        before, mending = self.person.entries(), "no longer works" in self.person.prompt
        if self.press_any(".rec-picker button:enabled:not(.rec-used):not([data-card*=':'], h3 *)") and not mending:
            assert before.items() <= self.person.entries().items()

    def enter_some_of_the_pile(self):
        while not self.press_any("text=Enter the pile >> visible=true >> :scope:enabled"):
            self.enter()
        for _ in range(8):
            self.press_any(".rec-picker button:not(.rec-used):not([data-card*=':'])")
        self.person.choose("That is all we know")

    def correct_a_card(self):
        self._correct("[data-path^=hands]")

    def correct_a_move(self):
        self._correct(".rec-move")

    def _correct(self, selector):
        before, record = self.state()
        if self.press_any(f".rec-history {selector}"):
            assert self.person.entries() == before
            self.press_any(self.chance.choice([".rec-picker button:enabled", ".rec-choices button:text('Delete it')"]))
            self.person.page.keyboard.press("Escape")
            self.person.settle()
        assert self.state()[1]["pile"] == record["pile"]

    def change_the_set_up_and_back(self):
        before = self.person.entries()
        self.person.choose("Set-up")
        rule = self.chance.choice(["objects_at_once", "exchange_whole_hand"])
        for players in (1, 2):
            self.press_any(f"[name={rule}]")
            self.person.select(players=players)
            self.note()
        self.person.choose("Close")
        assert self.person.entries() == before

    def start_anew_and_go_back(self):
        if self.person.entries():
            self.person.go("New record")
            assert next(iter(self.store.listed("record").values()))[0]["deck"] == BOX
            self.person.visit(f"{self.url}#/{self.address}")
            assert self.state() == self.steps[-1]

    def reload(self):
        self.person.reload()
        assert self.state() == self.steps[-1]

    def lose_a_request(self):
        self.lose(self.chance.choice(["request", "answer"]))
        self._enter_through(lambda: None)

    def kill_the_server(self):
        def start_again():
            _, self.server = self.enter_context(playing(self.store.path.parent, port=urlsplit(self.url).port))

        self.server.kill()
        self.server.wait()
        self.lose("request")
        self._enter_through(start_again)

    def _enter_through(self, mend):
        """What is entered while the server cannot be reached is stored once, even if the page is loaded anew."""
        self.press_any(".rec-picker button:enabled:not(h3 *)")
        entered = self.person.entries()
        mend()
        if self.done["failure"] % 2:
            self.lose(None)
            self.press_any("text=Try again")
        else:
            self.failure = None  # the page goes on losing until it is gone, so the next one has to send the change
            self.person.reload()
        self.done["failure"] += 1
        self.note()
        assert entered.items() <= self.person.entries().items()

    def switch_tabs(self):
        self.person = self.tabs[self.person is self.tabs[0]]
        if self.person.entries() != self.steps[-1][0] and self.person is self.tabs[1]:
            self.press_any(".rec-picker button:enabled:not(h3 *)")
            assert "Another tab" in self.person.page.text_content("[data-note=notice]")
            self.done["stale click"] += 1
        else:
            self.person.page.evaluate(self.WAKE)
            self.person.settle()
        assert self.state() == self.steps[-1]

    def blow(self, entries, *further):
        """So many entries, and among them each accident once or twice."""
        accidents = [self.correct_a_card, self.change_the_set_up_and_back, self.start_anew_and_go_back, self.reload]
        accidents += [*further, *[self.correct_a_move, self.lose_a_request, self.switch_tabs] * 2]
        deeds = [self.enter] * entries + accidents
        for deed in self.chance.sample(deeds, len(deeds)):
            deed()
            self.done[deed.__name__] += 1
