"""The review and History on small screens."""

from playwright.sync_api import expect

from tests.helpers.browser import PHONE, reload
from tests.helpers.site import win


def test_a_phone_shows_the_chosen_shot_with_the_board_and_its_stepper(app, ann, window):
    page = window(win(app, ann.start(), misses=9).url + "/review", ann, **PHONE)
    for width, height in ((360, 640), (844, 340)):
        page.set_viewport_size({"width": width, "height": height})
        for part in (".headline", ".moments", "#target", ".steppers"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size({"width": 360, "height": 480})
    page.locator("[data-moment]").last.click()
    expect(page.locator("[data-moment]").last).to_have_attribute("aria-current", "step")
    for part in ("#target", ".steppers"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_history_and_the_review_never_scroll_sideways_with_large_text(app, ann, window):
    won = win(app, ann.start(level="admiral"))
    for url in (won.url + "/review", "/history"):
        page = window(url, ann, viewport={"width": 320, "height": 640})
        tab = page.context.new_cdp_session(page)
        tab.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        reload(page)
        assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
        assert page.evaluate("document.documentElement.scrollWidth") == 320
