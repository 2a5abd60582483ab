"""A real Firefox for tests, driven by WebDriver BiDi, since Playwright drives only a Firefox of its own making.

`FirefoxPage` has those few methods of Playwright's page that tests/puzzlegen/website/hands.py needs for a mouse.
"""

import json
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace

from tests.browser import PATIENCE_MS, needed

# With no name lookups it can reach only this machine, and the others keep it from trying.
OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "browser.region.network.url": "",
    "media.gmp-manager.updateEnabled": False,
    "dom.push.connection.enabled": False,
}


@contextmanager
def firefox_page(profile):
    """`profile` is an empty folder."""
    program = needed("firefox-esr", "firefox")
    from websockets.sync.client import connect

    preferences = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in OFFLINE.items())
    (profile / "user.js").write_text("".join(preferences))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with open(profile / "log", "w") as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            found = _until(lambda: process.poll() is not None or _listening_on(profile))
            assert process.poll() is None, (profile / "log").read_text()
            with connect(f"{found}/session", open_timeout=PATIENCE_MS / 1000, proxy=None) as socket:
                yield FirefoxPage(socket)
        finally:
            process.terminate()


def _listening_on(profile):
    return next((word for word in (profile / "log").read_text().split() if word.startswith("ws://")), None)


def _until(look):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := look()):
        assert time.monotonic() < deadline, "Firefox never got there"
        time.sleep(0.1)
    return found


class FirefoxPage:
    def __init__(self, socket):
        self._socket, self._numbers = socket, count(1)
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]
        self.mouse = SimpleNamespace(move=self._point, click=self._click_at)

    def add_init_script(self, source):
        self._send("script.addPreloadScript", functionDeclaration=f"() => {{ {source} }}")

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, source, *arguments):
        """`source` is an expression, or with arguments a function."""
        call = f"({source})(...{json.dumps(arguments)})" if arguments else source
        expression = f"JSON.stringify(({call}) ?? null)"
        answer = self._send(
            "script.evaluate", expression=expression, target={"context": self._context}, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def eval_on_selector_all(self, selector, function):
        return self.evaluate(f"(selector) => ({function})([...document.querySelectorAll(selector)])", selector)

    def locator(self, selector):
        return SimpleNamespace(count=lambda: self.eval_on_selector_all(selector, "all => all.length"))

    def wait_for_selector(self, selector):
        _until(self.locator(selector).count)

    def get_attribute(self, selector, name):
        return self.eval_on_selector_all(selector, f"([first]) => first.getAttribute({json.dumps(name)})")

    def text_content(self, selector):
        return self.eval_on_selector_all(selector, "([first]) => first.textContent")

    def click(self, selector):
        box = self.eval_on_selector_all(
            selector.removesuffix(" >> nth=0"), "([first]) => first.getBoundingClientRect()"
        )
        self._click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def _click_at(self, x, y, button="left"):
        number = ("left", "middle", "right").index(button)
        self._point(x, y, {"type": "pointerDown", "button": number}, {"type": "pointerUp", "button": number})

    def _point(self, x, y, *then):
        actions = [{"type": "pointerMove", "x": round(x), "y": round(y)}, *then]
        self._send(
            "input.performActions",
            context=self._context,
            actions=[{"type": "pointer", "id": "mouse", "actions": actions}],
        )

    def _send(self, method, **parameters):
        self._socket.send(json.dumps({"id": next(self._numbers), "method": method, "params": parameters}))
        answer = json.loads(self._socket.recv(PATIENCE_MS / 1000))  # no event is subscribed to, so none comes between
        assert answer["type"] == "success", answer
        return answer["result"]
