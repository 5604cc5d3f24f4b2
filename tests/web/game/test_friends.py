import time

import pytest

from tests.helpers.site import Visitor, sql


def poll(page):
    state = page.one("[data-poll]")
    headers = {"If-None-Match": f'"{state["data-etag"]}"'}
    return page.visitor.get(state["data-poll"], headers=headers).code


def test_friends_take_turns_across_a_restart_and_a_rematch_swaps_the_first_shot(friends, make_app):
    host, guest = friends
    assert (host.status, guest.status) == ("your-turn", "waiting")
    assert guest.text("title").startswith("Waiting for <b>Åsa 安</b>")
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
    host.press("Yes, resign").press("Rematch").press("[name=start]").press("Yes, cancel it")
    assert "Bob wants a rematch" not in guest.reload().text(".ending")
    watching = host.reload()
    guest.reload().press("Rematch")
    assert poll(watching) == 200
    assert "Bob wants a rematch" in host.reload().text(".ending")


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
    assert host.reload().text("h1, [data-margin]") == "You won! Bob resigned."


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
    assert guest.reload().press("Yes, close it").text("h1") == "No winner"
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


def test_each_player_has_their_own_accuracy(app, friends):
    host, guest = friends
    host.fire("B2")
    guest.reload().fire("A1").press("Yes, resign").follow("#review")
    assert sql(app, "SELECT side FROM seats WHERE accuracy IS NOT NULL") == [(1,)]


@pytest.fixture
def offer(friends):
    """Returns the host's placing form for a rematch, and the guest's page that offers it."""
    host, guest = friends
    return host.press("Yes, resign").press("Rematch"), guest.reload()


def test_a_withdrawn_offer_says_so_and_leads_back_to_the_finished_game(app, offer):
    placing, guest = offer
    joined = guest.press("Join the rematch")
    guest = guest.reload()
    host = placing.press("Yes, cancel it")
    assert (host.url, poll(guest)) == (guest.url, 200)
    assert "You cancelled the rematch" in host.text()
    for page in (joined.reload(), joined.press("[name=start]"), guest.press("Join the rematch")):
        assert (page.code, page.url) == (200, guest.url)
        assert "安</b> cancelled the rematch" in page.text()
        assert "wants a rematch" not in page.text()
    assert len(sql(app, "SELECT id FROM games")) == 1


def test_a_declined_offer_says_so_to_both(offer):
    placing, guest = offer
    waiting = placing.press("[name=start]")
    assert "You said no to the rematch." in guest.press("Decline").text()
    assert poll(waiting) == 404
    assert "Bob said no to the rematch." in waiting.reload().text()
    assert Visitor(waiting.visitor.app).get(waiting.url).code == 404


def test_an_offer_is_not_waiting_once_it_has_begun_or_been_played(offer):
    placing, guest = offer
    placing.press("[name=start]")
    watching = guest.reload()
    game = watching.press("Join the rematch").press("[name=start]")
    assert poll(watching) == 200
    watching = guest.reload()
    assert "The rematch has begun." in watching.text()
    game.press("Yes, resign")
    assert poll(watching) == 200
    assert "The rematch has been played." in guest.reload().text()
    assert "wants a rematch" not in guest.reload().text()


def test_the_poll_tells_when_the_game_can_be_closed(friends, monkeypatch):
    guest, later = friends[1], time.time() + 86_401
    monkeypatch.setattr(time, "time", lambda: later)
    assert (poll(guest), poll(guest.reload())) == (200, 304)
