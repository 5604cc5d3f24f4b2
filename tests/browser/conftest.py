import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.helpers.browser import Link, ready, sign_in
from tests.helpers.servers import serving

NO_CHROMIUM = "Chromium is not on PATH. On Debian: sudo apt-get install chromium"
FULL_CHROMIUM = ("chromium", "chromium-browser")
UNUSED_FEATURES = [
    # For each new window, Chromium would load these parts of its toolbar as web pages.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
    # These features start a spare process, and build a new frame for each page.
    "SpareRendererForSitePerProcess",
    "RenderDocument",
    # This list replaces Playwright's own list, so it repeats the features that matter here.
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
]
FLAGS = [
    # games.test stands for a server that is reached over plain HTTP, and not as localhost.
    "--host-resolver-rules=MAP games.test 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-software-rasterizer",
    # Two fewer processes have to pass messages.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    # Pages are short-lived, so skip V8's slowest optimiser and collect garbage less often.
    "--js-flags=--no-turbofan --min-semi-space-size=32",
    f"--disable-features={','.join(UNUSED_FEATURES)}",
]
LONGEST_FILES = ("test_engines.py", "test_standards.py")


def pytest_collection_modifyitems(items):
    """Runs the longest tests first, so that no worker is still in one when the others finish."""
    items.sort(key=lambda item: item.path.name not in LONGEST_FILES)


@pytest.fixture(scope="session")
def launch():
    """Returns a function that starts the first of the named programs that is installed."""

    def launch_first(*names, **options):
        for name in names:
            if path := shutil.which(name):
                return playwright.chromium.launch(executable_path=path, args=FLAGS, **options)
        return (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(NO_CHROMIUM)

    with sync_playwright() as playwright:
        yield launch_first


@pytest.fixture(scope="session")
def chromium(launch):
    """Prefers the headless shell: it is the same engine, but opens a window in half the time."""
    return launch("chromium-headless-shell", *FULL_CHROMIUM)


@pytest.fixture(scope="session")
def caching_chromium(launch):
    """Keeps the back-forward cache on, as people do. Playwright turns it off by default."""
    return launch(*FULL_CHROMIUM, ignore_default_args=["--disable-back-forward-cache"])


@pytest.fixture
def link(app):
    return Link(app)


@pytest.fixture
def site(link):
    with serving(link) as port:
        yield f"http://127.0.0.1:{port}"


def is_complaint(said):
    """A poll may arrive just after its game was cancelled, so its 404 is no fault."""
    is_late_poll = "404" in said.text and urlsplit(said.location["url"]).path.endswith("/version")
    return said.type == "error" and not is_late_poll


@pytest.fixture
def complaints():
    """Collects console errors, such as a blocked request. A test removes those that it expects."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def window(chromium, site, complaints):
    """Returns a function that opens a page in a new window, which has its own cookies.

    The window gets the cookie of `visitor`, and runs `script` at the start of every page.
    Unless `hurried` is true, a press on a new page never counts as half of a double press.
    Motion is reduced, because it is slow to draw. For a test with motion, pass `**ANIMATED`.
    """
    contexts = []

    def open_window(
        url="/", visitor=None, *, browser=chromium, hurried=False, script="", **options
    ):
        base = options.setdefault("base_url", site)
        options.setdefault("reduced_motion", "reduce")
        context = browser.new_context(**options)
        contexts.append(context)
        if not hurried:  # A test presses faster than anyone could read the next page.
            context.add_init_script("try { sessionStorage.removeItem('press'); } catch {}")
        if script:
            context.add_init_script(script)
        if visitor:
            sign_in(context, visitor, base)
        page = context.new_page()
        page.on("console", lambda said: is_complaint(said) and complaints.append(said.text))
        page.on("pageerror", lambda error: complaints.append(error.message))
        page.goto(url)
        ready(page)
        return page

    yield open_window
    for context in contexts:
        context.close()


@pytest.fixture
def new_game(window, ann):
    """Returns a function that opens a window on a game that was started by "Play"."""
    return lambda **options: window(ann.start(url="/").url, ann, **options)
