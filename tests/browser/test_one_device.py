from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.helpers.browser import (
    cell,
    on_one_device,
    press,
    ships,
    speed_up_animations,
    wait_for,
)


def assert_covered(page):
    expect(page.locator("[data-status=handover]")).to_be_visible()
    expect(page.locator(".board")).to_have_count(0)


def test_a_reload_resume_and_a_second_tab_each_ask_for_a_hand_over(ann, window):
    page = window(on_one_device(ann), ann)
    press(page, "I have the device")
    page.reload()
    assert_covered(page)
    press(page, "I have the device")
    page.click(".brand")
    press(page, "Resume")
    assert_covered(page)
    press(page, "I have the device")
    expect(page.locator("#fleet")).to_be_visible()
    second = page.context.new_page()
    second.goto(page.url)
    assert_covered(second)
    assert_covered(page)


def test_a_page_that_was_out_of_sight_asks_for_a_hand_over_and_keeps_a_placement(ann, window):
    page = window(ann.start(url="/new?mode=hotseat").url, ann)
    press(page, "I have the device")
    page.locator("#fleet [data-state=ship]").first.click()
    placed = ships(page)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert_covered(page)
    press(page, "I have the device")
    assert ships(page) == placed != []


# Gives false until the page that Back leads to is visible and its scripts have nothing left to do.
SHOWING = """!window.leftByBack && document.readyState === "complete" && !document.body.hidden
&& !!document.querySelector("html[data-ready] > :not([data-busy]) > main, noscript > link") && [
    // A setup form opens on a random fleet, which is nobody's secret.
    document.querySelector("[data-setup]")
        ? document.querySelectorAll("#fleet [data-cell=A1] [data-hull='0'].across").length
        : document.querySelectorAll("#fleet [data-state=ship]").length,
    document.querySelector("#ships-0-start")?.value ?? "",
].join()"""


def showing_after_back(page):
    """Goes back. Returns how much of a player's fleet shows, and the first ship's start cell.

    It talks to Chromium directly, because Playwright loses track of a page from the cache.
    """
    tab = page.context.new_cdp_session(page)
    history = tab.send("Page.getNavigationHistory")
    behind = history["entries"][history["currentIndex"] - 1]
    tab.send("Runtime.evaluate", {"expression": "window.leftByBack = true"})
    tab.send("Page.navigateToHistoryEntry", {"entryId": behind["id"]})
    before = None
    for _ in range(400):
        page.wait_for_timeout(50)
        with suppress(Error):  # The page may be replaced in the middle of the call.
            seen = tab.send("Runtime.evaluate", {"expression": SHOWING})["result"].get("value")
            # The browser refills a form just after it loads, so one look is not enough.
            if seen and seen == before:
                return seen
            before = seen
    return "nothing"


def after_placing(page, label="Start the game"):
    page.click(".typed summary")
    page.fill("#ships-0-start", "A1")
    press(page, label)


def after_both_placed(page):
    after_placing(page)
    press(page, "I have the device")
    after_placing(page, "Ready")


def after_a_turn(page):
    after_both_placed(page)
    press(page, "I have the device")
    cell(page, "A1").click()
    press(page, "Hand over")


def after_going_home(page):
    after_both_placed(page)
    press(page, "I have the device")
    page.click(".brand")
    wait_for(page, ".games")


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
@pytest.mark.parametrize("way", [after_placing, after_both_placed, after_a_turn, after_going_home])
def test_back_shows_no_fleet_even_from_the_back_forward_cache(
    window, caching_chromium, way, scripts
):
    page = window("/new?mode=hotseat", browser=caching_chromium, java_script_enabled=scripts)
    speed_up_animations(page)
    way(page)
    for _ in range(1 if way is after_placing else 2):
        assert showing_after_back(page) == "0,"


def test_with_scripts_off_back_and_then_forward_shows_no_fleet(ann, window):
    page = window(on_one_device(ann), ann, java_script_enabled=False)
    speed_up_animations(page)
    press(page, "I have the device")
    cell(page, "A1").click()
    wait_for(page, "[data-status=waiting]")
    page.go_back()
    page.go_forward()
    assert_covered(page)
