"""Playing the page as a person does: each move is entered with the mouse, a finger or the keyboard."""

from puzzlegen.pictures.table import CELL
from solver.game.cards import Kind
from solver.game.grid import cell_name
from solver.game.moves import Discard, Exchange, Pass, Place, Remove, parse_move
from tests.browser import AS_AFTER_A_PAUSE

# Where a point of the picture is on the screen.
ON_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".surface").getScreenCTM());
  return [point.x, point.y];
}"""
HELD = "document.querySelector('.ghost')?.dataset.move"
PICKED = ".hand [aria-pressed=true]"
MOST_WAYS = 12


class Mouse:
    def __init__(self, page):
        self.page = page

    def visit(self, url):
        """Also for an address of the page that is open, which shows it without loading anything."""
        self.page.evaluate("document.body.setAttribute('aria-busy', 'true')")
        self.page.goto(url) if url != self.page.url else self.page.reload()
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]")

    def press(self, selector):
        self.page.click(selector)

    def button(self, label):
        self.press(f':is(button, a):is(:text-is("{label}"), [title="{label}"]):visible >> nth=-1')

    def pause(self):
        """As anyone does before pressing on purpose where they have just pressed."""
        self.page.evaluate(AS_AFTER_A_PAUSE)

    def play(self, *moves):
        for move in (parse_move(move) if isinstance(move, str) else move for move in moves):
            match move:
                case Place():
                    self.place(move)
                case Remove():
                    self.remove(move.cells)
                case Exchange():
                    self.give_up(move.cards)
                case Discard():
                    self.give_up([move.card])
                case Pass():
                    self.decline()

    def place(self, place):
        self.aim(place)
        self.page.mouse.click(*self.on_screen(self.ring))

    def aim(self, place):
        self.pick(place)
        self.page.mouse.move(*self.ring_of(place))
        self.turn_to(place, lambda: self.page.mouse.click(*self.on_screen(self.ring), button="right"))

    def remove(self, cells):
        self.pause()
        for cell in cells:
            self.touch(cell)
        self.press("[name=confirm]")

    def give_up(self, cards):
        for card in cards:
            self.press(f'.hand [data-card="{card}"][aria-pressed=false] >> nth=0')
        self.press("[name=confirm]")

    def decline(self):
        self.pause()
        self.press("[name=pass]")

    def touch(self, cell):
        self.page.mouse.click(*self.on_screen(cell))

    def pick(self, place):
        if self.page.locator(PICKED).count():  # a drawn alarm is picked already
            self.pause()
        else:
            self.press(f'.hand [data-card="{place.card.in_hand}"] >> nth=0')
        if self.needs_flip(place):
            self.press("[name=flip]")

    def needs_flip(self, place):
        shown = self.page.get_attribute(f"{PICKED} .face", "data-face")
        return place.card.kind is Kind.BANDIDO and shown != str(place.card)

    def ring_of(self, place):
        rings = self.page.eval_on_selector_all(".ring", "rings => rings.map((ring) => ring.dataset.cell)")
        self.ring = next(cell for cell in place.cells if cell_name(cell) in rings)
        return self.on_screen(self.ring)

    def turn_to(self, place, turn):
        for _ in range(MOST_WAYS):
            if self.page.evaluate(HELD) == str(place):
                return
            turn()
        raise AssertionError(f"turning never gives {place}")

    def cell_size(self):
        return self.on_screen((1, 0))[0] - self.on_screen((0, 0))[0]

    def on_screen(self, cell):
        return self.page.evaluate(ON_SCREEN, [(at + 0.5) * CELL for at in cell])


class Finger(Mouse):
    def press(self, selector):
        self.page.tap(selector)

    def touch(self, cell):
        self.page.locator(".board").scroll_into_view_if_needed()
        self.page.touchscreen.tap(*self.on_screen(cell))

    def aim(self, place):
        self.pick(place)
        self.ring_of(place)
        self.touch(self.ring)
        self.turn_to(place, lambda: self.press("[name=turn]"))

    def place(self, place):
        self.aim(place)
        self.touch(self.ring)


class Keyboard(Mouse):
    def key(self, key):
        self.page.keyboard.press(key)

    def press(self, selector):
        self.page.press(selector, "Enter")

    def pause(self):
        """Keys have no echo."""

    def place(self, place):
        self.key(self.number_of(place.card.in_hand))
        if self.needs_flip(place):
            self.key("f")
        for _ in range(self.page.locator(".ring").count() + 3):
            seen = set()
            while (held := self.page.evaluate(HELD)) not in seen:
                if held == str(place):
                    return self.key("Enter")
                seen.add(held)
                self.key("r")
            self.key("ArrowRight")
        raise AssertionError(f"the keys never reach {place}")

    def remove(self, cells):
        for _ in range(self.page.locator(".removable").count()):
            self.key("ArrowRight")
            box = self.page.locator(".cursor").bounding_box()
            spots = map(self.on_screen, cells)
            if any(0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"] for x, y in spots):
                self.key("Space")
        self.key("Enter")

    def give_up(self, cards):
        for card in cards:
            self.key(self.number_of(card, ":not([aria-pressed=true])"))
        self.key("Enter")

    def decline(self):
        self.key("p")

    def number_of(self, card, condition=""):
        return self.page.text_content(f'.hand [data-card="{card}"]{condition} kbd >> nth=0')


class ScreenReader(Keyboard):
    """It presses the button of a card and then that of a place, with no pointer. That is also the quickest way."""

    def place(self, place):
        buttons = f'.hand [data-card="{place.card.in_hand}"]', f'.choices [data-key="place {place}"]'
        self.page.evaluate("(buttons) => buttons.forEach((each) => document.querySelector(each).click())", buttons)
