"""Takes one short journey through the whole site in Firefox and in WebKit, and opens a report."""

import os
import shutil
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from urllib.parse import urlsplit

import pytest
from selenium.common.exceptions import JavascriptException, StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.helpers.browser import FORGET_PRESS
from tests.helpers.engines import ENGINES, PATIENCE, MissingEngineError, launch
from tests.helpers.servers import ROOT
from webapp.cli.main import battleship

SETTLED = """return document.readyState === "complete"
    && !!document.querySelector("html[data-ready] > body:not([hidden], [data-busy])")"""
GAME_FILE = "a b\n3 2\n.b.\n.b.\naaa\n"


class Page:
    """Reads the page with single scripts, because an element may be replaced between two calls."""

    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def until(self, condition, what):
        changing = [JavascriptException, StaleElementReferenceException]
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, changing)
        return wait.until(lambda _: condition(), f"waited for {what}")

    def shown(self, selector, text=""):
        return self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter(each => each.getClientRects().length)"
            ".filter(each => each.innerText.includes(arguments[1]))",
            selector,
            text,
        )

    def values(self, selector, attribute):
        return self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter(each => each.getClientRects().length)"
            ".map(each => each.getAttribute(arguments[1]))",
            selector,
            attribute,
        )

    def find(self, selector, text=""):
        return self.until(lambda: self.shown(selector, text), f"{selector} {text}")[0]

    def text(self):
        return self.driver.execute_script("return document.body.innerText")

    def status(self):
        return self.until(lambda: self.values("[data-status]", "data-status"), "a status")[0]

    def ships(self):
        return self.values("#fleet [data-state=ship]", "data-cell")

    def open_cells(self):
        return self.values("#target button[name=cell]", "value")

    def open(self, path):
        self.driver.get(self.site + path)
        self.settle()

    def settle(self):
        """Waits until the page is visible and its scripts have nothing left to do."""
        self.until(lambda: self.driver.execute_script(SETTLED), "the page and its scripts")
        self.driver.execute_script(FORGET_PRESS)

    def press(self, selector="button", text=""):
        self.find(selector, text)
        self.settle()
        self.centred(self.find(selector, text)).click()

    def centred(self, element):
        """Scrolls an element to the middle. At the window's edge, a sticky bar may cover it."""
        self.driver.execute_script(
            "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element
        )
        return element

    def drag_to_a_free_place(self):
        """Drags the quick game's destroyer to open water. Returns the squares of the fleet."""
        taken, down = self.ships(), self.shown("td:has([data-hull='2'].down)")
        [start] = self.values("td:has([data-hull='2'])", "data-cell")
        places = [
            (f"{row}{col}", f"{below}{col}" if down else f"{row}{col + 1}")
            for row, below in pairwise("ABCDEF")
            for col in range(1, 6)
        ]
        place = next(cells for cells in places if not set(cells) & set(taken))
        source, target = (self.find(f"#fleet [data-cell={name}]") for name in (start, place[0]))
        mouse = ActionChains(self.driver, duration=50).click_and_hold(source)
        mouse.move_by_offset(-10, 0).move_to_element(target).release().perform()
        self.until(lambda: set(place) < set(self.ships()), f"the destroyer at {place[0]}")
        return self.ships()

    def fire(self, cell):
        [version] = self.values("[data-game]", "data-version")
        self.centred(self.find(f"#target button[value={cell}]")).click()
        self.find(f'[data-game]:not([data-version="{version}"])')
        assert self.values(f"#target [data-cell={cell}]", "data-state")[0] != "unknown"

    @contextmanager
    def without_a_page_load(self):
        """Checks that scripts did the work. Plain forms would give the same result."""
        self.settle()
        self.driver.execute_script("window.samePage = true")
        yield
        assert self.driver.execute_script("return window.samePage"), "the page was loaded again"


@pytest.fixture(params=ENGINES)
def page(request, site):
    with ExitStack() as stack:
        try:
            driver = stack.enter_context(launch(request.param))
        except MissingEngineError as missing:
            (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(str(missing))
        yield Page(driver, site)


# Selenium's own WebKitGTK driver makes a call that Selenium has deprecated.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
def test_a_whole_journey(page, tmp_path):
    place_by_drag_and_start(page)
    shots = play_to_the_end(page)
    step_through_the_review(page, shots)
    paste_a_file(page)
    hand_over_and_go_back(page)
    watch_a_contests_replay(page, tmp_path)


def watch_a_contests_replay(page, folder):
    team, report = folder / "teams/ann", folder / "report.html"
    shutil.copytree(ROOT / "tests/contest/programs", team)
    (team / "entry.toml").write_text('bot = "entrant.py plain"')
    flags = ["--games=1", "--jobs=1", "--trusted", f"--report={report}"]
    assert battleship(["contest", str(team.parent), *flags]) == 0
    page.driver.get(report.as_uri())
    shot = page.driver.execute_script(
        "const [replay] = document.getAnimations(); replay.pause(); replay.currentTime = 3000;"
        "return getComputedStyle(replay.effect.target).getPropertyValue('--shot')"
    )
    assert round(float(shot)) == 10


def place_by_drag_and_start(page):
    page.open("/new?preset=quick")
    placed = page.drag_to_a_free_place()
    for _ in range(2):  # The second time, Firefox sends no event.
        page.settle()
        page.find(".skip").send_keys(Keys.ENTER)
    page.driver.refresh()
    page.press("[name=start]")
    page.find("[data-status=your-turn]")
    assert page.ships() == placed


def play_to_the_end(page):
    shots = ["A1"]
    with page.without_a_page_load():
        page.fire("A1")
        assert "Hint: try" not in page.text()
        page.press(text="Hint")
        page.until(lambda: "Hint: try" in page.text(), "the hint")
        page.settle()
        while page.status() == "your-turn":
            shots.append(page.open_cells()[0])
            page.fire(shots[-1])
    beaten = {"won": "#target", "lost": "#fleet"}[page.status()]
    assert len(page.shown(f"{beaten} [data-state=sunk]")) == 3 + 3 + 2
    return shots


def step_through_the_review(page, shots):
    def expect_shot(number):
        words = f"Shot {number} of {len(shots)}: {shots[number - 1]}"
        page.until(lambda: words in page.text(), words)

    page.press("#review")
    expect_shot(1)
    with page.without_a_page_load():
        page.press("a, button", "Next")
        expect_shot(2)
        ActionChains(page.driver).send_keys(Keys.ARROW_RIGHT).perform()
        expect_shot(3)


def paste_a_file(page):
    page.open("/validate")
    box = page.find("textarea[name=text]")
    # WebDriver cannot fill the clipboard, so the file is typed and cut first.
    box.send_keys(GAME_FILE.replace("\n", Keys.RETURN))
    for keys, left in [("ax", ""), ("v", GAME_FILE)]:
        chord = ActionChains(page.driver).key_down(Keys.CONTROL).send_keys(keys)
        chord.key_up(Keys.CONTROL).perform()
        page.until(lambda left=left: box.get_property("value") == left, f"{left!r} in the box")
    page.press(text="Check")
    assert page.find("[data-verdict]").get_attribute("data-verdict") == "valid"


def hand_over_and_go_back(page):
    page.open("/")
    page.open("/new?preset=quick&mode=hotseat")
    fleets = []
    for _ in range(2):
        fleets.append(page.drag_to_a_free_place())
        page.press("[name=start]")
        take_the_device(page)
    assert page.ships() == fleets[0]
    page.fire("F1")
    page.press(text="Hand over")
    page.find("[data-status=handover]")

    for _ in range(page.driver.execute_script("return history.length")):
        page.driver.back()
        assert page.ships() not in fleets, f"a fleet shows at once at {page.driver.current_url}"
        page.settle()
        assert page.ships() not in fleets, f"a fleet shows at {page.driver.current_url}"
        assert page.text().strip(), "the page is blank"
        if urlsplit(page.driver.current_url).path == "/":
            return
    pytest.fail("Back never leaves the game")


def take_the_device(page):
    page.find("[data-status=handover]")
    assert page.ships() == []
    page.press(text="I have the device")
    page.find("#fleet")
    page.settle()
