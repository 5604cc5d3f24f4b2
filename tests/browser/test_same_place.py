"""A control with another meaning never takes the place of the one that was just pressed."""

from playwright.sync_api import expect

from tests.helpers.browser import (
    PHONE,
    POLL_MS,
    button,
    cell,
    on_one_device,
    press,
    shorter_timers,
    speed_up_animations,
)

SIZES = [(240, 200), (320, 568), (360, 640), (390, 844), (640, 360), (844, 340), (1280, 720)]
# The control's top and bottom on the screen, with the page scrolled to each of its ends.
SPAN = """control => {
    const boxes = [0, 9999].map(y => (scrollTo(0, y), control.getBoundingClientRect()));
    return [Math.min(...boxes.map(box => box.top)), Math.max(...boxes.map(box => box.bottom))];
}"""


def spans(page, label):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        yield button(page, label).evaluate(SPAN)


def test_i_have_the_device_is_always_above_the_place_of_hand_over(ann, window):
    page = window(on_one_device(ann), ann, java_script_enabled=False)
    speed_up_animations(page)
    lowest = [bottom for _, bottom in spans(page, "I have the device")]
    press(page, "I have the device")
    cell(page, "A1").click()
    highest = [top for top, _ in spans(page, "Hand over")]
    assert [
        size for size, low, high in zip(SIZES, lowest, highest, strict=True) if low > high
    ] == []


def test_i_have_the_device_is_always_above_the_places_of_start_and_ready(window):
    page = window("/new?mode=hotseat", java_script_enabled=False)
    speed_up_animations(page)
    starts = [top for top, _ in spans(page, "Start the game")]
    press(page, "Start the game")
    lowest = [bottom for _, bottom in spans(page, "I have the device")]
    press(page, "I have the device")
    for start, low, (ready, _) in zip(starts, lowest, spans(page, "Ready"), strict=True):
        assert low <= min(start, ready)


def test_a_question_opens_clear_of_the_button_that_asks_it(ann, window):
    page = window(ann.start().url, ann, viewport={"width": 360, "height": 400})
    page.evaluate("document.querySelector('footer').style.height = '100vh'")
    resign = button(page, "Resign")
    resign.click()
    for place in ("start", "center", "end"):
        resign.evaluate("(control, block) => control.scrollIntoView({ block })", place)
        button(page, "Yes, resign").hover()
        asks, yes = resign.bounding_box(), button(page, "Yes, resign").bounding_box()
        assert abs(yes["y"] - asks["y"]) >= asks["height"], place


def test_a_tap_meant_for_the_invitation_fires_no_shot_when_the_friend_joins(ann, bob, window, link):
    host = ann.start(mode="friend")
    page = window(host.url, ann, script=shorter_timers(POLL_MS), **PHONE)
    page.clock.set_fixed_time(0)
    box = button(page, "Copy the link").bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    bob.get(host.one("#invite")["href"]).press("[name=start]")
    expect(page.locator("#target")).to_be_visible()
    with link.held():
        page.touchscreen.tap(*spot)
        expect(page.locator("[data-pending]")).to_have_count(0)
    page.clock.set_fixed_time(60)
    page.touchscreen.tap(*spot)
    expect(page.locator("#target .latest")).to_have_count(1)
