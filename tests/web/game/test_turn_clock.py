import time

import pytest

from tests.helpers.rooms import poll
from tests.helpers.site import IN_ROWS, Visitor
from webapp.storage.errors import UnavailableError


@pytest.fixture
def timed(ann, bob):
    """A classic game with 15 seconds for a turn. It is Ann's turn."""
    invitation = ann.start(IN_ROWS, mode="friend", clock="15", player="Ann")
    invited = bob.get(invitation.one("#invite")["href"])
    assert "You have 15 seconds for each turn." in invited.text()
    guest = invited.press("[name=start]", IN_ROWS, player="Bob")
    return invitation.reload(), guest


def seconds_left(page):
    return float(page.one("[role=timer]")["data-clock"])


def shots(page):
    return page.cells("target", "miss", "hit", "sunk")


def test_both_see_the_clock_and_a_game_has_none_by_default(app, timed):
    assert all(10 < seconds_left(page) <= 15 for page in timed)
    invitation = Visitor(app).start(mode="friend").one("#invite")["href"]
    assert Visitor(app).get(invitation).press("[name=start]").all("[role=timer]") == []


def test_the_clock_does_not_run_until_the_friend_joins(ann, bob, clock):
    invitation = ann.start(mode="friend", clock="15")
    clock.advance(hours=1)
    bob.get(invitation.one("#invite")["href"]).press("[name=start]")
    assert (invitation.reload().status, shots(invitation.reload())) == ("your-turn", [])


def test_a_shot_from_a_slow_link_has_a_little_grace(timed, clock):
    clock.advance(seconds=15.1)
    assert shots(timed[0].fire("J10")) == ["J10"]


def test_a_late_shot_is_refused_and_a_random_one_takes_its_place(timed, clock):
    host, guest = timed
    clock.advance(seconds=17)
    late = host.fire("J10")
    assert (late.code, late.status, len(shots(late))) == (409, "waiting", 1)
    assert "Time ran out" in late.text(".missed")
    assert guest.reload().text(".missed") == "Ann missed 1 turn."


def test_the_waiting_page_alone_settles_the_deadline(timed, clock):
    assert not poll(timed[1])
    clock.advance(seconds=17)
    assert poll(timed[1])


def miss_a_turn(guest, clock, cell):
    clock.advance(seconds=17)
    return guest.reload().fire(cell)


def test_three_missed_turns_in_a_row_lose_the_game(ann, bob, timed, clock):
    host, guest = timed
    for cell in ("J1", "J2"):
        miss_a_turn(guest, clock, cell)
    clock.advance(seconds=17)
    assert ann.get("/history").finished() == ["Lost You lost on time."]
    assert bob.get("/history").finished() == ["Won Your opponent lost on time."]
    assert host.reload().text("#margin") == "You missed three turns in a row, and lost on time."
    review = host.reload().follow("#review").text()
    assert ("You lost on time" in review, "include 2 random shots" in review) == (True, True)
    assert "Missed chance" not in review
    assert "ran out of time" in guest.reload().follow("#review").text()


def test_a_shot_in_time_clears_the_missed_turns(timed, clock):
    host, guest = timed
    for cell in ("J1", "J2"):
        miss_a_turn(guest, clock, cell)
    page = host.reload()
    page.fire(page.cells("target", "unknown")[0])
    guest.reload().fire("J3")
    for cell in ("J4", "J5"):
        assert miss_a_turn(guest, clock, cell).status == "waiting"


def test_the_time_when_the_server_was_down_is_not_counted(ann, timed, clock, make_app):
    clock.advance(seconds=5)
    timed[0].reload()
    clock.advance(hours=2)
    workers = [ann.twin(make_app()) for _ in range(2)]
    assert all(5 < seconds_left(each.get(timed[0].url)) <= 10 for each in workers)
    clock.advance(seconds=12)
    assert len(shots(workers[1].get(timed[0].url))) == 1


def test_the_time_when_the_computer_slept_is_not_counted(timed, clock, monkeypatch):
    monkeypatch.setattr("time.time", lambda real=time.time: real() + 3600)
    assert shots(timed[0].reload()) == []
    clock.advance(seconds=20)
    assert len(shots(timed[0].reload())) == 1


def test_the_time_when_nothing_could_be_stored_is_not_counted(app, timed, clock, monkeypatch):
    def fail():
        raise UnavailableError

    with monkeypatch.context() as patch:
        patch.setattr(app.extensions["database"], "_begin", fail)
        for _ in range(4):
            clock.advance(seconds=10)
            timed[0].reload()
    assert shots(timed[0].reload()) == []


def test_a_rematchs_clock_starts_when_the_friend_agrees(timed, clock):
    host, guest = timed
    offered = host.press("Yes, resign").press("Rematch")
    clock.advance(hours=1)
    assert (offered.reload().all("[role=timer]"), poll(offered)) == ([], False)
    placing = guest.reload().press("Join the rematch")
    assert (seconds_left(placing) > 50, poll(offered)) == (True, True)
    shown = placing.press("Shuffle")
    assert not poll(shown)
    assert shown.cells("fleet", "ship") != placing.cells("fleet", "ship")
    clock.advance(seconds=62)
    assert poll(shown)
    for page in (offered, shown):
        battle = page.reload()
        assert battle.all("#target")
        assert battle.cells("fleet", "ship") == page.cells("fleet", "ship")


@pytest.mark.parametrize("junk", ["0", "7", "-15", "x"])
def test_only_the_offered_clocks_can_be_chosen(app, junk):
    assert Visitor(app).start(mode="friend", clock=junk).code == 422


@pytest.mark.parametrize("mode", ["stranger", "room"])
def test_a_paired_game_cannot_be_set_up_by_hand(ann, mode):
    assert ann.start(mode=mode).code == 422
