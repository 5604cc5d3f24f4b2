import pytest
from playwright.sync_api import expect

from tests.helpers.browser import PHONE, button, cell, move, press, start, status
from tests.helpers.site import sql


def tiny(page, mode):
    page.check(f"[value={mode}]")
    page.click("summary")
    for row in range(4):
        page.check(f"#ships-{row}-omit")
    page.fill("#width", "2")
    page.fill("#height", "2")


def test_two_browsers_play_a_whole_game_and_a_rematch(window, site):
    plain_http = site.replace("127.0.0.1", "games.test")
    host = window("/new", base_url=plain_http)
    tiny(host, "friend")
    host.click("[name=start]")
    host.get_by_text("Copy the link").click()
    expect(host.locator("#toast")).to_have_text("Link copied.")
    assert host.evaluate("navigator.clipboard") is None

    guest = window(host.get_attribute("#invite", "href"), base_url=plain_http, **PHONE)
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
def friends(window):
    host = window("/new")
    tiny(host, "friend")
    start(host)
    guest = window(host.get_attribute("#invite", "href"))
    start(guest)
    host.wait_for_selector("[data-status=your-turn]")
    return host, guest


def test_a_shot_lost_offline_is_reported_until_the_next_action(friends, complaints):
    host, _ = friends
    host.context.set_offline(True)
    expect(host.locator("#toast")).to_contain_text("cannot be reached")
    cell(host, "A1").click()
    host.wait_for_timeout(300)
    host.context.set_offline(False)
    expect(host.locator("#toast")).to_have_text("Not fired: A1.")  # The other news has passed.
    cell(host, "A2").click()
    expect(host.locator("#toast")).to_be_empty()
    complaints[:] = [each for each in complaints if "net::ERR" not in each]


def test_both_screens_follow_an_offer_as_it_is_made_and_ended(friends, complaints):
    host, guest = friends
    button(host, "Resign").click()
    press(host, "Yes, resign")
    press(host, "Rematch")
    expect(guest.locator("main")).to_contain_text("A rematch is waiting")
    press(host, "Cancel the rematch")
    expect(guest.locator("main")).to_contain_text("Player 1 withdrew the offer")
    press(guest, "Rematch")
    press(host, "Decline")
    expect(guest.locator("main")).to_contain_text("Player 1 declined the rematch")
    complaints[:] = [each for each in complaints if "404" not in each]  # The poll's answer.


def test_the_offer_to_close_a_game_appears_by_itself(app, friends):
    sql(app, "UPDATE games SET updated = updated - 86400")
    expect(button(friends[1], "Close the game without a loss")).to_be_visible()
