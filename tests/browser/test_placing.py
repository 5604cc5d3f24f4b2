import pytest
from playwright.sync_api import Error, expect

from tests.helpers.browser import (
    PHONE,
    Finger,
    button,
    cell,
    forget_press,
    in_rows,
    ready,
    settle,
    ships,
    start,
)
from tests.helpers.site import IN_ROWS_CELLS

OTHERS = IN_ROWS_CELLS[:-2]  # These are the squares of every ship but the destroyer.


def square(page, name):
    return cell(page, name, "fleet")


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_dragging_shows_the_drop_before_release_and_fills_the_form(window, ann):
    page = in_rows(window, ann)
    square(page, "E2").hover()
    page.mouse.down()
    square(page, "B4").hover()
    expect(page.locator("[data-drop=illegal]")).to_have_count(2)
    square(page, "G4").hover()
    expect(page.locator("[data-drop=legal]")).to_have_count(2)
    square(page, "C4").hover()
    page.mouse.up()
    expect(page.locator("#toast")).to_contain_text("Cruiser is in the way")
    square(page, "E2").drag_to(square(page, "F6"))
    assert ships(page) == [*OTHERS, "F5", "F6"]
    expect(page.locator("#ships-4-start")).to_have_value("F5")
    start(page)
    assert ships(page) == [*OTHERS, "F5", "F6"]


def test_a_finger_drags_a_ship_sideways_turns_it_and_moves_it_by_taps(window, ann):
    page = in_rows(window, ann, **PHONE)
    touch = page.context.new_cdp_session(page)
    start_at, *path = (centre(square(page, name)) for name in ("E1", "E4", "E7"))
    for kind, points in [
        ("Start", [start_at]),
        *(("Move", [point]) for point in path),
        ("End", []),
    ]:
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(page.locator("#ships-4-start")).to_have_value("E7")
    for name, expected in [("E8", ["D8", "E8"]), ("J10", ["I10", "J10"]), ("J10", ["J9", "J10"])]:
        forget_press(page)
        square(page, name).click()
        assert set(ships(page)) == {*OTHERS, *expected}


def test_by_keyboard_alone(window, ann):
    page = in_rows(window, ann)
    square(page, "A1").focus()
    for keys, expected in [
        ("ArrowDown " * 4 + "Enter ArrowDown ArrowRight r Enter", ["F2", "G2"]),
        ("ArrowDown Enter ArrowRight Enter", ["F3", "G3"]),
        ("r", ["F3", "F4"]),
        ("ArrowRight Enter ArrowDown Escape", ["F3", "F4"]),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        assert ships(page) == OTHERS + expected


def test_four_quick_taps_on_shuffle_give_four_shuffles(window, link):
    page = window("/new", **PHONE)
    finger = Finger(page, button(page, "Shuffle"))
    for number in range(4):
        finger.tap(after_ms=150 * number)
    assert (len(ships(page)), page.locator("#fleet .ship").count(), len(link.posts)) == (17, 5, 4)


def test_a_change_of_rules_redraws_the_board_and_keeps_the_choices(window, ann):
    page = in_rows(window, ann)
    page.check("[value=hard]")
    page.click("[value=russian]")
    expect(page.locator("#fleet .ship")).to_have_count(10)
    assert {"B1", "B2", "B3", "B4"} < set(ships(page))
    page.click("summary")
    page.fill("#width", "12")
    page.keyboard.press("Enter")
    expect(page.locator("#fleet td")).to_have_count(120)
    expect(page.locator("#width")).to_be_focused()
    start(page)
    expect(page.locator(".game-head")).to_contain_text("Hard")


@pytest.mark.parametrize("mode", ["friend", "hotseat"])
def test_back_after_start_on_a_dropped_connection_finds_the_fleet_and_the_name(
    window, mode, complaints
):
    page = window("/new")
    page.check(f"[name=mode][value={mode}]")
    page.fill("#player", "Ann")
    page.keyboard.press("Tab")
    settle(page)
    placed = ships(page)
    page.route("**/new?sent", lambda route: route.abort(), times=1)
    with pytest.raises(Error, match="net::ERR"), page.expect_navigation():
        page.click("[name=start]", no_wait_after=True)
    page.wait_for_function("location.protocol !== 'http:'")
    page.go_back()
    ready(page)
    settle(page)
    assert (ships(page), page.input_value("#player")) == (placed, "Ann")
    complaints[:] = [each for each in complaints if "net::ERR" not in each and "data:" not in each]


def test_ships_that_no_longer_fit_are_reported_where_the_player_is_looking(window):
    page = window("/new", viewport={"width": 360, "height": 640})
    page.click(".typed summary")
    for row, square in ((1, "A1"), (2, "B1")):  # Under Russian rules, these may not touch.
        page.fill(f"[name=ships-{row}-start]", square)
        page.select_option(f"[name=ships-{row}-direction]", "across")
    settle(page)
    page.click("[value=russian]")
    expect(page.locator("#toast")).to_contain_text("no longer fitted")
