import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.helpers.site import TINY, Visitor, sql

TOP, BOTTOM = {"ships-4-start": "A1"}, {"ships-0-start": "C2"}


@pytest.fixture
def invitation(ann):
    return ann.start(TINY | TOP, mode="friend", player="<b>Åsa 安</b>")


@pytest.fixture
def friends(invitation, bob):
    guest = bob.get(invitation.one("#invite")["href"]).press("[name=start]", BOTTOM, player="Bob")
    return invitation.reload(), guest


def poll(page):
    state = page.one("[data-poll]")
    headers = {"If-None-Match": f'"{state["data-etag"]}"'}
    return page.visitor.get(state["data-poll"], headers=headers).code


def test_hotseat_hands_over_after_each_placement_and_each_turn(ann):
    def take_device(page):
        assert (page.status, page.all(".board")) == ("handover", [])
        assert page.reload().status == "handover"
        assert ann.get(page.url + "/fleet.txt").code == 404
        return page.press("I have the device")

    placing = take_device(ann.start(TINY | TOP, mode="hotseat", player="Ann"))
    assert placing.cells("fleet", "ship") == []
    page = take_device(placing.press("[name=start]", BOTTOM, player="Bob"))
    assert (page.text("h1"), page.cells("fleet", "ship")) == ("Ann's turn", ["A1", "A2"])
    page = page.fire("C2")
    assert (page.status, page.cells("target", "hit")) == ("waiting", ["C2"])
    page = take_device(page.press("Hand over"))
    assert (page.text("h1"), page.cells("fleet", "ship", "hit")) == ("Bob's turn", ["C2", "C3"])
    end = take_device(page.fire("B2").press("Hand over")).fire("C3")
    assert (end.status, end.text("h1")) == ("won", "Ann won in 2 moves")
    again = take_device(end.press("Rematch")).press("[name=start]")
    assert take_device(take_device(again).press("[name=start]")).text("h1") == "Bob's turn"


def test_going_back_in_hotseat_never_shows_the_other_fleet(ann):
    setup = ann.get("/new")
    preview = setup.form("Preview", TINY | TOP | {"mode": "hotseat"})
    mistake = setup.form("[name=start]", TINY | TOP | {"mode": "hotseat", "player": "x" * 99})
    handover = ann.post(*preview).press("[name=start]")
    for page in (ann.post(*preview), ann.post(*mistake), ann.get("/new")):
        assert (page.cells("fleet", "ship"), page.one("#ships-4-start").get("value", "")) == (
            [],
            "",
        )
    placing = handover.press("I have the device")
    second_preview = placing.form("Preview", BOTTOM)
    placing.press("[name=start]", BOTTOM)
    assert ann.post(*second_preview).status == "handover"
    assert handover.press("I have the device").status == "handover"


def test_opening_an_invitation_shows_the_rules_and_takes_no_seat(invitation, bob):
    assert invitation.status == "waiting"
    assert invitation.all(".qr svg")
    assert "--host 0.0.0.0" in invitation.text(".note")
    page = bob.get(invitation.one("#invite")["href"])
    assert page.text("h1") == "<b>Åsa 安</b> challenges you"
    assert "A 3×3 board with Destroyer (2)" in page.text()
    assert page.cells("fleet", "ship") == []
    assert invitation.reload().all("#invite")


def test_the_guest_cannot_change_the_rules(invitation, bob):
    page = bob.get(invitation.one("#invite")["href"]).press(
        "[name=start]", {"width": "9", "ships-0-size": "1"}
    )
    assert (len(page.all("#fleet td")), len(page.cells("fleet", "ship"))) == (9, 2)


def test_the_host_cannot_take_the_second_seat(ann, invitation):
    link = invitation.one("#invite")["href"]
    assert "your own invitation" in ann.get(link).text("h1")
    assert ann.post(link, invitation.form("Cancel the invitation", {"start": ""})[1]).code == 409
    assert invitation.reload().all("#invite")


def test_of_those_who_join_at_once_one_gets_in(app, invitation):
    link = invitation.one("#invite")["href"]
    pages = [Visitor(app).get(link) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda page: page.press("[name=start]"), pages))
    assert sorted(answer.code for answer in answers) == [200] + [409] * 5
    assert Visitor(app).get(link).text("h1") == "This game already has two players"


def test_a_cancelled_invitation_says_so(invitation, bob):
    page = bob.get(invitation.one("#invite")["href"])
    invitation.press("Cancel the invitation")
    assert page.press("[name=start]").text("h1") == "No such invitation"


def test_friends_take_turns_across_a_restart_and_a_rematch_swaps_the_first_shot(friends, make_app):
    host, guest = friends
    assert (host.status, guest.status) == ("your-turn", "waiting")
    assert guest.root.title.text.startswith("Waiting for <b>Åsa 安</b>")
    assert "not your turn" in guest.fire("A1").text("[data-notice]")
    host.fire("C2")
    guest = guest.visitor.twin(make_app()).get("/").follow(".games a").fire("B2")
    host = host.reload().fire("C3")
    assert (host.status, guest.reload().status) == ("won", "lost")
    waiting = host.press("Rematch").press("[name=start]")
    assert waiting.status == "waiting"
    guest = guest.reload().press("Join the rematch").press("[name=start]")
    assert (guest.url, guest.status, waiting.reload().status) == (
        waiting.url,
        "your-turn",
        "waiting",
    )


def test_a_rematch_that_was_cancelled_can_be_offered_again(friends):
    host, guest = friends
    host.press("Yes, resign").press("Rematch").press("[name=start]").press("Cancel the rematch")
    assert "A rematch is waiting" not in guest.reload().text(".ending")
    watching = host.reload()
    guest.reload().press("Rematch")
    assert poll(watching) == 200
    assert "A rematch is waiting" in host.reload().text(".ending")


def test_the_poll_answers_304_until_something_happens(friends):
    host, guest = friends
    assert poll(guest) == 304
    host.fire("B2")
    assert poll(guest) == 200


def test_either_can_resign_but_neither_can_discard_or_take_a_hint(friends):
    host, guest = friends
    for action in ("/discard", "/hint", "/handover", "/rematch"):
        assert host.visitor.post(host.url + action, host.form("Fire")[1]).code == 422
    host.fire("B2")
    assert guest.press("Yes, resign").status == "lost"
    assert host.reload().text("h1") == "Bob resigned"


def test_a_game_can_be_closed_once_the_opponent_has_been_gone_a_day(friends, monkeypatch):
    host, guest = friends
    began = time.time()
    monkeypatch.setattr(time, "time", lambda: began + 50_000)
    host.fire("B2")
    guest = guest.reload().fire("B2")
    monkeypatch.setattr(time, "time", lambda: began + 50_000 + 86_399)
    assert guest.visitor.post(guest.url + "/close", guest.form("Fire")[1]).code == 422
    monkeypatch.setattr(time, "time", lambda: began + 50_000 + 86_401)
    host = host.reload()
    assert host.visitor.post(host.url + "/close", host.form("Fire")[1]).code == 422
    assert (
        guest.reload().press("Close the game without a loss").text("h1")
        == "Closed without a result"
    )
    assert (guest.reload().status, host.reload().status) == ("won", "lost")
    for page in friends:
        assert "Closed" in page.visitor.get("/history").text("#finished")


def test_deleting_a_history_leaves_the_opponents_copy(friends):
    host, guest = friends
    host.fire("C2").press("Yes, resign")
    link = guest.reload().follow("#review").press("Make a read-only link").one("#share")["href"]
    host.visitor.get("/history").press("Yes, delete it")
    assert (host.reload().code, guest.reload().code, host.visitor.get(link).code) == (404, 200, 200)
    assert "deleted this game" in guest.reload().press("Rematch").text("[data-notice]")


def test_on_one_device_an_old_page_cannot_resign_for_the_other_player(ann):
    placed = ann.start(TINY, mode="hotseat").press("I have the device").press("[name=start]")
    first = placed.press("I have the device")
    second = first.fire("B2").press("Hand over").press("I have the device")
    assert (first.press("Yes, resign").code, second.fire("B2").status) == (409, "waiting")


def test_a_fleet_that_faces_a_person_is_not_remembered_for_the_next_game(ann, invitation):
    assert invitation.cells("fleet", "ship") == ["A1", "A2"]
    assert ann.get("/new?mode=computer").cells("fleet", "ship") == []


def test_each_player_has_their_own_accuracy(app, friends):
    host, guest = friends
    host.fire("B2")
    guest.reload().fire("A1").press("Yes, resign").follow("#review")
    assert sql(app, "SELECT side FROM seats WHERE accuracy IS NOT NULL") == [(1,)]


@pytest.fixture
def offer(friends):
    """The host's placing form for a rematch, and the guest's finished game, which tells of it."""
    host, guest = friends
    return host.press("Yes, resign").press("Rematch"), guest.reload()


def test_a_withdrawn_offer_says_so_and_leads_back_to_the_finished_game(app, offer):
    placing, guest = offer
    joined = guest.press("Join the rematch")
    guest = guest.reload()
    host = placing.press("Cancel the rematch")
    assert (host.url, poll(guest)) == (guest.url, 200)
    assert "You withdrew the offer" in host.text()
    for page in (joined.reload(), joined.press("[name=start]"), guest.press("Join the rematch")):
        assert (page.code, page.url) == (200, guest.url)
        assert "安</b> withdrew the offer" in page.text()
        assert "is waiting" not in page.text()
    assert len(sql(app, "SELECT id FROM games")) == 1


def test_a_declined_offer_says_so_to_both(offer):
    placing, guest = offer
    waiting = placing.press("[name=start]")
    assert "You declined the rematch." in guest.press("Decline").text()
    assert poll(waiting) == 404
    assert "Bob declined the rematch." in waiting.reload().text()
    assert Visitor(waiting.visitor.app).get(waiting.url).code == 404


def test_an_offer_is_not_waiting_once_it_has_begun_or_been_played(offer):
    placing, guest = offer
    placing.press("[name=start]")
    watching = guest.reload()
    game = watching.press("Join the rematch").press("[name=start]")
    assert poll(watching) == 200
    watching = guest.reload()
    assert "The rematch is under way." in watching.text()
    game.press("Yes, resign")
    assert poll(watching) == 200
    assert "The rematch has been played." in guest.reload().text()
    assert "is waiting" not in guest.reload().text()


def test_the_poll_tells_when_the_game_can_be_closed(friends, monkeypatch):
    guest, later = friends[1], time.time() + 86_401
    monkeypatch.setattr(time, "time", lambda: later)
    assert (poll(guest), poll(guest.reload())) == (200, 304)
