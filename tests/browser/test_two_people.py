import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    PHONE,
    POLL_MS,
    RETRY_MS,
    TOAST_MS,
    button,
    cell,
    move,
    press,
    shorter_timers,
    start,
    status,
)
from tests.helpers.site import TINY, sql

QUICK_POLL = shorter_timers(POLL_MS)


def tiny(page, mode):
    page.check(f"[value={mode}]")
    page.click("summary")
    for row in range(4):
        page.check(f"#ships-{row}-omit")
    page.fill("#width", "2")
    page.fill("#height", "2")


def test_two_browsers_play_a_whole_game_and_a_rematch(window, site):
    plain_http = site.replace("127.0.0.1", "games.test")
    host = window("/new", base_url=plain_http, script=QUICK_POLL)
    tiny(host, "friend")
    start(host)
    host.get_by_text("Copy the link").click()
    expect(host.locator("#toast")).to_have_text("The link is copied.")
    assert host.evaluate("navigator.clipboard") is None

    invitation = host.get_attribute("#invite", "href")
    guest = window(invitation, base_url=plain_http, script=QUICK_POLL, **PHONE)
    guest.fill("#player", "Bob")
    guest.click("[name=start]")
    shooter, waiter = host, guest
    while True:
        expect(shooter).to_have_title("Your turn · Battleship")
        with move(waiter), move(shooter):
            shooter.locator("#target button").first.click()
        if status(shooter) == "won":
            break
        shooter, waiter = waiter, shooter
    assert status(waiter) == "lost"

    host.get_by_role("button", name="Rematch").click()
    host.click("[name=start]")
    guest.get_by_role("button", name="Join the rematch").click()
    guest.click("[name=start]")
    expect(guest).to_have_title("Your turn · Battleship")
    expect(host).to_have_title("Waiting for Bob · Battleship")


@pytest.fixture
def game_url(ann, bob):
    """Starts a game between Ann, the host, and Bob. It is Ann's turn."""
    invitation = ann.start(TINY, mode="friend").one("#invite")["href"]
    return bob.get(invitation).press("[name=start]").url


def test_a_shot_lost_offline_is_reported_until_the_next_action(ann, window, game_url, complaints):
    host = window(game_url, ann, script=shorter_timers(POLL_MS, RETRY_MS, TOAST_MS))
    host.context.set_offline(True)
    expect(host.locator("#toast")).to_contain_text("cannot be reached")
    with host.expect_event("requestfailed", lambda request: request.method == "POST"):
        cell(host, "A1").click()
    host.context.set_offline(False)
    expect(host.locator("#toast")).to_have_text("Your shot at A1 was not fired.")
    cell(host, "A2").click()
    expect(host.locator("#toast")).to_be_empty()
    complaints[:] = [each for each in complaints if "net::ERR" not in each]


def test_both_screens_follow_an_offer_as_it_is_made_and_ended(ann, bob, window, game_url):
    host = window(game_url, ann, script=QUICK_POLL)
    guest = window(game_url, bob, script=QUICK_POLL)
    button(host, "Resign").click()
    press(host, "Yes, resign")
    press(host, "Rematch")
    expect(guest.locator("main")).to_contain_text("Player 1 wants a rematch")
    button(host, "Cancel the rematch").click()
    press(host, "Yes, cancel it")
    expect(guest.locator("main")).to_contain_text("Player 1 cancelled the rematch")
    press(guest, "Rematch")
    press(host, "Decline")
    expect(guest.locator("main")).to_contain_text("Player 1 said no to the rematch")


def test_the_offer_to_close_a_game_appears_by_itself(app, bob, window, game_url):
    guest = window(game_url, bob)
    expect(button(guest, "Close the game")).to_be_hidden()
    sql(app, "UPDATE games SET updated = updated - 86400")
    expect(button(guest, "Close the game")).to_be_visible()
