"""Tests sound, vibration, a hidden tab's title, and the browser's sharing and installing."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    ANIMATED,
    button,
    cell,
    move,
    reload,
)
from tests.helpers.site import TINY, sql, win

LISTEN = """
window.heard = [];
window.buzzes = [];
navigator.vibrate = pattern => buzzes.push(pattern);
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { heard.push(this.type); start.call(this, when); };
"""
RENDER = """async name => {
    const offline = new OfflineAudioContext(1, 44100 * 2, 44100);
    window.AudioContext = function () { return Object.assign(offline, { resume() {} }); };
    const url = document.querySelector("script[type=module]").src.replace("main", "sounds");
    const sounds = await import(`${url}?${name}`);
    Math.random = (state => () => (state = state * 16807 % 2147483647) / 2147483647)(1);
    sounds.wake();
    sounds.play(name);
    const samples = [...(await offline.startRendering()).getChannelData(0)].map(Math.abs);
    const peak = samples.reduce((a, b) => Math.max(a, b));
    return [peak, Math.round(samples.findLastIndex(each => each > 0.002) / 441)];
}"""


def test_sound_starts_off_and_the_choice_is_remembered(new_game):
    page = new_game(script=LISTEN)
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    with move(page):
        cell(page, "A1").click()
    assert page.evaluate("heard") == []
    page.click("#sound")
    reload(page)
    with move(page):
        cell(page, "C5").click()
    assert len(page.evaluate("heard")) == 2  # The shot and the reply.
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "true")


def test_each_answer_has_a_sound_of_its_own_that_is_heard_and_does_not_clip(window):
    page = window()
    names = ("miss", "hit", "sunk", "sunk-yours", "won", "lost")
    peaks, lengths = zip(*(page.evaluate(RENDER, name) for name in names), strict=True)
    assert all(0.05 < peak <= 1 for peak in peaks), peaks
    assert len(set(lengths)) == len(names), lengths


def test_a_friends_move_is_heard_felt_and_shown_in_a_hidden_tabs_title(ann, bob, window):
    boats = TINY | {"ships-3-omit": None, "ships-3-size": "1", "ships-3-start": "A1"}
    host = ann.start(boats, mode="friend", player="Ann")
    guest = bob.get(host.one("#invite")["href"]).press("[name=start]", {"ships-0-start": "A1"})
    page = window(guest.url, bob, script=LISTEN, **ANIMATED)
    page.click("#sound")
    host.reload().fire("A1")
    page.evaluate("""heard.length = 0;
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"))""")
    expect(page).to_have_title("● Ann: A1 sank your Submarine! Your turn · Battleship")
    assert page.evaluate("[heard.includes('sawtooth'), buzzes.length]") == [True, 1]
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    expect(page).to_have_title("Your turn · Battleship")


def test_the_last_answer_shows_before_the_figures_which_then_follow(ann, window, complaints):
    game = ann.hunt(".aa.").fire_all(["A1", "A2", "A4"])
    page, held = window(game.url, ann), []
    page.route("**/*figures*", lambda route, _request: held.append(route))
    with page.expect_request("**/*figures*"):
        cell(page, "A3").click()
    expect(page.locator(".outcome")).to_have_text("You won!")
    with page.expect_request("**/*figures*"):  # It asks again after a failure.
        held[0].abort()
    page.unroute("**/*figures*")
    expect(page.locator(".ending")).to_contain_text("accuracy was 50%")
    complaints[:] = [each for each in complaints if "net::ERR" not in each]


def test_an_invitation_has_the_devices_own_share_only_where_there_is_one(ann, window):
    invitation = ann.start(mode="friend")
    page = window(invitation.url, ann)
    expect(button(page, "Share…")).to_be_hidden()
    page.add_init_script("navigator.share = async ({ url }) => { window.shared = url; }")
    reload(page)
    button(page, "Share…").click()
    assert page.evaluate("window.shared") == page.get_attribute("#invite", "href")


@pytest.mark.parametrize(
    ("options", "day"),
    [
        ({"timezone_id": "America/Los_Angeles"}, "2030-07-01"),
        ({"timezone_id": "Asia/Tokyo"}, "2030-07-02"),
        ({"timezone_id": "America/Los_Angeles", "java_script_enabled": False}, "2030-07-02"),
    ],
)
def test_the_first_visit_to_the_daily_has_the_browsers_own_date(window, clock, options, day):
    clock.set("2030-07-02T06:30:00")
    page = window("/daily", **options)
    expect(page.locator("[data-day]")).to_have_attribute("data-day", day)


def test_history_shows_the_browsers_own_day(app, ann, window):
    win(app, ann.start(TINY, mode="solo"))
    sql(app, "UPDATE seats SET finished = 1767221000")  # Late on the last day of 2025.
    assert ann.get("/history").text("#finished time") == "31 Dec 2025"
    page = window("/history", ann, timezone_id="Asia/Tokyo")
    expect(page.locator("#finished time")).to_have_text("1 Jan 2026")


def test_the_manifest_opens_the_home_page_and_its_icons_have_their_sizes(window, site):
    page = window()
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], f"{site}/")
    width = "async src => { const i = new Image(); i.src = src; await i.decode(); return i.width; }"
    icons = found["manifest"]["icons"]
    assert [page.evaluate(width, icon["url"]) for icon in icons] == [192, 512, 512]
