import logging
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.helpers.site import TINY, Visitor, sql, win
from tests.web.pages.test_daily import begin
from webapp.storage.errors import UnavailableError
from webapp.storage.players.merging import Merger


def device_link(visitor):
    return visitor.get("/devices").press("[name=link]").one("a#device-link")["href"]


def recovery_link(visitor):
    return visitor.get("/devices").press("[name=recovery]").one("a#recovery-link")["href"]


def link(host, guest):
    return guest.get(device_link(host)).press("[name=start]")


def games(visitor):
    pages = visitor.get("/").all(".games a") + visitor.get("/history").all("#finished .about a")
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
    assert [row[:2] for row in asked.rows("#joined")] == [
        ["Finished games", "1"],
        ["Unfinished games", "1"],
        ["Browsers", "1"],
    ]
    assert len(asked.press("[name=start]").all("#devices li")) == 2
    assert (games(ann), games(bob), len(everything)) == (everything, everything, 4)
    assert "remembers 2 games" in bob.get("/history").text()
    assert sql(app, "PRAGMA foreign_key_check") == []
    assert bob.get(url).text(".note").startswith("This browser is linked.")


def test_the_joining_browser_keeps_its_level_recovery_link_and_idempotency_keys(app, ann, bob):
    form = bob.get("/new")
    game, saved = form.press("[name=start]", level="hard"), recovery_link(bob)
    link(ann, bob)
    assert "Hard" in ann.get("/").text(".play")
    assert form.press("[name=start]", level="hard").url == game.url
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

    monkeypatch.setattr(Merger, "move_everything", full_disk)  # After a game has been deleted.
    assert (asked.press("[name=start]").code, dump(app)) == (503, before)


@pytest.mark.usefixtures("noon")
def test_the_second_of_two_attempts_is_shown_as_not_counted(app, ann, bob):
    first, second = win(app, begin(ann), misses=2), win(app, begin(bob))
    link(ann, bob)
    assert begin(bob).url == first.url
    history = ann.get("/history")
    assert history.records() == ["Solo You won 1 of 1 game. Best win: 19 shots"]
    assert history.finished() == ["Won Your try in another browser counts in its place.", "Won"]
    assert second.reload().all("#share-text") == []


@pytest.mark.usefixtures("noon")
def test_linking_says_first_what_becomes_of_two_attempts_at_one_fleet(app, ann, bob):
    begin(bob)
    win(app, begin(ann))
    asked = bob.get(ann.get("/devices").press("[name=link]").one("#device-link")["href"])
    assert asked.text("#clashes, #streak") == (
        "Both browsers played the daily fleet of 1 Mar 2030. The win in 17 shots will count. "
        "The other game is not finished, and will be deleted. Your daily streak will be 1 day."
    )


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
    assert ann.get("/history").finished()[0] == "Played A player resigned."


def test_any_browser_can_be_unlinked_at_once_but_never_the_last(ann, bob, clock):
    game = ann.start()
    link(ann, bob)
    way_back = device_link(ann)
    clock.advance(minutes=3)
    page = bob.get("/devices")
    assert "Last used 3 minutes ago" in page.text("#devices")
    leaving = page.follow("#devices a")
    page.press("Yes, unlink it")
    assert (game.reload().code, ann.get(way_back).code) == (404, 404)
    own = ann.start()
    assert (games(ann), games(bob)) == ({own.url}, {game.url})
    leaving.press("Yes, unlink this browser")
    assert games(bob) == {game.url}


def test_a_stranger_cannot_unlink_a_browser(app, ann, bob):
    page, others = link(ann, bob), link(Visitor(app), Visitor(app))
    others.press("Yes, unlink it", unlink=page.form("Yes, unlink it")[1]["unlink"])
    assert len(page.reload().all("#devices li")) == 2


def test_a_visit_counts_as_a_use(ann, bob, clock):
    link(ann, bob)
    clock.advance(days=3)
    bob.get("/")
    clock.advance(hours=2)
    assert "Last used 2 hours ago" in ann.get("/devices").text("#devices")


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
    logging.getLogger("_granian").error("Failed at %s today", f"/under{path}very-secret?step=2")
    logging.getLogger("_granian").error(f"{path.upper()}/mistyped")
    assert caplog.messages == [f"Failed at /under{path}...?step=2 today", f"{path.upper()}/..."]


def test_a_recovery_link_works_until_the_next_is_made(app, ann, clock):
    game, old = win(app, ann.start(TINY)), recovery_link(ann)
    clock.advance(days=300)
    for _ in range(2):
        assert games(Visitor(app).get(old).press("[name=start]").visitor) == {game.url}
    new = recovery_link(ann)
    assert [Visitor(app).get(url).code for url in (old, new)] == [404, 200]


def test_a_recovery_link_has_a_page_that_only_its_maker_can_reload_for_a_while(ann, bob, clock):
    form = link(bob, ann)
    made, pressed_again = (form.press("[name=recovery]") for _ in range(2))
    assert made.response.request.method == "GET"
    shown = {page.one("#recovery-link")["href"] for page in (made, pressed_again, made.reload())}
    assert (len(shown), bob.get(made.url).url) == (1, "/devices")
    clock.advance(minutes=11)
    assert made.reload().url == "/devices"


def test_replacing_a_recovery_link_asks_even_from_an_older_page(app, ann, bob):
    before_any = link(ann, bob)
    first = recovery_link(ann)
    knows_the_first = bob.get("/devices")
    second = recovery_link(ann)
    for page in (before_any, knows_the_first):
        asked = page.press("[name=recovery]")
        assert asked.text("h1") == "Replace the recovery link?"
        assert Visitor(app).get(second).code == 200
    third = asked.press("Yes, make a new one").one("#recovery-link")["href"]
    assert [Visitor(app).get(url).code for url in (first, second, third)] == [404, 404, 200]
    assert "Another browser made a recovery link" in ann.get("/devices").text("#recovery")
    assert "This browser made a recovery link" in bob.get("/devices").text("#recovery")


def test_an_unlinked_browser_has_no_way_back_and_a_new_link_is_offered(app, ann, bob):
    game = ann.start(TINY)
    link(ann, bob)
    ways_back = [recovery_link(bob), device_link(bob)]
    page = ann.get("/devices")
    assert "recovery link will stop working" in page.text("#devices .confirm")
    unlinked = page.press("Yes, unlink it")
    assert [bob.get(url).code for url in (*ways_back, game.url)] == [404, 404, 404]
    new = unlinked.press("#unlinked [name=recovery]").one("#recovery-link")["href"]
    page.press("Yes, unlink it")
    assert games(Visitor(app).get(new).press("[name=start]").visitor) == {game.url}
    assert ann.get("/devices?just=unlinked").all("#unlinked") == []


def test_a_browser_that_unlinks_itself_is_first_offered_a_recovery_link(ann, bob):
    game = ann.start(TINY)
    offer = link(ann, bob).follow("#devices a")
    refused = offer.press("Yes, unlink this browser", without_recovery=None)
    assert (refused.text("h1"), games(bob)) == ("Make a recovery link first", {game.url})
    saved = offer.press("[name=recovery]").one("#recovery-link")["href"]
    bob.get("/devices").press("Yes, unlink this browser")
    assert games(bob) == set()
    assert games(bob.get(saved).press("[name=start]").visitor) == {game.url}


def test_unlinking_ends_the_links_even_if_that_browser_has_just_left_by_itself(ann, bob):
    link(ann, bob)
    way_back, page = recovery_link(bob), ann.get("/devices")
    bob.get("/devices").press("Yes, unlink this browser")
    assert page.press("Yes, unlink it").all("#unlinked")
    assert bob.get(way_back).code == 404


def test_a_browser_that_was_unlinked_first_is_not_told_that_it_unlinked_the_other(ann, bob):
    page = link(ann, bob)
    ann.get("/devices").press("Yes, unlink it")
    saved = recovery_link(ann)
    assert page.press("Yes, unlink it").all("#unlinked") == []
    assert bob.get(saved).code == 200


def test_a_browser_may_decline_that_offer(ann, bob):
    ann.start(TINY)
    link(ann, bob).follow("#devices a").press("Yes, unlink this browser")
    assert (len(games(ann)), len(games(bob))) == (1, 0)


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        ("(Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0", "Firefox on Android"),
        ("(Linux; Android 10) AppleWebKit/537.36 Chrome/126.0 Safari/537.36", "Chrome on Android"),
        ("(Windows NT 10.0) AppleWebKit/537 Chrome/126 Safari/537 Edg/126", "Edge on Windows"),
        ("(iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605 Mobile", "Safari on iPhone"),
        ("(iPad; CPU OS 17_5 like Mac OS X) AppleWebKit/605 CriOS/126.0", "Chrome on iPad"),
        ("<b>curl</b>", "An unknown browser"),
    ],
)
def test_each_browser_is_named_by_its_kind(ann, bob, agent, name):
    bob.client.environ_base["HTTP_USER_AGENT"] = f"Mozilla/5.0 {agent}"
    assert link(ann, bob).text("#devices li:first-child strong") == name
    assert ann.get("/devices").text("#devices li:last-child strong") == name


@pytest.mark.parametrize("make", [device_link, recovery_link])
def test_a_pasted_link_leads_to_its_question(ann, bob, make):
    game, url = ann.start(TINY), make(ann)
    refused = bob.get("/devices").press("Open the link", pasted=url[:-1])
    assert (refused.response.request.method, "not a whole" in refused.text()) == ("GET", True)
    asked = refused.press("Open the link", pasted=f" Here it is: {url}. ")
    assert games(bob) == set()
    assert games(asked.press("[name=start]").visitor) == {game.url}
