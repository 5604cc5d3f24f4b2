import os
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from pathlib import Path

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
    assert [path.read_bytes() for path in tmp_path.glob("*.sqlite3*")] == [before]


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


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_folder_that_has_lost_its_database_is_refused_until_it_is_reset(tmp_path, lose):
    open_folder(tmp_path)
    lose(tmp_path / FILE_NAME)
    for _worker in range(2):
        with pytest.raises(UnavailableError, match=r"battleship restore FILE.*delete .*secret.key"):
            open_folder(tmp_path)
    (tmp_path / "secret.key").unlink()
    assert open_folder(tmp_path)[0].rows("SELECT * FROM games") == []


@pytest.mark.parametrize("lazily", [False, True])
def test_a_job_in_batches_lets_others_write_between_them(database, monkeypatch, lazily):
    def write_as_another_player(_seconds):
        with closing(sqlite3.connect(database.path, timeout=0)) as other, other:
            other.execute("INSERT INTO pars SELECT 'after ' || count(*), 0 FROM players")

    monkeypatch.setattr("webapp.storage.sqlite.database.BATCH_SECONDS", 0)
    monkeypatch.setattr("time.sleep", write_as_another_player)
    with database.lazy_transaction() if lazily else nullcontext():
        database.in_batches(lambda name: database.insert("players", id=name, seen=0), "abc")
    assert database.column("SELECT day FROM pars") == ["after 1", "after 2"]
    assert (database.column("SELECT id FROM players"), database.in_transaction) == ([*"abc"], False)
