import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.helpers.browser import (
    DESKTOP,
    PHONE,
    as_visitor,
    cell,
    move,
    ready,
    start,
    visit,
    wait_for,
)
from tests.helpers.rooms import enter, open_room
from tests.helpers.site import win

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Describing each cell that passes would take most of the time.
AXE_OPTIONS = {"runOnly": WCAG_22_AA, "resultTypes": ["violations"], "selectors": False}
# axe is large, so it is sent to the browser once, and starts only on the pages that are checked.
LOAD_AXE = f"window.loadAxe = () => {{ {AXE_SCRIPT} }};"
VIOLATIONS = """async options => {
    if (!window.axe) loadAxe();
    const { violations } = await axe.run(options);
    return violations.map(each => [each.id, each.nodes[0].html]);
}"""


def tour(app, page):
    """Visits every kind of page, and yields its name."""

    def press(label):
        page.get_by_text(label, exact=True).click()

    visit(page, "/new?preset=russian")
    page.click("summary")
    page.click(".typed summary")
    page.fill("#ships-0-start", "A1")
    page.fill("#ships-1-start", "B1")
    page.keyboard.press("Enter")
    wait_for(page, "[aria-invalid=true]")
    page.locator("footer").scroll_into_view_if_needed()  # Then the sticky Start covers no field.
    yield "setup"
    visit(page, "/new?preset=classic")
    page.check("[value=hard]")
    start(page)
    for name in ("A1", "E5", "F6"):
        with move(page):
            cell(page, name).click()
    yield "game"
    with move(page):
        press("Hint")
    yield "hint"
    press("Resign")
    yield "question"
    press("Yes, resign")
    expect(page.locator(".ending")).to_contain_text("%")
    yield "end"
    ending = page.url
    press("Challenge a friend")
    challenge = page.get_attribute("#challenge", "href")
    yield "challenge"
    page.goto(ending)
    page.click("#review")
    press("Make a read-only link")
    wait_for(page, "#share")
    yield "review"
    for mode in ("hotseat", "friend"):
        page.goto(f"/new?mode={mode}")
        page.click("[name=start]")
        wait_for(page, "[data-game]")
        yield mode
    invitation = page.get_attribute("#invite", "href")
    samples = ("/validate?sample=game1.txt", "/validate?sample=bad-stray.txt")
    for url in ("/", "/history", "/how-to-play", "/adviser", "/adviser/new", *samples, invitation):
        page.goto(url)
        yield url
    page.goto("/devices")
    press("Link a device")
    device = page.get_attribute("#device-link", "href")
    yield "device link"
    page.context.clear_cookies()
    for url in (invitation, challenge, device):
        page.goto(url)
        yield url
    page.click("[name=start]")
    wait_for(page, "#devices")
    yield "devices"
    page.goto("/devices/unlink")
    yield "offer of a recovery link"
    press("Make a recovery link")
    yield "recovery link"
    for url in ("/devices/recovery", "/devices/paste"):
        page.goto(url)
        yield url
    yield from tour_of_pairing(app, page)
    page.goto("/daily")
    start(page)
    ending = win(app, as_visitor(app, page)).response.text
    page.route("**/*figures*", lambda route: route.fulfill(body=ending))  # The link to them stays.
    for url in (page.url, "/daily"):
        page.goto(url)
        yield url


def tour_of_pairing(app, page):
    for url in ("/opponent", "/rooms"):
        page.goto(url)
        yield url
    room = open_room(as_visitor(app, page).visitor)
    enter(room, "Bob")
    for url in (f"{room.url}/join", room.url):
        page.goto(url)
        yield url
    enter(room, "Ann", room.visitor)
    begun = room.press("Begin")
    for url in (room.url, begun.all("a.watch")[0]["href"], begun.one("#my-game")["href"]):
        page.goto(url)
        yield url
    page.goto(begun.press("Yes, end it").url)
    yield "podium"


@pytest.mark.usefixtures("noon")
@pytest.mark.parametrize(
    ("theme", "device"), [("light", DESKTOP), ("dark", PHONE)], ids=["light", "dark"]
)
def test_every_page_passes_axe_and_never_scrolls_sideways(app, site, window, theme, device):
    page, sent = window(script=LOAD_AXE, color_scheme=theme, **device), []
    page.on("request", lambda request: sent.append(request.url))
    for name in tour(app, page):
        ready(page)
        assert page.evaluate(VIOLATIONS, AXE_OPTIONS) == [], name
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= device["viewport"]["width"], name
    assert {url.startswith(site) for url in sent} == {True}  # No page asks another host.


def test_the_first_load_of_a_game_is_at_most_80_kb(new_game):
    page = new_game()
    network, sizes = page.context.new_cdp_session(page), []
    network.send("Network.enable")
    network.send("Network.clearBrowserCache")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.reload(wait_until="networkidle")  # Every request counts, even a late one.
    print(f"{sum(sizes):,} bytes in {len(sizes)} requests")
    assert 10_000 < sum(sizes) <= 80_000


@pytest.mark.parametrize(("device", "other"), [("light", "dark"), ("dark", "light")])
def test_the_theme_changes_at_once_and_the_next_page_arrives_in_it(window, device, other):
    page = window(color_scheme=device)
    for theme, look in ((other, other), (device, device), ("device", device)):
        with page.expect_response("**/theme"):
            page.click("#theme")
        expect(page.locator("html")).to_have_css("color-scheme", look)
        assert f'data-theme="{theme}"' in page.request.get("/history").text()


def test_forced_colours_keep_the_ships_sizes_and_the_hints_key(ann, window):
    page = window(ann.start().press("Hint").url, ann, forced_colors="active")
    expect(page.locator(".pips").first).not_to_have_css("background-image", "none")
    shades = "shades => new Set(shades.map(each => getComputedStyle(each).backgroundColor)).size"
    assert page.locator(".scale i").evaluate_all(shades) == 6
