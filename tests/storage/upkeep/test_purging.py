import time

import pytest

from tests.helpers.site import TINY, Visitor, sql
from webapp.storage.upkeep.purging import purge
from webapp.storage.upkeep.timekeeping import DAY


def counts(app):
    return [sql(app, f"SELECT count(*) FROM {table}")[0][0] for table in ("players", "games")]


def visit(visitor, url="/how-to-play"):
    """Opens a page, and returns True if the cookie was set again."""
    cookies = visitor.client.get(url).headers.getlist("Set-Cookie")
    return any(cookie.startswith("battleship=") for cookie in cookies)


def days_pass(clock, visitor, days, every=1):
    for _ in range(0, days, every):
        clock.advance(days=every)
        visit(visitor)


@pytest.fixture
def regular(app, clock, ann, bob):
    """Ann has left a game of each stage. Bob, who is returned, keeps visiting."""
    clock.set("2030-01-01T12:00:00")
    bob.get("/adviser").press("Miss")
    ann.start(TINY), ann.start().fire("A1"), ann.start(TINY).press("Yes, resign")
    assert counts(app) == [2, 3]
    return bob


def test_purging_keeps_to_its_schedule(app, ann):
    games = [ann.start(), ann.start().fire("A1"), ann.start().press("Yes, resign")]
    Visitor(app).get("/adviser").press("Miss")
    for days, alive, players in [
        (13, 3, 2),
        (15, 2, 2),
        (31, 2, 1),
        (91, 1, 1),
        (399, 1, 1),
        (401, 0, 0),
    ]:
        purge(app.session_interface.database, time.time() + days * DAY)
        assert [game.reload().code for game in games] == [404] * (3 - alive) + [200] * alive
        assert counts(app) == [players, alive]


def test_visits_run_the_purge_and_an_adviser_that_is_only_read_is_kept(app, clock, regular):
    days_pass(clock, regular, 14)
    assert counts(app) == [2, 3]
    days_pass(clock, regular, 2)
    assert counts(app) == [2, 2]
    days_pass(clock, regular, 390)
    assert counts(app) == [1, 0]
    assert "miss" in regular.get("/adviser").text(".answers")


def test_any_visit_renews_the_row_and_the_cookie_once_a_day(app, clock, ann, bob):
    clock.set("2030-01-01T08:00:00")
    game = ann.start()
    bob.get("/")
    for url in ("/", "/how-to-play", game.url, f"{game.url}/version", "/nowhere"):
        (before,) = sql(app, "SELECT seen FROM players")
        clock.advance(hours=1)
        assert (visit(ann, url), sql(app, "SELECT seen FROM players")) == (False, [before])
        clock.advance(days=1)
        static = game.one("script[type=module]")["src"]
        assert [visit(ann, each) for each in (static, "/healthz", url)] == [False, False, True]
        assert sql(app, "SELECT seen FROM players")[0][0] == pytest.approx(clock(), abs=60)
        assert not visit(bob, url)
    assert counts(app) == [1, 1]


@pytest.mark.parametrize("days", [15, 401, 40_000, -20, -401, -21_000])
@pytest.mark.parametrize("hours_wrong", [0, 3, 72])
def test_a_jump_of_the_clock_destroys_nothing_and_purging_goes_on(
    app, clock, regular, days, hours_wrong
):
    clock.advance(days=days)
    Visitor(app).start(TINY)
    for _ in range(hours_wrong):
        clock.advance(hours=1)
        visit(regular)
    clock.advance(days=-days)
    visit(regular)
    days_pass(clock, regular, 9)
    assert counts(app) == [3, 4]
    days_pass(clock, regular, 17)
    assert counts(app) == [3, 3 if days > 0 else 2]  # A game from the future is purged late.


@pytest.mark.parametrize("steps", [[401] * 6, [401, 8], [401, 8, 8], [3, 1, 50, 1, 1, 1]])
def test_one_jump_does_not_confirm_another(app, clock, regular, steps):
    for days in steps:
        days_pass(clock, regular, days, every=days)
    assert counts(app) == [2, 3]


@pytest.mark.parametrize(("every", "days"), [(1, 8), (3, 12), (30, 120)])
def test_a_server_that_was_off_for_a_year_catches_up(app, make_app, clock, regular, every, days):
    clock.advance(days=401)
    back = regular.twin(make_app())
    visit(back)
    assert counts(app) == [2, 3]
    days_pass(clock, back, days, every)
    assert counts(app) == [1, 0]
