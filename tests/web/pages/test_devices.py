import logging
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.helpers.site import TINY, Visitor, sql, win
from tests.web.pages.test_daily import begin
from webapp.storage.errors import UnavailableError
from webapp.storage.games.store import Games
from webapp.storage.upkeep.purging import purge
from webapp.storage.upkeep.timekeeping import DAY


def device_link(visitor):
    return visitor.get("/devices").press("[name=link]").one("a#device-link")["href"]


def recovery_link(visitor):
    return visitor.get("/devices").press("[name=recovery]").one("a#recovery-link")["href"]


def link(host, guest):
    return guest.get(device_link(host)).press("[name=start]")


def games(visitor):
    pages = visitor.get("/").all(".games a") + visitor.get("/history").all("#finished th a")
    return {each["href"] for each in pages}


def dump(app):
    with closing(sqlite3.connect(app.session_interface.database.path)) as connection:
        return "\n".join(connection.iterdump())


def test_both_browsers_get_everything_even_past_the_limit_on_games(make_app):
    app = make_app(MAX_GAMES=1)
    ann, bob = Visitor(app), Visitor(app)
    for each in (ann, bob):
        each.start(TINY).press("Yes, resign")
        each.start(TINY)
    everything, url = games(ann) | games(bob), device_link(ann)
    before, asked = dump(app), bob.get(url)
    assert dump(app) == before
    assert "1 finished game and 1 in progress, on 1 browser" in asked.text()
    assert len(asked.press("[name=start]").all("#devices li")) == 2
    assert (games(ann), games(bob), len(everything)) == (everything, everything, 4)
    assert "covers 2 games" in bob.get("/history").text()
    assert sql(app, "PRAGMA foreign_key_check") == []
    assert bob.get(url).text(".note").startswith("Linked.")


def test_the_joining_browser_keeps_its_level_recovery_link_and_idempotency_keys(app, ann, bob):
    form = bob.get("/new")
    game, saved = form.press("[name=start]", level="hard"), recovery_link(bob)
    page = link(ann, bob)
    assert "Hard" in ann.get("/").text(".another")
    assert form.press("[name=start]", level="hard").url == game.url
    assert "recovery link still works" in page.press("Unlink").text(".note")
    assert games(Visitor(app).get(saved).press("[name=start]").visitor) == {game.url}


def test_a_device_link_works_once_within_ten_minutes(app, ann, bob, clock):
    used, late = device_link(ann), device_link(ann)
    assert ann.get(used).all("[name=start]") == []
    clock.advance(minutes=9)
    asked = [each.get(used) for each in (bob, Visitor(app), Visitor(app))]
    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(lambda page: page.press("[name=start]").code, asked)) == [
            *(200, 404, 404)
        ]
    clock.advance(minutes=1)
    for url, words in ((used, "been used"), (late, "has expired"), (late[:-1], "cut short")):
        page = Visitor(app).get(url)
        assert (page.code, words in page.text()) == (404, True)
    assert Visitor(app).get(recovery_link(ann).replace("/recover/", "/link/")).code == 404


def test_a_merge_that_fails_changes_nothing(app, ann, bob, monkeypatch):
    begin(ann), begin(bob)
    asked = bob.get(device_link(ann))
    before = dump(app)

    def full_disk(*_):
        raise UnavailableError

    monkeypatch.setattr(Games, "save", full_disk)
    assert (asked.press("[name=start]").code, dump(app)) == (503, before)


@pytest.mark.usefixtures("noon")
def test_the_second_of_two_attempts_is_shown_as_not_counted(app, ann, bob):
    first, second = win(app, begin(ann), misses=2), win(app, begin(bob))
    link(ann, bob)
    assert begin(bob).url == first.url
    history = ann.get("/history")
    assert history.rows("#records") == [["Solo", "1", "0", "19.0", "19"]]
    assert [row[1] for row in history.rows("#finished")] == ["Won (not counted)", "Won"]
    assert second.reload().all("#share-text") == []


def test_both_advisers_games_are_kept_and_an_open_page_changes_neither(ann, bob):
    pages = [
        each.get("/adviser").press("Miss", cell=cell) for each, cell in ((ann, "A1"), (bob, "B2"))
    ]
    link(ann, bob)
    assert [page.press("Miss").code for page in pages] == [409, 409]
    page = bob.get("/adviser")
    for answers in ("A1 miss", "B2 miss", "A1 miss"):
        assert page.text(".answers") == answers
        page = page.press("[name=switch]")


def test_games_between_the_two_go_on_as_games_on_one_device(ann, bob):
    def play():
        host = ann.start(TINY, mode="friend", player="Ann")
        return bob.get(host.one("#invite")["href"]).press("[name=start]", player="Bob")

    over, playing = play().press("Yes, resign"), play()
    shared = over.follow("#review").press("Make a read-only link").one("#share")["href"]
    over.press("Rematch")
    ann.get(playing.url).fire("A1")
    everything = games(ann)
    link(bob, ann)
    assert games(ann) == games(bob) == everything
    assert {bob.get(url).code for url in [*everything, shared]} == {200}
    turn = ann.get(playing.url).press("I have the device")
    assert (turn.text("h1"), turn.fire("A1").code) == ("Bob's turn", 200)
    assert ann.get("/history").rows("#finished")[0][1] == "Played (resigned)"


def test_any_browser_can_be_unlinked_at_once_but_never_the_last(ann, bob, clock):
    game = ann.start()
    link(ann, bob)
    way_back = device_link(ann)
    clock.advance(minutes=3)
    page = bob.get("/devices")
    assert "Last used 3 minutes ago" in page.text("#devices")
    page.press("Unlink")
    assert (game.reload().code, ann.get(way_back).code) == (404, 404)
    own = ann.start()
    assert (games(ann), games(bob)) == ({own.url}, {game.url})
    page.press("Yes, unlink this browser")
    assert games(bob) == {game.url}


def test_a_stranger_cannot_unlink_a_browser(app, ann, bob):
    page, others = link(ann, bob), link(Visitor(app), Visitor(app))
    others.press("Unlink", unlink=page.form("Unlink")[1]["unlink"])
    assert len(page.reload().all("#devices li")) == 2


def test_a_visit_counts_as_a_use(ann, bob, clock):
    link(ann, bob)
    clock.advance(days=3)
    bob.get("/")
    clock.advance(hours=2)
    assert "Last used 2 hours ago" in ann.get("/devices").text("#devices")


def test_a_recovery_link_is_shown_once_and_works_until_the_next_is_made(app, ann, clock):
    game, form = win(app, ann.start(TINY)), ann.get("/devices")
    made, pressed_again = (form.press("[name=recovery]") for _ in range(2))
    old = made.one("#recovery-link")["href"]
    assert pressed_again.one("#recovery-link")["href"] == old
    assert made.reload().all("#recovery-link") == []
    clock.advance(days=300)
    for _ in range(2):
        assert games(Visitor(app).get(old).press("[name=start]").visitor) == {game.url}
    new = recovery_link(ann)
    assert form.press("[name=recovery]").code == 404
    assert [Visitor(app).get(url).code for url in (old, new)] == [404, 200]


def test_only_hashes_are_stored_and_no_other_browser_is_shown_a_link(app, ann, bob):
    made = ann.get("/devices").press("[name=link]")
    for url in (made.one("#device-link")["href"], recovery_link(ann)):
        secret = url.rpartition("/")[2]
        assert (len(secret), secret in dump(app)) == (32, False)
    assert bob.get(made.url).all("#device-link") == []


@pytest.mark.parametrize("path", ["/link/", "/recover/", "/challenge/", "/join/", "/shared/"])
def test_wrong_links_are_limited_in_rate_and_no_secret_is_logged(make_app, caplog, path):
    ann = Visitor(make_app(LINK_RATE="4/minute"))
    codes = [ann.get(path + "wrong").code for _ in range(5)]
    assert (codes[0], codes[-1]) == (404, 429)
    assert ann.get("/devices").press("[name=link]").code == 429
    caplog.clear()
    logging.getLogger("waitress").error("Failed at %s today", f"/under{path}very-secret?step=2")
    logging.getLogger("waitress").error(f"{path.upper()}/mistyped")
    assert caplog.messages == [f"Failed at /under{path}...?step=2 today", f"{path.upper()}/..."]


def test_links_and_browsers_are_purged_on_schedule(app, ann, bob, clock):
    device_link(Visitor(app))
    recovery_link(Visitor(app))
    link(ann, bob)
    tables = ("links", "players", "devices")

    def left_after(days):
        purge(app.session_interface.database, clock() + days * DAY)
        return [len(sql(app, f"SELECT * FROM {table}")) for table in tables]

    assert [left_after(days) for days in (6, 8, 31)] == [[3, 3, 4], [1, 3, 4], [1, 2, 3]]
    clock.advance(days=200)
    ann.start().press("Yes, resign")
    assert left_after(201) == [0, 1, 1]
