"""How a page learns of a friend's move."""

from playwright.sync_api import expect

from tests.helpers.browser import POLL_MS, cell, move, ready, shorter_timers, status
from tests.helpers.servers import running
from tests.helpers.site import TINY

QUICK_POLL = shorter_timers(POLL_MS)
# With this, a page never asks a second time, so only a held request can bring it news.
NO_SECOND_POLL = f"""{{
    const setTimer = setTimeout;
    window.setTimeout = (step, ms) => ms === {POLL_MS} || setTimer(step, ms);
}}"""
NOTIFICATIONS = """
    window.shown = [];
    window.Notification = class {
        static permission = "default";
        static requestPermission = async () => (Notification.permission = "granted");
        constructor(title) { shown.push(title); }
    };
    Object.defineProperty(document, "hidden", { get: () => window.isHidden });
"""


def friends(ann, bob, *form, **options):
    """Returns both pages of a new game. It is Ann's turn."""
    invitation = ann.start(*form, mode="friend", **options)
    guest = bob.get(invitation.one("#invite")["href"]).press("[name=start]")
    return invitation.reload(), guest


def test_under_serve_a_move_is_pushed_and_ten_tabs_leave_room_for_a_shot(
    ann, bob, window, tmp_path
):
    host, guest = friends(ann, bob)
    with running(tmp_path, WORKERS=1) as (_, port):
        site = f"http://127.0.0.1:{port}"
        first = window(guest.url, bob, base_url=site, script=NO_SECOND_POLL)
        with move(first):
            host = host.fire("A1")
        for tab in [first.context.new_page() for _ in range(9)]:
            tab.goto(guest.url, timeout=15_000)  # This is sooner than a held request ends.
            ready(tab)
        with move(tab):
            cell(tab, "A1").click()
        with move(tab):
            host.reload().fire("A2")
        first.context.close()


def test_a_page_says_when_it_is_cut_off_and_catches_up(ann, bob, window, complaints):
    host, guest = friends(ann, bob, TINY)
    page = window(guest.url, bob, script=QUICK_POLL)
    page.route("**/version", lambda route: route.fulfill(status=502))
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    host.fire("A1")
    with move(page):
        page.unroute("**/version")
    expect(page.locator("#toast")).not_to_contain_text("cannot be reached")
    complaints[:] = [each for each in complaints if "502" not in each]


def test_enter_during_a_friends_salvo_keeps_the_aim_and_the_updates(ann, bob, window, link):
    host, guest = friends(ann, bob, url="/new?preset=salvo")
    page = window(guest.url, bob, script=QUICK_POLL)
    cell(page, "B2").click()
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("not your turn yet")
    with move(page):
        host.fire(["A1", "A2", "A3", "A4", "A5"])
    expect(page.locator("#toast")).to_be_empty()
    expect(cell(page, "B2").locator("input")).to_be_checked()
    assert (status(page), link.posts) == ("your-turn", [])


def test_only_a_hidden_tab_that_asked_gets_a_notification(ann, bob, window):
    host, guest = friends(ann, bob)
    page = window(guest.url, bob, script=QUICK_POLL + NOTIFICATIONS)

    def after_a_turn_each(square, is_hidden):
        page.evaluate("hidden => window.isHidden = hidden", is_hidden)
        with move(page):
            host.reload().fire(square)
        with move(page):
            cell(page, square).click()
        return page.evaluate("shown")

    assert after_a_turn_each("A1", True) == []
    page.click("#notify")
    expect(page.locator("#notify")).to_have_attribute("aria-pressed", "true")
    assert after_a_turn_each("A2", False) == []
    assert after_a_turn_each("A3", True) == ["Your turn"]
