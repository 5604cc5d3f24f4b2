import pytest
from playwright.sync_api import expect

from tests.browser.test_fit import devices, misfits
from tests.helpers.browser import (
    PHONE,
    RETRY_MS,
    cell,
    forget_press,
    move,
    press,
    reload,
    settle,
    shorter_timers,
)
from tests.web.pages.test_salvo import due

SALVO = "/new?preset=salvo"


def aimed(page):
    return page.locator("#target :checked").evaluate_all("boxes => boxes.map(box => box.value)")


@devices
def test_both_boards_the_count_and_fire_show_together(ann, window, device):
    game = ann.start(url=SALVO, level="admiral", name_hits="y")
    for row in "ACE":
        game = game.fire([f"{row}{col}" for col in range(1, 2 * due(game), 2)])
    page = window(game.url, ann, **device)
    parts = ("#target td", "#fleet td", ".log .yours", ".log .theirs", "#count", "[name=fire]")
    assert misfits(page, *parts, "[name=hint]") == {}


def test_taps_aim_and_unaim_and_a_slow_answer_keeps_the_next_aim(ann, window, link):
    page = window(ann.start(url=SALVO, mode="solo").url, ann, **PHONE)
    for name in ("A1", "A2", "A2", "A3", "A4"):
        cell(page, name).tap()
    expect(page.locator("#count")).to_have_text("3 of 5")
    with move(page):
        page.tap("text=Hint")
    for name in ("A5", "A6"):
        cell(page, name).tap()
    with move(page), link.held():
        page.dblclick("[name=fire]")
        expect(page.locator("[data-pending]")).to_have_count(5)
        forget_press(page)
        cell(page, "J1").tap()
    assert (aimed(page), len(link.posts)) == (["J1"], 2)
    expect(page.locator("#count")).to_have_text("1 of 5")
    with move(page):
        page.tap("[name=hint]")
    forget_press(page)
    page.tap("text=Use hint")
    assert aimed(page) == page.inner_text(".message b").split()


def test_keys_and_typing_make_one_volley_and_a_refusal_keeps_the_aim(ann, window, complaints):
    page = window(ann.start(url=SALVO, mode="solo").url, ann)
    cell(page, "A1").locator("input").focus()
    for key in ("Space", "ArrowDown", "Space"):
        page.keyboard.press(key)
    page.keyboard.type("b7 c2\n")
    expect(page.locator("[data-notice]")).to_contain_text("Too few")
    settle(page)
    assert (aimed(page), "422" in complaints.pop()) == (["A1", "B1", "B7", "C2"], True)
    page.keyboard.type("b7 d4")
    expect(page.locator("#count")).to_have_text("5 of 5")
    expect(page.locator("[data-notice]")).to_be_empty()
    with move(page):
        page.keyboard.press("Enter")
    expect(page.locator("#target .latest")).to_have_count(5)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_friends_volley_leaves_your_aim_as_it_is(ann, bob, window, scripts):
    host = ann.start(url=SALVO, mode="friend")
    guest = bob.get(host.one("#invite")["href"]).press("[name=start]")
    page = window(guest.url, bob, java_script_enabled=scripts)
    for name in ("A1", "B2"):
        cell(page, name).click()
    host.reload().fire("A1 B2 C3 D4 E5")
    if not scripts:
        page.click("text=Refresh")
    expect(page.locator("[name=fire]")).to_be_enabled()
    expect(page.locator("#target :checked")).to_have_count(2)


def test_use_hint_replaces_the_whole_aim_and_its_error(ann, window, complaints):
    page = window(ann.start(url=SALVO, mode="solo").press("Hint").url, ann)
    page.fill("#typed", "a1")
    page.keyboard.press("Enter")
    expect(page.locator("[data-notice]")).to_contain_text("Too few")
    assert "422" in complaints.pop()
    page.evaluate("document.querySelector('#typed').value = 'a2 j10'")
    page.click("text=Use hint")
    assert (page.inner_text("#count span"), page.inner_text("[data-notice]")) == ("5", "")


def test_on_one_device_the_aim_outlasts_a_reload_and_a_network_drop(ann, window, complaints):
    placing = ann.start(url=SALVO, mode="hotseat").press("I have the device")
    page = window(placing.press("[name=start]").url, ann, script=shorter_timers(RETRY_MS))
    press(page, "I have the device")
    for name in ("A1", "A2", "A3"):
        cell(page, name).click()
    page.fill("#typed", "b1 b2")
    reload(page)
    press(page, "I have the device")
    assert aimed(page) == ["A1", "A2", "A3", "B1", "B2"]
    page.context.set_offline(True)
    page.click("[name=fire]")
    expect(page.locator("#toast")).to_contain_text("Trying again")
    page.context.set_offline(False)
    expect(page.locator("#toast")).to_contain_text("not fired")
    assert aimed(page) == ["A1", "A2", "A3", "B1", "B2"]
    forget_press(page)
    page.click("[name=fire]")
    press(page, "Hand over")
    press(page, "I have the device")
    assert aimed(page) == []
    complaints[:] = [each for each in complaints if "net::ERR" not in each]
