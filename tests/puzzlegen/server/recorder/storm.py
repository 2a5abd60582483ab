"""Random work in the recorder, with all that happens by accident."""

import random
from collections import Counter

from tests.puzzlegen.server.recorder.people import ENTRIES, Mouse


class Storm:
    """It works in two tabs, under reloads and failing requests. It notes what each step left on the screen."""

    # The second tab misses the browser's word of the other's changes, as one does that slept in the background.
    DEAF = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    STORED = "() => JSON.stringify(JSON.parse(localStorage['bandida/recorder'] ?? '{}').desk ?? null)"
    SHOWS = f"(wanted) => JSON.stringify(({ENTRIES})()) === JSON.stringify(wanted)"

    def __init__(self, page, url, seed):
        self.chance, self.failing, self.done = random.Random(seed), False, Counter()
        page.context.route("**/api/record/view", lambda route: route.abort() if self.failing else route.fallback())
        second = page.context.new_page()
        second.add_init_script(self.DEAF)
        self.tabs = [Mouse(page), Mouse(second)]
        for tab in self.tabs:
            tab.visit(f"{url}#/record")
        self.person = self.tabs[0]
        self.steps = [self.state()]

    def state(self):
        return self.person.entries(), self.person.page.evaluate(self.STORED)

    def note(self):
        if (state := self.state())[1] != self.steps[-1][1]:
            self.steps.append(state)

    def press_any(self, selector):
        count = self.person.page.locator(selector).count()
        if count:
            self.person.page.locator(selector).nth(self.chance.randrange(count)).dispatch_event("click")
            self.person.settle()
            self.note()
        return bool(count)

    def enter(self):
        before = self.person.entries()
        mending = "no longer works" in self.person.prompt
        if self.press_any(".rec-picker button:enabled:not(.rec-used)") and not mending:
            assert before.items() <= self.person.entries().items()

    def correct(self):
        before = self.person.entries()
        if self.press_any(".rec-history [data-path]"):
            assert self.person.entries() == before
            self.press_any(self.chance.choice([".rec-picker button:enabled", ".rec-choices button:enabled"]))
            self.person.page.keyboard.press("Escape")
            self.person.settle()

    def change_the_set_up_and_back(self):
        before = self.person.entries()
        self.person.choose("Set-up")
        rule = self.chance.choice(["objects_at_once", "exchange_whole_hand"])
        for players in (1, 2):
            self.press_any(f"[name={rule}]")
            if self.person.page.locator("dialog [name=players]").count():
                self.person.select(players=players)
                self.note()
        self.person.choose("Close")
        assert self.person.entries() == before

    def start_anew_and_go_back(self):
        if before := self.person.entries():
            self.press_any("text=New record")
            self.person.choose("Earlier records")
            self.person.choose("Open")
            self.note()
            assert self.person.entries() == before

    def reload(self):
        self.person.reload()
        assert self.state() == self.steps[-1]

    def fail_a_request(self):
        self.failing = True
        self.chance.choice([self.enter, self.reload])()
        self.failing = False
        self.person.page.evaluate("document.querySelector('.rec-choices .primary:not([name])')?.click()")
        self.person.settle()
        self.note()
        assert self.state() == self.steps[-1]

    def switch_tabs(self):
        self.person = self.tabs[self.person is self.tabs[0]]
        # The browser takes a moment to pass a write on to another tab.
        self.person.page.wait_for_function(f"(wanted) => ({self.STORED})() === wanted", arg=self.steps[-1][1])
        if self.person is self.tabs[0]:
            self.person.page.wait_for_function(self.SHOWS, arg=self.steps[-1][0])
        elif self.person.entries() != self.steps[-1][0]:
            self.press_any(".rec-picker button:enabled")
            assert "Another tab" in self.person.page.text_content("[data-note=notice]")
            self.done["stale click"] += 1
        else:
            self.person.reload()
        assert self.state() == self.steps[-1]

    def blow(self, count):
        deeds = {self.enter: 16, self.correct: 2, self.change_the_set_up_and_back: 1, self.start_anew_and_go_back: 1}
        deeds |= {self.reload: 1, self.fail_a_request: 2, self.switch_tabs: 2}
        for deed in self.chance.choices(list(deeds), list(deeds.values()), k=count):
            deed()
            self.done[deed.__name__] += 1
