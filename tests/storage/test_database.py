import os
import sqlite3
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.site import Visitor, sql
from webapp.storage import schema
from webapp.storage.errors import UnavailableError
from webapp.storage.files import FILE_NAME
from webapp.storage.folder import open_folder
from webapp.storage.purging import DAY, purge


def test_a_new_migration_runs_once_and_a_failed_one_changes_nothing(app, tmp_path, request):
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
        assert sql(app, "SELECT count(*) FROM players") == [(players,)]
    assert sql(app, "SELECT count(*) FROM games") == [(0,)]


def test_starting_a_game_carries_the_purge(ann, clock):
    abandoned = ann.start()
    clock.advance(days=15)
    assert (ann.start().code, abandoned.reload().code) == (200, 404)


def test_a_transaction_inside_another_fails_alone_and_is_committed_with_it(app):
    database = app.session_interface.database

    def add(name, *, fail=False):
        with database.transaction():
            database.change("INSERT INTO players (id, seen) VALUES (?, 0)", name)
            if fail:
                raise LookupError

    with database.transaction():
        add("kept")
        with pytest.raises(LookupError):
            add("undone", fail=True)
        assert sql(app, "SELECT id FROM players") == []
    assert sql(app, "SELECT id FROM players") == [("kept",)]
