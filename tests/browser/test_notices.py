"""A notice is said once, hides nothing that matters, and goes when it stops being true."""

from threading import Event

from playwright.sync_api import expect

from tests.helpers.browser import PHONE, RETRY_MS, cell, shorter_timers

TIMEOUT_MS = 10000  # This is set in page.js.
COVERED = """() => {
    const toast = document.querySelector("#toast").getBoundingClientRect();
    const under = ({ left, top, right, bottom }) =>
        left < toast.right && right > toast.left && top < toast.bottom && bottom > toast.top;
    return [...document.querySelectorAll(".masthead a, h1, .board td")]
        .filter(each => under(each.getBoundingClientRect())).map(each => each.outerHTML)
        .concat(toast.top < 0 || toast.bottom > innerHeight ? "out of sight" : []);
}"""


def test_a_shot_that_lands_late_is_shown_and_is_no_longer_reported_as_lost(app, new_game):
    page = new_game(script=shorter_timers(TIMEOUT_MS, RETRY_MS))
    arrive, serve = Event(), app.wsgi_app

    def delay_posts(environ, start_response):
        if environ["REQUEST_METHOD"] == "POST":
            arrive.wait(30)
        return serve(environ, start_response)

    app.wsgi_app = delay_posts
    cell(page, "E1").click()
    cell(page, "E2").click()
    expect(page.locator("#toast")).to_contain_text("E1 and E2")
    arrive.set()
    expect(cell(page, "E1")).not_to_have_attribute("data-state", "unknown")
    expect(page.locator("#toast")).to_have_text("Your shot at E2 was not fired.")


def test_a_notice_covers_no_square_no_heading_and_no_navigation(new_game, complaints):
    page = new_game(**PHONE)
    page.context.set_offline(True)
    cell(page, "A1").tap()
    expect(page.locator("#toast")).to_contain_text("Trying again")
    for width, height in ((360, 640), (390, 844), (640, 360), (844, 340), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(requestAnimationFrame)")
        assert page.evaluate(COVERED) == [], (width, height)
    page.close()
    complaints[:] = [each for each in complaints if "net::ERR" not in each]


def test_a_guest_who_is_too_late_is_told_once(ann, bob, window, link, complaints):
    invitation = ann.start(mode="friend").one("#invite")["href"].replace("http://localhost", "")
    page = window(invitation)
    bob.get(invitation).press("[name=start]")
    with link.held():
        page.fill("#player", "Cy")
        page.click("[name=start]")
    expect(page.locator("h1")).to_have_text("This game already has two players")
    expect(page.locator("#toast")).to_be_empty()
    complaints[:] = [each for each in complaints if "409" not in each]
