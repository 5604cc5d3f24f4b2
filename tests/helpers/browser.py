"""Steps that the browser tests share."""

import re
import time
from contextlib import contextmanager
from threading import Event
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import expect

from tests.helpers.site import Visitor

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=15_000)


def status(page):
    return page.locator("[data-status]").get_attribute("data-status")


def cell(page, name, grid="target"):
    return page.locator(f"#{grid} [data-cell={name}]")


def button(page, label):
    controls = page.locator("main :is(button, a, summary, button b)")
    return controls.filter(has_text=re.compile(f"^{label}$"))


def press(page, label, pause_ms=0):
    """Goes to another page. A hurried window needs a pause, or this may be a double press."""
    page.wait_for_timeout(pause_ms)
    with page.expect_navigation():
        button(page, label).click()
    page.wait_for_load_state("networkidle")


def sign_in(page, visitor, url):
    """Opens a page as the visitor, who could reach it far more quickly without a browser."""
    cookie = visitor.client.get_cookie("battleship")
    page.context.add_cookies(
        [{"name": cookie.key, "value": cookie.value, "url": urljoin(page.url, "/")}]
    )
    page.goto(url, wait_until="networkidle")
    return page


def as_visitor(app, page):
    """The other way round: the browser's page, for a visitor with its cookie."""
    visitor = Visitor(app)
    for cookie in page.context.cookies():
        visitor.client.set_cookie(cookie["name"], cookie["value"])
    return visitor.get(urlsplit(page.url).path)


def on_one_device(page, pause_ms=0):
    """Up to the first player's first turn."""
    page.goto("/new?mode=hotseat")
    for label in ("Start the game", "I have the device", "Ready", "I have the device"):
        press(page, label, pause_ms)


def ships(page):
    settle(page)
    found = page.locator("#fleet [data-state=ship]")
    return found.evaluate_all("cells => cells.map(cell => cell.dataset.cell)")


def settle(page):
    expect(page.locator("[data-busy]")).to_have_count(0)


def start(page):
    page.click("[name=start]")
    page.wait_for_selector("[data-game]")
    page.wait_for_load_state("networkidle")


@contextmanager
def move(page):
    """Waits for whatever is done inside to change the game."""
    version = page.locator("[data-game]").get_attribute("data-version")
    yield
    page.wait_for_selector(f'[data-game]:not([data-version="{version}"])')


class Link:
    """Stands between the browser and the app. It counts forms, and can hold every answer back."""

    def __init__(self, app):
        self.app, self.posts, self.clear = app, [], Event()
        self.clear.set()

    def __call__(self, environ, start_response):
        if environ["REQUEST_METHOD"] == "POST":
            self.posts.append(environ["PATH_INFO"])
        answer = self.app(environ, start_response)
        if not environ["PATH_INFO"].startswith("/static/"):
            self.clear.wait(20)
        return answer

    @contextmanager
    def held(self):
        self.clear.clear()
        try:
            yield
        finally:
            self.clear.set()


class Finger:
    """Taps one spot. Each tap states its own time, so a slow machine does not widen the gap."""

    def __init__(self, page, control):
        page.wait_for_load_state("networkidle")
        control.evaluate("control => control.scrollIntoView({ block: 'center' })")
        box = control.bounding_box()
        self.page, self.input = page, page.context.new_cdp_session(page)
        self.spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        page.wait_for_timeout(550)
        self.began = time.time()

    def tap(self, after_ms=0):
        press = {"button": "left", "clickCount": 1, "timestamp": self.began + after_ms / 1000}
        for kind in ("mousePressed", "mouseReleased"):
            self.input.send("Input.dispatchMouseEvent", {"type": kind} | self.spot | press)
