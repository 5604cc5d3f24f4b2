"""Tests the daily fleet, a challenge and a second device."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_fit import misfits
from tests.helpers.browser import (
    PHONE,
    as_visitor,
    button,
    cell,
    forget_press,
    move,
    press,
    reload,
    speed_up_animations,
    start,
)
from tests.helpers.site import fleet_cells

pytestmark = pytest.mark.usefixtures("noon")


def test_the_dailys_last_shot_brings_a_result_that_fits_and_copies_over_http(app, window, site):
    plain_http = site.replace("127.0.0.1", "games.test")
    page = window("/daily", base_url=plain_http, **PHONE)
    start(page)
    game = as_visitor(app, page)
    *most, last = fleet_cells(app, game)
    game.fire_all(most)
    reload(page)
    with move(page):
        cell(page, last).tap()
    expect(page.locator("[data-par]")).to_be_attached()
    forget_press(page)
    page.tap(".ending [data-copy]")
    expect(page.locator("#toast")).to_have_text("Your result is copied.")
    assert misfits(page, "#target td", ".facts", ".onward .button") == {}
    text = page.text_content("#share-text")
    page.goto("/validate")
    page.press("[name=text]", "Control+v")
    assert page.input_value("[name=text]").strip() == text


def test_with_scripts_off_a_phone_is_linked_and_challenges_a_friend(window):
    def open_device(url, **device):
        page = window(url, java_script_enabled=False, **device)
        speed_up_animations(page)
        return page

    laptop = open_device("/devices")
    press(laptop, "Link a device")
    phone = open_device(laptop.get_attribute("#device-link", "href"), **PHONE)
    press(phone, "Link this browser")
    laptop.goto("/")
    press(laptop, "Play")
    phone.goto(laptop.url)
    button(phone, "Resign").tap()
    press(phone, "Yes, resign")
    press(phone, "Challenge a friend")
    friend = open_device(phone.get_attribute("#challenge", "href"), **PHONE)
    friend.fill("#player", "Cy")
    press(friend, "Start")
    laptop.goto(phone.url)
    expect(laptop.locator("#scores")).to_contain_text("Cy Still playing")


def test_back_returns_to_the_recovery_link_and_pasting_it_brings_the_games(window, ann):
    ann.start()
    laptop = window("/devices", ann)
    press(laptop, "Make a recovery link")
    saved = laptop.get_attribute("#recovery-link", "href")
    press(laptop, "Back to your devices")
    laptop.go_back()
    assert laptop.get_attribute("#recovery-link", "href") == saved
    home_screen_app = window("/devices", **PHONE)
    home_screen_app.fill("#pasted", saved)
    press(home_screen_app, "Open the link")
    press(home_screen_app, "Restore your games")
    home_screen_app.goto("/")
    expect(home_screen_app.locator(".games li")).to_have_count(1)
