import pytest
from playwright.sync_api import expect

from tests.browser.test_fit import devices, misfits
from tests.helpers.browser import (
    PHONE,
    cell,
    forget_press,
    move,
    settle,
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
    page = window(game.url, ann, reduced_motion="reduce", **device)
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
