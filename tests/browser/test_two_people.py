from playwright.sync_api import expect

from tests.support.browser import PHONE, cell, move, ships, start, status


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


def test_back_on_a_shared_device_never_shows_the_other_fleet(window):
    page = window("/new?mode=hotseat")
    page.click("[name=shuffle]")
    first = ships(page)
    start(page)
    page.go_back()
    assert (ships(page), page.input_value("#ships-0-start")) == ([], "")
    page.go_forward()
    page.get_by_text("I have the device").click()
    start(page)
    page.get_by_text("I have the device").click()
    page.wait_for_load_state("networkidle")
    assert ships(page) == first
    with move(page):
        cell(page, "A1").click()
    page.get_by_role("button", name="Hand over").click()
    expect(page.locator("[data-status=handover]")).to_be_visible()
    while "/games/" in page.url:
        assert ships(page) == []
        page.go_back()
