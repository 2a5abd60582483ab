"""Someone who enters a game in the recorder, with a mouse or a finger. Every click and tap is counted."""

import json

from puzzlegen.pictures.table import CELL
from solver.files.game_file import loads
from solver.game.grid import neighbour
from solver.game.moves import Discard, Exchange, Pass, Place, Remove
from tests.browser import AS_AFTER_A_PAUSE, PATIENCE_MS
from tests.puzzlegen.server.recorder.onlooker import draws

MOST_ZOOMS = 8

# Notes what the screen is about to follow: the click of a tap, which comes a little after the finger has lifted, and
# the answers of the store. With `failure` set to "request" or "answer", that part of each exchange with it is lost.
WATCH = """{
  window.pending = new Set();
  addEventListener("touchstart", () => pending.add("a tap"), true);
  addEventListener("click", () => pending.delete("a tap"), true);
  const send = fetch;
  window.fetch = async (url, init) => {
    if (!url.startsWith("api/stored/")) return send(url, init);
    const [exchange, lost] = [[url], window.failure];
    pending.add(exchange);
    try {
      const response = lost !== "request" && await send(url, init);
      if (lost) throw new TypeError("lost");
      const answer = await response.json();
      return Object.assign(response, { json: async () => answer });
    } finally {
      pending.delete(exchange);
    }
  };
}"""
# Each helper below is one call into the page: Playwright's own checks before a click cost more than the click.
IDLE = """async (patience) => {
  const has = (selector) => document.querySelector(selector);
  const closing = () => has("dialog:not([open])") || (history.state?.dialog && !has("dialog[open]"));
  const awaited = () => [...pending][0] || (closing() && "a dialog") || (!has(".rec[aria-busy=false]") && "a record");
  for (const end = performance.now() + patience; awaited(); await new Promise((later) => setTimeout(later, 10))) {
    if (performance.now() > end) throw new Error(`still waiting for ${awaited()}`);
  }
  PAUSE;
}""".replace("PAUSE", AS_AFTER_A_PAUSE)
ON_SCREEN = """([x, y]) => {
  const surface = document.querySelector(".rec .surface");
  const point = new DOMPoint((x + 0.5) * CELL, (y + 0.5) * CELL).matrixTransform(surface.getScreenCTM());
  return [point.x, point.y, surface.contains(document.elementFromPoint(point.x, point.y))];
}""".replace("CELL", str(CELL))
REACHED = """(selector, target = document.querySelector(selector)) => {
  if (!target || target.disabled) throw new Error(`there is no ${selector} to press`);
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
  const { x, y, width, height } = target.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2];
  if (!target.contains(document.elementFromPoint(...middle))) throw new Error(`${selector} is hidden`);
  return middle;
}"""
LABELLED = """(label) => {
  const within = document.querySelector("dialog[open]") ?? document.querySelector(".rec");
  const target = [...within.querySelectorAll("button, a")].find((each) => each.textContent === label);
  return target?.checkVisibility() === false ? null : (REACHED)(label, target ?? null);
}""".replace("REACHED", REACHED)
IN_VIEW = """(selector) => {
  const target = document.querySelector(selector);
  const { left, top, right, bottom } = target.getBoundingClientRect();
  const corners = [[left + 4, top + 4], [right - 4, bottom - 4]];
  return corners.every((corner) => target.contains(document.elementFromPoint(...corner)));
}"""
ASKED_CELL = """() => {
  const outline = document.querySelector(".rec-here rect");
  const side = Number(outline?.getAttribute("width")) + 4;
  return outline && ["x", "y"].map((axis) => Math.floor(Number(outline.getAttribute(axis)) / side));
}"""
ENTRIES = """() => Object.fromEntries([...document.querySelectorAll(".rec-history [data-path]")]
  .map((entry) => [entry.dataset.path, entry.title || entry.dataset.card]))"""


class Mouse:
    def __init__(self, page):
        self.page, self.presses = page, 0
        page.add_init_script(WATCH)

    def visit(self, url):
        with self.page.expect_response("**/api/record/view"):
            self.page.goto(url)
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def settle(self):
        """Each press ends with this wait for the recorder, so one that leaves it must be made on the page itself."""
        self.page.evaluate(IDLE, PATIENCE_MS)

    def press(self, selector):
        self.press_at(self.page.evaluate(REACHED, selector))

    def press_at(self, point):
        self._press(point)
        self.presses += 1
        self.settle()

    def _press(self, point):
        self.page.mouse.click(*point)

    def choose(self, label):
        """The button with these words, in the dialog if one is open. A phone has some of them under More."""
        if not (point := self.page.evaluate(LABELLED, label)):
            self.press(".rec-tools [name=more]")
        self.press_at(point or self.page.evaluate(LABELLED, label))

    def select(self, **values):
        for name, value in values.items():
            menu = self.page.locator(f"select[name={name}]").last
            if menu.input_value() != str(value):
                menu.select_option(str(value))
                self.presses += 2
                self.settle()

    def set_up(self, **values):
        self.choose("Set-up")
        self.select(**values)
        self.choose("Close")

    def touch(self, cell):
        for _ in range(MOST_ZOOMS):
            *point, in_view = self.page.evaluate(ON_SCREEN, cell)
            if in_view:
                return self.press_at(point)
            self.press('[aria-label="Zoom out"]')
        raise AssertionError(f"{cell} never comes into view")

    def name(self, *cards):
        for card in cards:
            self.press(f'.rec-picker [data-card="{card}"]:not([aria-pressed=true])')

    def take_offer(self, place):
        self.press(f'.rec-picker [data-move="{place}"]')

    def point(self, cell):
        self.page.mouse.move(*self.page.evaluate(ON_SCREEN, cell)[:2])

    def play(self, move, position):
        match move:
            case Place():
                if not self.sees(f'.rec-picker [data-move="{move}"]'):
                    self.point(next(cell for cell in move.cells if cell in position.table.open_cells))
                self.take_offer(move)
            case Remove():
                for cell in move.cells:
                    self.touch(cell)
            case Exchange():
                self.name(*move.cards)
                if len(move.cards) < len(position.playable):
                    self.choose("Exchange these")
            case Discard():
                self.name(move.card)
            case Pass():
                self.choose("Pass")

    def enter_game(self, game):
        self.select(mode=game.mode, players=len(game.hands), start=game.start)
        self.name(*(card for hand in game.hands for card in hand))
        self.enter_moves(game)

    def enter_moves(self, game, first=0, after_each=lambda: None):
        for move, position, drawn in list(zip(game.moves, game.positions(), draws(game), strict=False))[first:]:
            self.play(move, position)
            for card in drawn:
                if "draw" in self.prompt:  # the recorder knows the cards that went under the pile
                    self.name(card)
            after_each()

    def follow_tunnels(self, table):
        """Answers for each place that the recorder asks about, and always narrows the offers first if it can."""
        while cell := self.page.evaluate(ASKED_CELL):
            if not (place := table.card_at(cell := tuple(cell))):
                self.choose("None lies here")
                continue
            side = next(side for side in range(4) if neighbour(cell, side) in place.cells)
            arrow = f'[aria-label="Other half {("above", "to the right", "below", "to the left")[side]}"]'
            if self.page.locator(arrow).count():
                self.press(arrow)
            self.take_offer(place)

    def open_file(self, document):
        data = json.dumps(document.to_json() if hasattr(document, "to_json") else document).encode("utf-16")
        with self.page.expect_response("**/api/record/view"):
            self.page.set_input_files(".rec-more input", {"name": "a.json", "mimeType": "text/plain", "buffer": data})
        self.settle()

    def go(self, label):
        """A button or link that leads to another record."""
        with self.page.expect_response("**/api/record/view"):
            self.choose(label)
        self.settle()

    def downloaded(self, label):
        with self.page.expect_download() as download:
            self.choose(label)
        return download.value.path()

    def saved(self):
        return loads(self.downloaded("Save file").read_bytes())

    def entries(self):
        """What the list shows: each card and move by its place in the record."""
        return self.page.evaluate(ENTRIES)

    def sees(self, selector):
        return self.page.evaluate(IN_VIEW, selector)

    @property
    def prompt(self):
        return self.page.text_content(".rec-prompt")


class Finger(Mouse):
    def _press(self, point):
        self.page.touchscreen.tap(*point)

    def point(self, cell):
        self.touch(cell)
