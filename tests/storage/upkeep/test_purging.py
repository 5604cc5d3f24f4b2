import time

import pytest

from tests.helpers.site import TINY, Visitor, sql
from webapp.storage.upkeep import purging
from webapp.storage.upkeep.purging import purge
from webapp.storage.values import DAY


def counts(app):
    return [sql(app, f"SELECT count(*) FROM {table}")[0][0] for table in ("players", "games")]


def visit(visitor, url="/how-to-play"):
    """Opens a page, and returns True if the cookie was set again."""
    cookies = visitor.client.get(url).headers.getlist("Set-Cookie")
    return any(cookie.startswith("battleship=") for cookie in cookies)


def days_pass(clock, visitor, days):
    for _ in range(days):
        clock.advance(days=1)
        visit(visitor)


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


def test_only_games_with_no_shot_and_players_with_nothing_are_purged(app, ann, bob):
    games = [ann.start(TINY), ann.start().fire("A1"), ann.start(TINY).press("Yes, resign")]
    bob.start(TINY)
    for days, players, alive in [(13, 2, 4), (15, 2, 2), (31, 1, 2), (40_000, 1, 2)]:
        purge(app.session_interface.database, time.time() + days * DAY)
        assert counts(app) == [players, alive]
    assert [game.reload().code for game in games] == [404, 200, 200]


@pytest.mark.usefixtures("noon")
def test_a_player_with_anything_of_value_is_kept_and_dead_links_go(app, clock):
    adviser, recovering, linked, twin, daily, unused_link = (Visitor(app) for _ in range(6))
    adviser.get("/adviser").press("Miss")
    recovering.get("/devices").press("[name=recovery]")
    twin.get(linked.get("/devices").press("[name=link]").one("#device-link")["href"]).press(
        "[name=start]"
    )
    daily.get("/daily").press("[name=start]")
    unused_link.get("/devices").press("[name=link]")

    def left_after(days):
        purge(app.session_interface.database, clock() + days * DAY)
        return [len(sql(app, f"SELECT * FROM {name}")) for name in ("links", "players", "devices")]

    assert [left_after(days) for days in (6, 8, 40_000)] == [[3, 5, 6], [1, 5, 6], [1, 4, 5]]


@pytest.mark.parametrize(("at_first", "later"), [(0, 730), (-730, 730), (0, -730)])
def test_a_wrong_clock_deletes_nothing_that_was_played(app, clock, ann, bob, at_first, later):
    clock.advance(days=at_first)
    played = [ann.start().fire("A1"), ann.start(TINY).press("Yes, resign")]
    ann.start(TINY)
    bob.get("/adviser").press("Miss")
    clock.advance(days=later)
    days_pass(clock, bob, 9)
    assert counts(app) == [2, 2 if later > 0 else 3]
    assert [game.reload().code for game in played] == [200, 200]


def test_a_large_purge_is_spread_over_several_visits(app, clock, ann, monkeypatch):
    monkeypatch.setattr(purging, "MAX_ROWS", 2)
    for _ in range(5):
        ann.start(TINY)
    clock.advance(days=15)
    assert [(visit(ann), counts(app))[1][1] for _ in range(3)] == [3, 1, 0]


def test_a_game_that_gets_its_first_shot_during_the_purge_is_kept(app, ann, monkeypatch):
    game, database = ann.start(), app.session_interface.database
    in_batches = database.in_batches

    def fire_first(change, due):
        if due:
            game.fire("A1")
        in_batches(change, due)

    monkeypatch.setattr(database, "in_batches", fire_first)
    purge(database, time.time() + 15 * DAY)
    assert len(game.reload().cells("target", "unknown")) == 99
