"""Steps that the browser tests share."""

import re
import time
from contextlib import contextmanager
from threading import Event
from typing import ClassVar
from urllib.parse import urlsplit

from playwright.sync_api import expect
from werkzeug.test import run_wsgi_app

from tests.helpers.site import IN_ROWS, Visitor

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
ANIMATED = {"reduced_motion": "no-preference"}

# These delays are set in poll.js, actions.js and page.js.
POLL_MS, RETRY_MS, TOAST_MS = 1000, 1500, 5000
# presses.js forgets the last press when a key goes down.
FORGET_PRESS = "dispatchEvent(new KeyboardEvent('keydown'))"

expect.set_options(timeout=15_000)


def status(page):
    return page.locator("[data-status]").get_attribute("data-status")


def cell(page, name, grid="target"):
    return page.locator(f"#{grid} [data-cell={name}]")


def button(page, label):
    controls = page.locator("main :is(button, a, summary, button b)")
    return controls.filter(has_text=re.compile(f"^{label}$"))


def wait_for(page, selector, state="visible"):
    """Is much cheaper than `page.wait_for_selector`, which also builds a handle to the element."""
    page.locator(selector).first.wait_for(state=state)


def ready(page):
    """Waits until the page has loaded and, if scripts are on, until all its scripts have run."""
    wait_for(page, "html[data-ready], noscript > link", "attached")
    page.wait_for_load_state()


def visit(page, url):
    page.goto(url)
    ready(page)


def reload(page):
    page.reload()
    ready(page)


def press(page, label):
    """Presses a button or link that leads to another page, and waits for that page."""
    with page.expect_navigation():
        button(page, label).click()
    ready(page)


def forget_press(page):
    """Stops the next press from counting as half of a double press, with no need to wait."""
    page.evaluate(FORGET_PRESS)


def shorter_timers(*delays_ms):
    """Returns a script that makes the page's timers with these delays run five times as fast."""
    return f"""{{
        const setTimer = setTimeout;
        const shorten = ms => {list(delays_ms)}.includes(ms) ? ms / 5 : ms;
        window.setTimeout = (step, ms, ...rest) => setTimer(step, shorten(ms), ...rest);
    }}"""


def speed_up_animations(page):
    """Shortens the animation that blocks presses on each new page when scripts are off."""
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 20})


def sign_in(context, visitor, site):
    """Gives the visitor's cookie to a window. A visitor reaches a position far more quickly."""
    cookie = visitor.client.get_cookie("battleship")
    context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": site}])


def as_visitor(app, page):
    """Returns the browser's current page, as fetched by a visitor with the browser's cookie."""
    visitor = Visitor(app)
    for cookie in page.context.cookies():
        visitor.client.set_cookie(cookie["name"], cookie["value"])
    return visitor.get(urlsplit(page.url).path)


def on_one_device(visitor):
    """Places both fleets of a game on one device. Returns the address of the game."""
    handover = visitor.start(url="/new?mode=hotseat")
    return handover.press("I have the device").press("[name=start]").url


def in_rows(window, visitor, **options):
    """Opens the setup form with a known fleet: the ships start at A1, B1, C1, D1 and E1."""
    visitor.start(IN_ROWS)
    return window("/new", visitor, **options)


def ships(page):
    settle(page)
    return page.evaluate("""[...document.querySelectorAll("#fleet [data-state=ship]")]
        .map(cell => cell.dataset.cell)""")


def settle(page):
    """Waits until the page has finished all the actions in its queue."""
    expect(page.locator("[data-busy]")).to_have_count(0)


def start(page):
    page.click("[name=start]")
    wait_for(page, "[data-game]")
    ready(page)


@contextmanager
def move(page):
    """Waits until the steps in the `with` block have changed the game."""
    version = page.locator("[data-game]").get_attribute("data-version")
    yield
    wait_for(page, f'[data-game]:not([data-version="{version}"])')


class Link:
    """Stands between the browser and the app. It records posts, and can delay the responses."""

    # Every app has the same static files, so each file is read and compressed only once.
    static_responses: ClassVar = {}

    def __init__(self, app):
        self.app, self.posts, self.clear = app, [], Event()
        self.clear.set()
        self.posted = Event()

    def __call__(self, environ, start_response):
        if environ["PATH_INFO"].startswith("/static/"):
            return self._static(environ, start_response)
        if environ["REQUEST_METHOD"] == "POST":
            self.posts.append(environ["PATH_INFO"])
            self.posted.set()
        answer = self.app(environ, start_response)
        self.clear.wait(20)
        return answer

    def _static(self, environ, start_response):
        # A conditional request gets an empty response, which must not be given to other requests.
        names = ("PATH_INFO", "HTTP_ACCEPT_ENCODING", "HTTP_IF_NONE_MATCH")
        key = tuple(environ.get(name) for name in names)
        if key not in self.static_responses:
            self.static_responses[key] = run_wsgi_app(self.app, environ, buffered=True)
        body, status_line, headers = self.static_responses[key]
        start_response(status_line, headers.to_wsgi_list())
        return body

    @contextmanager
    def held(self):
        """Delays all responses. `posted` is set when the first post arrives during the delay."""
        self.posted.clear()
        self.clear.clear()
        try:
            yield
        finally:
            self.clear.set()


class Finger:
    """Taps one spot. Each tap states its own time, so a slow machine does not widen the gap."""

    def __init__(self, page, control):
        ready(page)
        control.evaluate("control => control.scrollIntoView({ block: 'center' })")
        # A confirmation follows a scroll two frames late. A screenshot waits for a frame.
        for _ in range(2):
            page.screenshot(clip={"x": 0, "y": 0, "width": 1, "height": 1}, caret="initial")
        box = control.bounding_box()
        self.page, self.input = page, page.context.new_cdp_session(page)
        self.spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        forget_press(page)
        self.began = time.time()

    def tap(self, after_ms=0):
        press = {"button": "left", "clickCount": 1, "timestamp": self.began + after_ms / 1000}
        for kind in ("mousePressed", "mouseReleased"):
            self.input.send("Input.dispatchMouseEvent", {"type": kind} | self.spot | press)
