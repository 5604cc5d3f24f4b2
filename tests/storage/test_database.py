import os
import sqlite3
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.site import Visitor, sql
from webapp import create_app
from webapp.storage import schema
from webapp.storage.database import FILE_NAME
from webapp.storage.errors import UnavailableError
from webapp.storage.folder import open_folder
from webapp.storage.purging import DAY, purge

# The browser that made release_1.sql. Never edit that file: users have databases like it.
RELEASE_1_COOKIE = "release-1".ljust(43, "-")


def release_1(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript((Path(__file__).parent / "release_1.sql").read_text("utf-8"))
    visitor = Visitor(create_app({"TESTING": True, "DATA_DIR": folder}))
    visitor.client.set_cookie("battleship", RELEASE_1_COOKIE)
    return visitor


def test_a_database_of_release_1_opens_whole(tmp_path):
    ann = release_1(tmp_path)
    games = [ann.get(link["href"]) for link in ann.get("/").all(".games a")]
    assert [game.status for game in games] == ["waiting", "handover", "waiting", "your-turn"]
    assert games[0].all("#invite")
    assert games[2].text("h1") == "Waiting for Bob"
    assert games[3].cells("target", "miss", "hit", "sunk") == ["A1", "B2"]
    assert "assisted" in games[3].text(".game-head")
    assert ann.get("/history").follow("#finished th a").text("h1") == "You won in 4 moves"
    ((share,),) = sql(ann.app, "SELECT share FROM seats WHERE share IS NOT NULL")
    assert ann.get(f"/shared/{share}").one("[data-accuracy]")["data-accuracy"] == "50.0"
    assert ann.get("/adviser").text(".answers") == "E5 hit"
    assert ann.get("/new").one("[name=level][checked]")["value"] == "admiral"


def test_a_new_migration_runs_once_and_a_failed_one_changes_nothing(tmp_path, request):
    app = release_1(tmp_path).app
    known = len(schema.MIGRATIONS)
    request.addfinalizer(schema.MIGRATIONS.pop)
    schema.MIGRATIONS.append(("CREATE TABLE medals (name TEXT)", "not SQL"))
    with pytest.raises(UnavailableError):
        open_folder(tmp_path)
    assert sql(app, "PRAGMA user_version") == [(known,)]
    schema.MIGRATIONS[-1] = ("CREATE TABLE medals (name TEXT)",)
    open_folder(tmp_path)
    open_folder(tmp_path)
    assert sql(app, "PRAGMA user_version") == [(known + 1,)]


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(UnavailableError, match="newer release"):
        open_folder(tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_workers_that_start_together_agree_on_a_key_that_only_the_owner_can_read(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = {key for _, key in pool.map(open_folder, [tmp_path / "new"] * 8)}
    assert [len(key) for key in keys] == [64]
    for name in ("secret.key", FILE_NAME) if os.name == "posix" else ():
        assert stat.S_IMODE((tmp_path / "new" / name).stat().st_mode) == 0o600


def test_purging_keeps_to_its_schedule(tmp_path):
    app = create_app({"TESTING": True, "DATA_DIR": tmp_path})
    ann = Visitor(app)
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
        assert sql(app, "SELECT count(*) FROM players") == [(players,)]
    assert sql(app, "SELECT count(*) FROM games") == [(0,)]


def test_starting_a_game_carries_the_purge(tmp_path, monkeypatch):
    ann = Visitor(create_app({"TESTING": True, "DATA_DIR": tmp_path}))
    abandoned, later = ann.start(), time.time() + 15 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    assert (ann.start().code, abandoned.reload().code) == (200, 404)
