"""Two taps that are 120 to 400 ms apart act once, even if the server has answered the first."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    ANIMATED,
    PHONE,
    Finger,
    button,
    cell,
    forget_press,
    in_rows,
    on_one_device,
    press,
    settle,
    start,
    wait_for,
)
from tests.helpers.site import sql


def at_home(window, _ann):
    return window("/")


def setting_up(window, _ann):
    return window("/new")


def in_a_game(window, ann):
    return window(ann.start().url, ann)


def resigning(window, ann):
    page = in_a_game(window, ann)
    button(page, "Resign").click()
    return page


def resigned(window, ann):
    return window(ann.start().press("Yes, resign").url, ann)


def discarding(window, ann):
    ann.start()
    page = window("/", ann)
    button(page, "Discard").click()
    return page


def inviting(window, ann):
    page = window(ann.start(url="/new?mode=friend").url, ann)
    button(page, "Cancel the invitation").click()
    return page


def advised(window, ann):
    ann.get("/adviser").press("Miss").press("Hit")
    page = window("/adviser", ann)
    expect(page.locator(".answers li")).to_have_count(2)
    return page


def handed_over(window, ann):
    return window(on_one_device(ann), ann)


def turn_over(window, ann):
    page = handed_over(window, ann)
    press(page, "I have the device")
    forget_press(page)
    cell(page, "A1").click()
    wait_for(page, "[data-status=waiting]")
    return page


# Each row has a button, a function that opens its page, and what shows after one press.
PRESSES = [
    ("Play", at_home, "[data-status=your-turn]"),
    ("Start the game", setting_up, "[data-game]"),
    ("Hint", in_a_game, ".suggested"),
    ("Yes, resign", resigning, "[data-status=lost]"),
    ("Rematch", resigned, "[data-status=your-turn]"),
    ("Yes, discard it", discarding, ".hero:not(.low)"),
    ("Yes, cancel it", inviting, ".hero"),
    ("Miss", advised, ".answers li:nth-child(3):last-child"),
    ("Undo the last answer", advised, ".answers li:only-child"),
    ("Hand over", turn_over, "[data-status=handover]"),
    ("I have the device", handed_over, "[data-status=your-turn]"),
]


@pytest.mark.parametrize(("label", "reach", "result"), PRESSES, ids=[each[0] for each in PRESSES])
def test_the_second_tap_does_nothing_before_the_answer_or_after_it(
    window, ann, link, label, reach, result
):
    page = reach(partial(window, hurried=True, **PHONE), ann)
    finger, sent = Finger(page, button(page, label)), len(link.posts)
    with link.held():
        finger.tap()
        # If the form had not left yet, a second form would replace it and the count would be right.
        assert link.posted.wait(15)
        finger.tap(after_ms=120)
    wait_for(page, result, state="attached")
    page.wait_for_load_state()
    address = page.url.partition("?")[0]
    finger.tap(after_ms=400)
    page.wait_for_timeout(300)  # If the tap did anything, the effect needs time to show.
    assert (page.url.partition("?")[0], page.locator(result).count() > 0) == (address, True)
    assert len(link.posts) == sent + 1


def test_a_double_tap_turns_a_ship_once_and_the_ship_shows_at_once(window, ann, link):
    page = in_rows(window, ann, **PHONE)
    finger = Finger(page, cell(page, "E1", "fleet"))
    with link.held():
        finger.tap()
        expect(page.locator("#fleet [data-cell=E1] .ship.down")).to_be_visible()
        finger.tap(after_ms=300)
    settle(page)
    expect(page.locator("#fleet [data-cell=E1] .ship.down")).to_be_visible()
    finger.tap(after_ms=700)
    expect(page.locator("#fleet [data-cell=E1] .ship.across")).to_be_visible()


def test_quick_taps_on_neighbouring_cells_are_all_fired(app, new_game):
    page = new_game(**PHONE, **ANIMATED)
    fingers = [Finger(page, cell(page, name)) for name in ("A1", "A2", "B2")]
    for number, finger in enumerate(fingers):
        finger.began = fingers[0].began
        finger.tap(after_ms=100 * number)
    expect(page.locator("#target td:not([data-state=unknown])")).to_have_count(3)
    assert sql(app, "SELECT version FROM games") == [(4,)]


def test_a_double_tap_on_a_tick_box_ticks_it(window):
    page = window("/new", **PHONE)
    page.click("summary")
    finger = Finger(page, page.get_by_text("Ships may not touch, even at corners"))
    finger.tap()
    finger.tap(after_ms=200)
    settle(page)
    expect(page.locator("#no_touch")).to_be_checked()


def test_with_scripts_off_a_new_page_is_shielded_for_a_moment_unless_it_follows_a_shot(window):
    page = window(java_script_enabled=False, reduced_motion="reduce")
    shielded = """cell => {
        document.getAnimations().forEach(each => { each.pause(); each.currentTime = 400; });
        const { x, y } = cell.getBoundingClientRect();
        const covered = !cell.contains(document.elementFromPoint(x + 5, y + 5));
        document.getAnimations().forEach(each => each.finish());
        return covered;
    }"""
    frozen = page.context.new_cdp_session(page)
    frozen.send("Animation.enable")
    frozen.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.evaluate("document.getAnimations().forEach(each => each.finish())")
    start(page)
    assert cell(page, "A1").evaluate(shielded)
    cell(page, "A1").click()
    wait_for(page, ".latest")
    assert not cell(page, "A2").evaluate(shielded)
