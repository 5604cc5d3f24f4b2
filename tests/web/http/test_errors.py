import logging
import sqlite3
from contextlib import closing

import pytest

from tests.helpers.site import Visitor, sql
from webapp.storage.games.store import Games


@pytest.mark.parametrize(
    ("headers", "words"),
    [({}, "did not say which page"), ({"Referer": "https://other.example/"}, "another site")],
)
def test_a_refused_referer_is_not_blamed_on_cookies(ann, headers, words):
    url, fields = ann.get("/").form("[name=start]")
    page = ann.post(url, fields, base_url="https://localhost", headers=headers)
    assert (page.code, words in page.text(), "cookies" in page.text()) == (400, True, False)


def test_a_locked_database_gives_a_503_and_loses_nothing(app, ann):
    page = ann.start()
    app.session_interface.database.row("PRAGMA busy_timeout = 50")
    with closing(sqlite3.connect(app.session_interface.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = page.fire("A1")
        assert (refused.code, refused.all(".board")) == (503, [])
    assert len(page.fire("A1").cells("target", "unknown")) == 99


def test_a_full_disk_gives_a_503_and_corrupts_nothing(app, ann):
    page = ann.start().fire("A1")
    store = app.session_interface.database
    store.row("PRAGMA max_page_count = 1")  # SQLite then fails just as it does on a full disk.
    home = ann.get("/")
    assert {home.press("[name=start]", key=None).code for _ in range(20)} == {200, 503}
    store.row("PRAGMA max_page_count = 1000000")
    assert sql(app, "PRAGMA integrity_check") == [("ok",)]
    assert len(page.fire("A2").cells("target", "unknown")) == 98


@pytest.mark.parametrize(
    "damage",
    [
        "'{'",
        "x'fffe'",
        "'[]'",
        "json_set(record, '$.shots', 'A1 B1 A1')",
        "json_set(record, '$.format', 99)",
        "json_set(record, '$.mode', 'chess')",
        "json_set(record, '$.seats[1].kind', 'cat')",
        "json_set(record, '$.ending', json_object('kind', 'resigned', 'side', 2))",
        "json_set(record, '$.width', 2)",
    ],
)
def test_a_damaged_record_breaks_only_its_own_game(app, ann, damage):
    healthy, damaged = ann.start(), ann.start()
    sql(app, f"UPDATE games SET record = {damage} WHERE id = ?", damaged.url.split("/")[-1])
    assert damaged.reload().text("h1") == "This game is damaged"
    assert healthy.fire("A1").code == 200
    home = ann.get("/").press(f"[action='{damaged.url}/discard'] button")
    assert len(home.all(".games li")) == 1


def test_a_crash_gets_the_sites_own_page_and_logs_no_secret(make_app, monkeypatch, caplog):
    monkeypatch.delattr(Games, "load_by_link")
    with caplog.at_level(logging.ERROR):
        page = Visitor(make_app(TESTING=False)).get("/join/very-secret")
    assert (page.code, page.text("h1")) == (500, "Something went wrong")
    assert caplog.messages == ["Exception on /join/... [GET]"]
