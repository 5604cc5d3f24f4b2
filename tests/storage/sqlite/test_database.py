import os
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.sqlite.folder import open_folder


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


def test_an_sqlite_that_is_too_old_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 29, 9))
    with pytest.raises(UnavailableError, match=r"needs SQLite 3\.30 or later"):
        open_folder(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_the_log_is_copied_only_while_nobody_can_write_and_so_stays_short(database, monkeypatch):
    could_write = []
    assert database.row("PRAGMA wal_autocheckpoint") == (0,)
    connect = database.connect

    def try_to_write(statement):
        if "checkpoint" in statement:
            with closing(sqlite3.connect(database.path, timeout=0)) as other:
                try:
                    could_write.append(bool(other.execute("BEGIN IMMEDIATE")))
                except sqlite3.OperationalError:
                    could_write.append(False)

    def watched():
        connection = connect()
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(database, "connect", watched)
    monkeypatch.setattr("webapp.storage.sqlite.database.WRITES_PER_CHECKPOINT", 10)
    for number in range(100):
        database.change("REPLACE INTO pars VALUES ('day', ?)", number)
    assert could_write == [False] * 10
    assert os.stat(f"{database.path}-wal").st_size < 20 * 4096  # noqa: PTH116


def test_a_transaction_inside_another_fails_alone_and_is_committed_with_it(database):
    def committed():
        with closing(sqlite3.connect(database.path)) as other:
            return other.execute("SELECT id FROM players").fetchall()

    def add(name, *, fail=False):
        with database.transaction():
            database.change("INSERT INTO players (id, seen) VALUES (?, 0)", name)
            if fail:
                raise LookupError

    with database.transaction():
        add("kept")
        with pytest.raises(LookupError):
            add("undone", fail=True)
        assert committed() == []
    assert committed() == [("kept",)]
