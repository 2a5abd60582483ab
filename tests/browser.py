"""A real Chromium for tests. A test module asks for it with `pytest_plugins = ["tests.browser"]`."""

import asyncio
import os
import shutil
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

# The headless shell is the same engine without a window, and takes a third less CPU.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
LOOPBACK = ("127.0.0.1", "127.0.0.2", "localhost")
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 640}
PATIENCE_MS = 240_000  # no test may fail because the machine is slow, or because the kernel is still compiling
LONGEST_TEST_MS = 2 * PATIENCE_MS  # a wait with a limit of its own fails first, and names what it waited for

# Left to itself Chromium calls its makers for updates and the like. With these it can reach only this machine.
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2, EXCLUDE localhost",
]

# The page takes a quick second press at one spot for half of a double click. A press far away does as well as a pause.
AS_AFTER_A_PAUSE = "dispatchEvent(new PointerEvent('pointerdown', { clientX: -999 }))"


def missing(reason):
    if os.environ.get("BANDIDA_REQUIRE_BROWSER") == "1":
        pytest.fail(f"BANDIDA_REQUIRE_BROWSER=1, but {reason}", pytrace=False)
    pytest.skip(reason)


def needed(*names):
    """The path of the first of these programs that is on PATH. Without one, the test is skipped."""
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{' or '.join(names)} is not on PATH")


@pytest.fixture(scope="module")
def chromium():
    """One for each module: while Playwright runs it holds the thread's event loop, which other tests may need."""
    path = needed(*NAMES)
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        missing("playwright is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*OFFLINE, "--disable-gpu"])
        yield browser
        browser.close()


def print_pages(contexts):
    from playwright.sync_api import Error

    for page in (page for context in contexts for page in context.pages):
        text = "nothing, for it does not answer"
        with suppress(Error):
            text = page.inner_text("body", timeout=10_000)
        print(f"{page.url} showed:\n{text}\n")


@pytest.fixture
def new_page(chromium, request):
    """Opens pages with empty storage, given Playwright's context options.

    The test fails if a page throws an error or asks for anything that is not on this machine, or if it hangs.
    A test that fails prints what its pages showed.
    """
    from greenlet import greenlet

    contexts, faults, failed_before = [], [], request.session.testsfailed

    def give_up():
        """Playwright sets no limit to a script, a press or a download, but they all end when their page does."""
        faults.append(f"still waiting after {LONGEST_TEST_MS // 1000} s")
        print_pages(contexts)
        for context in contexts:
            context.close(reason=faults[-1])

    def note_if_foreign(asked):
        address = urlsplit(asked.url)
        if address.scheme not in ("file", "data", "blob", "about") and address.hostname not in LOOPBACK:
            faults.append(f"asked for {asked.url}")

    def open_page(**options):
        context = chromium.new_context(
            **{"viewport": DESKTOP, "reduced_motion": "reduce", "service_workers": "block"} | options
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: faults.append(f"threw {event.error}"))
        context.on("request", note_if_foreign)
        return context.new_page()

    # Playwright's loop runs while the test waits. Like its own handlers, this one needs a greenlet to call it from.
    watchdog = asyncio.get_running_loop().call_later(LONGEST_TEST_MS / 1000, lambda: greenlet(give_up).switch())
    yield open_page
    if request.session.testsfailed > failed_before:
        print_pages(contexts)
    for context in contexts:
        context.close()
    watchdog.cancel()
    assert not faults


@pytest.fixture
def expect(chromium):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(viewport=PHONE, has_touch=True, is_mobile=True)
