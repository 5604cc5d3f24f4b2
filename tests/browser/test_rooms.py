import re

from playwright.sync_api import expect

from tests.helpers.browser import ANIMATED, PHONE, POLL_MS, button, ready, shorter_timers, wait_for
from tests.helpers.rooms import begun_room, enter, game_of, open_room, place_fleets
from tests.helpers.servers import wait_until

RESULT_MS = 5000  # It is set in clock.js.
QUICK = shorter_timers(POLL_MS, RESULT_MS)


def test_a_phone_is_led_through_a_tournament_with_no_press(ann, window, clock):
    room = open_room(ann, minutes="3")
    own, other = enter(room, "Ann"), enter(room, "Bob")
    projector = window(room.url, ann, script=QUICK)
    phone = window(own.url, own.visitor, script=QUICK, **PHONE, **ANIMATED)
    button(projector, "Begin").click()
    wait_for(phone, "[data-setup]")
    ready(phone)
    fleet = own.visitor.get(game_of(own)).cells("fleet", "ship")
    clock.advance(seconds=62)
    wait_for(phone, "#target")
    game = other.visitor.get(game_of(other))
    assert own.visitor.get(game.url).cells("fleet", "ship") == fleet
    game.press("Good game!")
    expect(phone.locator("#said")).to_have_text("Bob: Good game!")
    game.press("Yes, resign")
    expect(projector.locator("[data-points='1'] bdi")).to_have_text("Ann")
    wait_until(lambda: phone.wait_for_timeout(50) or game_of(other))
    wait_for(phone, "[data-setup]")
    clock.advance(minutes=2)
    for page in (phone, projector):
        expect(page.locator("#podium .place-1")).to_contain_text("Ann")


def test_the_clock_runs_down_and_warns(ann, bob, window, clock):
    invitation = ann.start(mode="friend", clock="60")
    bob.get(invitation.one("#invite")["href"]).press("[name=start]")
    page = window(invitation.url, ann)
    dial = page.get_by_role("timer")
    expect(dial).not_to_have_text(dial.inner_text())
    expect(dial).not_to_have_class(re.compile("low"))
    page.clock.install()
    page.reload()
    ready(page)
    page.clock.fast_forward(56_000)
    expect(dial).to_have_class(re.compile("low"))
    clock.advance(seconds=62)
    expect(page.locator(".missed")).to_contain_text("Time ran out")


def test_leaving_the_queues_page_tells_the_server_at_once(ann, window, link):
    page = window(ann.start(url="/opponent").url, ann)
    page.goto("/how-to-play")
    wait_until(lambda: page.wait_for_timeout(10) or link.posts == ["/opponent/away"])


def test_a_projector_shows_the_two_boards_side_by_side(ann, window):
    room, players = begun_room(ann, "AB")
    place_fleets(*players.values())
    page = window(room.url, ann)
    for width, height in ((1024, 768), (1280, 1024), (1366, 768), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        first, second = (page.locator(f"#shots-{side}").bounding_box() for side in (0, 1))
        assert first["y"] == second["y"], (width, height)
