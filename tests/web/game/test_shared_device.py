"""On one device, no fleet shows without a hand-over."""

import time

import pytest

from tests.helpers.site import BOTTOM, IN_ROWS, IN_ROWS_CELLS, TINY, TOP
from webapp.web.http.action_cookie import STAMP


@pytest.fixture
def turn(ann):
    placing = ann.start(TINY | {"ships-4-start": "A1"}, mode="hotseat", player="Ann")
    placed = placing.press("I have the device").press("[name=start]", player="Bo")
    return placed.press("I have the device")


def covered(page):
    return (page.status, page.all(".board")) == ("handover", [])


def test_coming_from_anywhere_else_leads_to_the_screen_with_neither_fleet(ann, turn):
    address = turn.response.request.full_path
    assert ann.get(address).cells("fleet", "ship") == ["A1", "A2"]
    assert covered(ann.twin().get(address))  # The browser was closed and opened again.
    home = ann.get("/")
    assert "Ann and Bo" in home.text(".games")
    assert "Ann's turn" in home.text(".games")
    assert covered(ann.get(address))
    assert ann.get(turn.url + "/fleet.txt").code == 404
    resumed = home.follow(".games a")
    assert covered(resumed)
    again = resumed.press("I have the device")
    assert again.cells("fleet", "ship") == ["A1", "A2"]


def test_the_address_of_a_turn_stops_showing_the_fleet_after_a_minute(ann, turn, monkeypatch):
    later = time.time() + 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert covered(ann.get(turn.response.request.full_path))


def test_after_a_hand_over_screen_the_address_of_a_turn_shows_no_fleet(ann, turn):
    shot = turn.fire("B2")
    assert covered(ann.get(turn.response.request.full_path))
    assert covered(ann.get(shot.response.request.full_path))


def test_an_old_tab_shows_neither_fleet_whatever_it_does(ann, turn):
    turn.fire("B2").press("Hand over").press("I have the device")
    address = turn.response.request.full_path
    for page in (ann.get(address), turn.reload(), turn.fire("C3"), turn.press("Yes, resign")):
        assert covered(page)
        assert page.text("h1") == "Pass the device to Bo"
    assert ann.get(f"{turn.url}/fleet.txt").code == 404


def test_leaving_after_a_shot_hands_the_device_to_the_next_player(turn):
    assert turn.fire("B2").reload().press("I have the device").text("h1") == "Bo's turn"


def test_the_placing_form_needs_a_hand_over_too(ann):
    placing = ann.start(mode="hotseat").press("I have the device")
    assert covered(placing.reload())
    assert "Player 2 places a fleet" in ann.get("/").text(".games")


def test_a_refused_shot_keeps_the_players_own_page(turn):
    refused = turn.fire("Z9")
    assert (refused.code, refused.status) == (422, "your-turn")


def test_a_form_sent_again_after_opening_another_page_shows_no_fleet(ann, turn):
    placing = ann.start(mode="hotseat").press("I have the device")
    assert placing.press("Shuffle").cells("fleet", "ship")
    ann.get("/")
    assert covered(placing.press("Shuffle"))
    assert covered(turn.fire("Z9"))


def test_a_double_tap_on_a_cell_still_shows_its_answer(turn):
    assert [turn.fire("B2").status for _ in range(2)] == ["waiting", "waiting"]


def test_a_cookie_changes_at_each_placement_and_hand_over(ann):
    page = ann.start(TINY, mode="hotseat")
    for button in (
        "I have the device",
        "Ready",
        "I have the device",
        "#target button",
        "Hand over",
    ):
        before = ann.client.get_cookie(STAMP).value
        page = page.press(button)
        assert ann.client.get_cookie(STAMP).value != before


@pytest.mark.parametrize(("first", "second"), [("Sam", "sam"), ("Player 2", "")])
def test_two_players_of_one_name_can_be_told_apart(ann, first, second):
    placing = ann.start(mode="hotseat", player=first).press("I have the device")
    page = placing.press("[name=start]", player=second)
    assert page.text("main bdi") == f"{first} (1) {second or first} (2)"


@pytest.mark.parametrize("accept", ["*/*", None])
def test_any_client_needs_the_hand_overs_and_can_play_a_whole_game(ann, accept):
    if accept:
        ann.client.environ_base["HTTP_ACCEPT"] = accept
    placing = ann.start(TINY, mode="hotseat").press("I have the device")
    page = placing.press("[name=start]")
    for _ in range(18):
        assert covered(page)
        turn = page.press("I have the device")
        assert len(turn.cells("fleet", "ship", "hit")) == 2
        assert covered(turn.reload())
        page = turn.press("#target button")
        if page.status == "won":
            break
        page = page.press("Hand over")
    assert page.status == "won"


def test_fetching_a_file_in_the_middle_of_a_turn_forces_no_hand_over(ann, turn):
    address = turn.response.request.full_path
    script = turn.all("script")[0]["src"]
    for url, code in ((script, 200), ("/healthz", 200), ("/favicon.ico", 404)):
        with ann.client.get(url) as response:
            assert response.status_code == code
        assert ann.get(address).cells("fleet", "ship") == ["A1", "A2"], url
    ann.get("/how-to-play")
    assert covered(ann.get(address))


def test_hotseat_hands_over_after_each_placement_and_each_turn(ann):
    def take_device(page):
        assert (page.status, page.all(".board")) == ("handover", [])
        assert page.reload().status == "handover"
        assert ann.get(page.url + "/fleet.txt").code == 404
        return page.press("I have the device")

    placing = take_device(ann.start(TINY | TOP, mode="hotseat", player="Ann"))
    assert not placing.one("#ships-0-start").get("value")
    page = take_device(placing.press("[name=start]", BOTTOM, player="Bob"))
    assert (page.text("h1"), page.cells("fleet", "ship")) == ("Ann's turn", ["A1", "A2"])
    page = page.fire("C2")
    assert (page.status, page.cells("target", "hit")) == ("waiting", ["C2"])
    page = take_device(page.press("Hand over"))
    assert (page.text("h1"), page.cells("fleet", "ship", "hit")) == ("Bob's turn", ["C2", "C3"])
    end = take_device(page.fire("B2").press("Hand over")).fire("C3")
    assert (end.status, end.text("h1")) == ("won", "Ann won!")
    again = take_device(end.press("Rematch")).press("[name=start]")
    assert take_device(take_device(again).press("[name=start]")).text("h1") == "Bob's turn"


def test_going_back_in_hotseat_never_shows_the_other_fleet(ann):
    setup = ann.get("/new")
    preview = setup.form("[name=preview]", IN_ROWS | {"mode": "hotseat"})
    mistake = setup.form("[name=start]", IN_ROWS | {"mode": "hotseat", "player": "x" * 99})
    handover = ann.post(*preview).press("[name=start]")
    for page in (ann.post(*preview), ann.post(*mistake), ann.get("/new")):
        assert page.cells("fleet", "ship") != IN_ROWS_CELLS
        assert not page.one("#ships-4-start").get("value")
    placing = handover.press("I have the device")
    assert placing.cells("fleet", "ship") != IN_ROWS_CELLS
    second_preview = placing.form("[name=preview]", BOTTOM)
    placing.press("[name=start]", BOTTOM)
    assert ann.post(*second_preview).status == "handover"
    assert handover.press("I have the device").status == "handover"


def test_on_one_device_an_old_page_cannot_resign_for_the_other_player(ann):
    placed = ann.start(TINY, mode="hotseat").press("I have the device").press("[name=start]")
    first = placed.press("I have the device")
    second = first.fire("B2").press("Hand over").press("I have the device")
    assert (first.press("Yes, resign").code, second.fire("B2").status) == (409, "waiting")
