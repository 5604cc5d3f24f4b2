from playwright.sync_api import expect

from tests.helpers.browser import (
    PHONE,
    cell,
    settle,
    ships,
    start,
)

TALL = {"viewport": {"width": 1280, "height": 1000}}


def square(page, name):
    return cell(page, name, "fleet")


def berth(page, name):
    return page.locator(".berth", has_text=name)


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_dragging_shows_the_drop_before_release_and_fills_the_form(window):
    page = window("/new", **TALL)
    berth(page, "Cruiser").drag_to(square(page, "B2"))
    assert ships(page) == ["B2", "B3", "B4"]
    berth(page, "Destroyer").hover()
    page.mouse.down()
    square(page, "B4").hover()
    expect(page.locator("[data-drop=illegal]")).to_have_count(2)
    square(page, "D4").hover()
    expect(page.locator("[data-drop=legal]")).to_have_count(2)
    square(page, "B1").hover()
    page.mouse.up()
    expect(page.locator("#toast")).to_contain_text("Cruiser is in the way")
    square(page, "B3").drag_to(square(page, "F6"))
    assert ships(page) == ["F5", "F6", "F7"]
    expect(page.locator("#ships-2-start")).to_have_value("F5")
    start(page)
    assert {"F5", "F6", "F7"} < set(ships(page))


def test_by_touch_alone_with_a_rotation_at_the_edge(window):
    page = window("/new", **PHONE)
    berth(page, "Cruiser").tap()
    square(page, "J10").tap()
    assert ships(page) == ["J8", "J9", "J10"]
    square(page, "J9").tap()
    assert ships(page) == ["H8", "I8", "J8"]
    touch = page.context.new_cdp_session(page)
    start_at, *path = (centre(square(page, name)) for name in ("H8", "G6", "E3"))
    for kind, points in [
        ("Start", [start_at]),
        *(("Move", [point]) for point in path),
        ("End", []),
    ]:
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(page.locator("#ships-2-start")).to_have_value("E3")
    settle(page)
    page.get_by_role("button", name="Rotate").click()
    assert ships(page) == ["E3", "E4", "E5"]


def test_by_keyboard_alone(window):
    page = window("/new")
    berth(page, "Destroyer").focus()
    for keys, expected in [
        ("Enter ArrowDown ArrowRight r Enter", ["B2", "C2"]),
        ("Enter ArrowRight Enter", ["B3", "C3"]),
        ("r", ["B3", "B4"]),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
            settle(page)
        assert ships(page) == expected


def test_picking_up_a_ship_and_then_shuffling_leaves_the_right_number_of_ships(window):
    page = window("/new", **TALL)
    page.click("[name=shuffle]")
    square(page, ships(page)[0]).click()
    page.click("[name=shuffle]")
    assert (len(ships(page)), page.locator("#fleet .ship").count()) == (17, 5)
    expect(page.locator(".held")).to_have_count(0)
    page.click("[name=clear]")
    assert ships(page) == []


def test_a_change_of_rules_redraws_the_board_and_keeps_the_choices(window):
    page = window("/new", **TALL)
    page.check("[value=hard]")
    page.get_by_role("button", name="Russian").click()
    expect(page.locator(".berth")).to_have_count(10)
    square(page, "A1").click()
    berth(page, "Boat 1").click()
    settle(page)
    square(page, "B5").hover()
    expect(page.locator("[data-drop=illegal]")).to_have_count(1)
    page.click("summary")
    page.fill("#width", "12")
    page.keyboard.press("Enter")
    expect(page.locator("#fleet td")).to_have_count(120)
    expect(page.locator("#width")).to_be_focused()
    start(page)
    expect(page.locator(".game-head")).to_contain_text("Hard")
