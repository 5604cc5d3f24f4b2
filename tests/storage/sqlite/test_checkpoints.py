"""A plain copy of the database file holds everything, soon after the last write."""

import shutil
import sqlite3
import sys
import time
from contextlib import closing

import pytest

from tests.helpers.servers import Client, running
from webapp.storage.sqlite import checkpoints
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.sqlite.folder import open_folder


def in_the_file_alone(path, table="pars"):
    """Counts the rows that a copy would have. It ignores the write-ahead log."""
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def eventually(condition):
    for _ in range(3000):
        if condition():
            return True
        time.sleep(0.01)
    return False


@pytest.fixture
def quickly(monkeypatch):
    monkeypatch.setattr(checkpoints, "DELAY_SECONDS", 0.01)


def test_the_delay_leaves_room_within_the_ten_seconds_that_the_manual_promises():
    assert checkpoints.DELAY_SECONDS <= 2


@pytest.mark.usefixtures("quickly")
def test_each_write_reaches_the_file_with_no_further_request(database):
    for count in (1, 2, 3):
        database.insert("pars", day=count, par=40)
        assert eventually(lambda count=count: in_the_file_alone(database.path) == count)


@pytest.mark.usefixtures("quickly")
def test_a_long_read_only_delays_it(database):
    with closing(database.connect()) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM pars")
        database.insert("pars", day=1, par=40)
        assert (database._checkpointer.run(), in_the_file_alone(database.path)) == (False, 0)
        time.sleep(0.05)  # The timer's own first try fails too.
    assert eventually(lambda: in_the_file_alone(database.path) == 1)


def test_the_log_is_copied_only_while_nobody_can_write_and_so_stays_short(database):
    could_write = []

    def try_to_write(_statement):
        with closing(sqlite3.connect(database.path, timeout=0)) as other:
            try:
                could_write.append(bool(other.execute("BEGIN IMMEDIATE")))
            except sqlite3.OperationalError:
                could_write.append(False)

    assert database.row("PRAGMA wal_autocheckpoint") == (0,)
    database._checkpointer._copier.set_trace_callback(try_to_write)
    for number in range(100):
        database.change("REPLACE INTO pars VALUES ('day', ?)", number)
        if number % 10 == 0:
            database._checkpointer.run()
    assert (set(could_write), len(could_write) >= 10) == ({False}, True)
    assert database.path.with_name(f"{FILE_NAME}-wal").stat().st_size < 20 * 4096


def test_a_commit_is_synced_fully_on_macos_too(database):
    assert (database.value("PRAGMA synchronous"), database.value("PRAGMA fullfsync")) == (2, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
@pytest.mark.parametrize(
    ("kind", "is_alone"), [("serve", True), ("serve", False), ("gunicorn", False)]
)
def test_after_a_clean_stop_the_one_file_holds_everything(tmp_path, kind, is_alone):
    open_folder(tmp_path)
    path = tmp_path / FILE_NAME
    # With another connection open, SQLite would not copy the log when the server closes its own.
    with closing(sqlite3.connect(path)) as other:
        other.execute("SELECT 1" if is_alone else "SELECT * FROM games")
        with running(tmp_path, kind, workers=1) as (server, port), Client(port) as player:
            player.start("easy")
            server.terminate()
            server.wait(30)
        assert path.with_name(f"{FILE_NAME}-wal").exists() != is_alone
        assert in_the_file_alone(shutil.copy(path, tmp_path / "copy"), "games") == 1
